// Every secret here is made up.
import { secretsAmong } from "./recognise";
import { settingsIn } from "./settings-in";

const valuesOf = (name, value, suspicion) =>
  secretsAmong([[name, value]], suspicion).map(([secret]) => secret);

test.each([
  ["API_TOKEN", "abc def", "named", ["abc def"]],
  ["STRIPE_KEY", "made-up", "named", ["made-up"]],
  ["DATABASE_URL", "postgres://app:made-up@db/shop", "named", ["made-up"]],
  ["ANYTHING", "sk_test_madeup0123456789", "named", ["sk_test_madeup0123456789"]],
  ["HOOK", "https://hooks.test/T1/a1b2c3d4e5f6g7h8i9j0k", "random", ["a1b2c3d4e5f6g7h8i9j0k"]],
  ["LOGIN", "made-up-login", "any", ["made-up-login"]],
])("%s=%s holds a secret", (name, value, suspicion, secrets) => {
  expect(valuesOf(name, value, suspicion)).toEqual(secrets);
});

test.each([
  ["PWD", "/home/ann/shop"],
  ["OLDPWD", "/tmp"],
  ["PATH", "/nix/store/a1b2c3d4e5f6g7h8i9j0k1l2-node/bin:/usr/bin"],
  ["REQUIRE_AUTH", "true"],
  ["TOKEN_LIFETIME", "3600"],
  ["NODE_ENV", "production"],
  ["ZONE", "Europe/Oslo"],
  ["API_URL", "https://api.test/v2"],
  ["API_TOKEN", "secret-API_TOKEN"],
])("%s=%s holds none, even in a .env file", (name, value) => {
  expect(valuesOf(name, value, "any")).toEqual([]);
});

test("a hash in a generated file is no secret, and nor is a field called key", () => {
  expect(
    secretsAmong(
      [
        ["main", "a1b2c3d4e5f6g7h8i9j0k"],
        ["key", "home"],
      ],
      "named",
    ),
  ).toEqual([]);
});

test("two secrets of one name get two labels, so that swapping them shows", () => {
  expect(
    secretsAmong(
      [
        ["password", "one"],
        ["password", "two"],
        ["pass", "one"],
      ],
      "named",
    ),
  ).toEqual([
    ["one", "secret-password"],
    ["two", "secret-password-2"],
  ]);
});

test.each([
  [".env.local", "export PASS='a b' # why\r\n", ["PASS", "a b"]],
  [".env", "A=1\rPASS=b\r", ["PASS", "b"]],
  ["a.json", '{"db":{"pass":"a b"}}', ["pass", "a b"]],
  ["a.yml", "db:\r\n  pass: a b # why\r\n", ["pass", "a b"]],
  ["credentials", "[default]\npass = a b\n", ["pass", "a b"]],
  [".npmrc", "//registry.test/:_authToken=abc\n", ["_authToken", "abc"]],
  ["config.js", "exports.pass = process.env.PASS || 'a b';", ["process.env.PASS", "a b"]],
  ["token.txt", "abc\n", ["token", "abc"]],
])("a setting is found in %s", (file, text, setting) => {
  expect(settingsIn(file, text)).toContainEqual(setting);
});
