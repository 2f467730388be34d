// Every secret here is made up.
import { startServer } from "./loopback";
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const TOKEN = "made-up-token-4711";
const PASSWORD = "made/up+pass word";
const OTHER = "zq81mzkd73hq9x02plw4";
const ENV = { API_TOKEN: TOKEN, HARMLESS_LOOKING: OTHER };
const LEAK = /made.up|made%2Fup|zq81mzkd|bWFkZS|1hZGUt|tYWRlL/;

/** All that the command has written, apart from the user's own private files. */
const storedIn = (project) =>
  Object.values(project.snapshot(/^approvals|received|approved|\.html$/)).join("\n");

describe("pin", () => {
  let project, output;
  beforeAll(() => {
    project = new Repository({
      ".gitignore": ".env\nlocal/\n",
      ".env": `DB_PASSWORD="${PASSWORD}"\nLOGIN=made-up-login\nPORT=8080\n`,
      "local/settings.json": JSON.stringify({ mail: { password: PASSWORD, host: "mail.test" } }),
      "local/config.js": `module.exports = { apiKey: "${TOKEN}", retries: 3 };`,
      "shared.json": `{ "token": "IDENTIFIER" }`,
      "m.js": `const fs = require("fs"), config = require("./local/config");
        exports.send = () => fetch("http://127.0.0.1/", { headers: { authorization: "Bearer " + process.env.API_TOKEN } }).catch(() => 0);
        exports.environment = () => ({ ...process.env });
        exports.dotenv = () => fs.readFileSync(".env", "utf8");
        exports.encoded = () => fs.readFileSync(".env", "utf8").split("").reverse().join("");
        exports.streamed = async () => String(await fs.createReadStream("local/settings.json").toArray());
        exports.required = () => [require("./local/settings.json"), config, require("./shared.json")];
        exports.isKey = (given) => (given === config.apiKey ? "yes" : "no");`,
    });
    ({ output } = project.assay("pin", "m.js", "--runs", "200", "--html", "pin.html", { env: ENV }));
  });
  const transcriptOf = (name) => project.read(`approvals/m.${name}.received.txt`);

  test("puts no secret in any file or report, and says that it hid some", () => {
    expect(storedIn(project) + output).not.toMatch(LEAK);
    expect(transcriptOf("encoded")).not.toContain("edam");
    expect(output).toContain("Not pinned: the secrets that it met");
  });

  test("gives the code a clean environment", () => {
    const names = [...transcriptOf("environment").matchAll(/(\w+): /g)].map(([, name]) => name);
    expect([...new Set(names)]).toEqual(["FORCE_COLOR", "HOME", "NO_COLOR", "PATH", "PWD", "TMPDIR", "TZ"]);
    expect(transcriptOf("send")).toContain("Bearer undefined");
  });

  test("keeps all that is no secret, and all of a file that git tracks", () => {
    expect(transcriptOf("dotenv")).toMatch(/secret-DB_PASSWORD[^]*secret-LOGIN[^]*PORT=8080/);
    expect(transcriptOf("required")).toMatch(
      /"mail.test"[^]*"secret-password"[^]*"secret-apiKey"[^]*retries: 3[^]*IDENTIFIER/,
    );
  });

  test("still sees the code send another secret than it did", () => {
    project.assay("approve", "--all");
    expect(project.assay("check", { env: { API_TOKEN: "made-up-other" } }).status).toBe(0);
    project.edit(
      "m.js",
      `require("./local/settings.json"), config`,
      `require("./local/settings.json"), { ...config, apiKey: require("./local/settings.json").mail.password }`,
    );
    expect(project.verdicts()["approvals/m.required"]).toBe("changed");
  });
});

test("a module that does not load without variables is given those alone, without their secrets", () => {
  const files = {
    "m.js": `const { DATABASE_URL, API_TOKEN, REGION } = process.env;
      if (!DATABASE_URL || !API_TOKEN) throw new Error("not set up");
      exports.where = () => new URL(DATABASE_URL).pathname;`,
  };
  const env = { ...ENV, REGION: "north", DATABASE_URL: "postgres://app:made-up-pass@127.0.0.1/shop" };
  const project = new Repository(files);
  expect(project.assay("pin", "m.js", "--runs", "20", { env }).stdout).toContain(
    "It does not load without API_TOKEN, DATABASE_URL",
  );
  expect(project.read("approvals/m.cases.js")).toContain(
    `env: { API_TOKEN: "secret-API_TOKEN", DATABASE_URL: "postgres://app:secret-DATABASE_URL@127.0.0.1/shop" }`,
  );
  expect(project.pin().assay("check").status).toBe(0);
  const { stdout } = project
    .edit("m.js", "pathname", "href")
    .assay("diff", "--changed", "--runs", "20", { env });
  expect(stdout).toContain("app:secret-DATABASE_URL@");
});

describe("a case written by hand", () => {
  const casesOf = (run, more = "") => ({
    "f.cases.js": `module.exports = { run: () => ${run}, examples: { a: 1 }, ${more} };`,
  });

  test("has the real environment, and labels in its text however it encodes a secret", () => {
    const project = new Workspace({
      ".env": `DB_PASSWORD=${PASSWORD}`,
      ...casesOf(`[process.env.MODE, process.env.API_TOKEN, process.env.HARMLESS_LOOKING, btoa("user:" + process.env.API_TOKEN),
        encodeURIComponent(require("util").parseEnv(require("fs").readFileSync(".env", "utf8")).DB_PASSWORD)].join("\\n")`),
      "g.cases.js": `throw new Error("cannot use " + process.env.API_TOKEN);`,
    });
    const { output } = project.assay("check", "--html", "check.html", {
      env: { ...ENV, MODE: "production" },
    });
    expect(storedIn(project) + output).not.toMatch(LEAK);
    expect(project.read("f.a.received.txt")).toMatch(
      /^production\nsecret-API_TOKEN\nsecret-HARMLESS_LOOKING\n.*secret-API_TOKEN.*\nsecret-DB_PASSWORD$/,
    );
  });

  test("passes a master from before that holds a secret, and does not show it when the text changes", () => {
    const project = new Workspace({
      ...casesOf(`"sent " + process.env.API_TOKEN`),
      "f.a.approved.txt": `sent ${TOKEN}`,
    });
    expect(project.assay("check", { env: ENV }).status).toBe(0);
    const { status, output } = project.edit("f.cases.js", "sent", "lost").assay("check", { env: ENV });
    expect([status, output]).toEqual([1, expect.not.stringMatching(LEAK)]);
  });

  test("takes the user's own names and patterns, and keeps different matches apart", () => {
    const project = new Workspace(
      casesOf(`process.env.LICENCE + " acme-1 acme-2 acme-1"`, `secrets: ["LICENCE", /acme-\\d/]`),
    );
    project.assay("check", { env: { LICENCE: "gold" } });
    expect(project.read("f.a.received.txt")).toBe(
      "secret-LICENCE secret-match-1 secret-match-2 secret-match-1",
    );
  });

  test("hides nothing of a file that the code has just written", () => {
    const project = new Repository({
      ".gitignore": "out.json",
      ...casesOf(
        `(require("fs").writeFileSync("out.json", '{"token":"ticket-1234"}'), require("fs").readFileSync("out.json", "utf8"))`,
      ),
    });
    project.assay("check");
    expect(project.read("f.a.received.txt")).toBe('{"token":"ticket-1234"}');
  });

  test("never gives a secret to a search as an input", () => {
    const project = new Repository({
      "m.js": `exports.may = (key) => (key === process.env.API_TOKEN ? "old" : "no");`,
      "f.cases.js": `module.exports = { run: (key) => require("./m").may(key), examples: { a: "guess" } };`,
    });
    expect(
      project.edit("m.js", "old", "new").assay("diff", "--runs", "200", { env: ENV }).output,
    ).not.toMatch(LEAK);
  });
});

test("--watch knows a secret that was added to .env after it started", async () => {
  const casesOf = (run) => ({ "f.cases.js": `module.exports = { run: () => ${run}, examples: { a: 1 } };` });
  const project = new Workspace({ ".env": "", ...casesOf("1") });
  const running = project.start(["check", "--watch"]);
  try {
    await running.next(/1 new/);
    project.write({ ".env": `API_TOKEN=${TOKEN}`, ...casesOf(`require("fs").readFileSync(".env", "utf8")`) });
    await running.next(/API_TOKEN=/);
    expect(project.read("f.a.received.txt")).toBe("API_TOKEN=secret-API_TOKEN");
  } finally {
    running.child.kill("SIGINT");
    await running.ended;
  }
});

test("a matcher and a TextTest suite store labels too", () => {
  const project = new Workspace({
    "a.test.js": `const { test } = require("node:test"), { assertApproved } = require("golden-assay/node");
      test("t", (t) => assertApproved(t, process.env.API_TOKEN));`,
    "suite/config.app": `executable:${"${TEXTTEST_ROOT}"}/print.js\ninterpreter:node\n`,
    "suite/print.js": "console.log(process.env.API_TOKEN);",
    "suite/testsuite.app": "one\n",
    "suite/one/options.app": "",
  });
  project.install().run(process.execPath, ["a.test.js"], { env: ENV });
  project.assay("check", { env: ENV });
  expect(Object.values(project.snapshot(/received/)).filter(Boolean)).toEqual([
    "secret-API_TOKEN",
    "secret-API_TOKEN\n",
  ]);
});

test("record keeps secrets out of the inputs file and the transcripts", async () => {
  const { url, seen } = await startServer();
  const project = new Repository({
    ".gitignore": ".env\nkeys.json",
    ".env": `DB_PASSWORD="${PASSWORD}"`,
    "keys.json": JSON.stringify({ signingKey: "made-up-signing" }),
    "db.js": "exports.connect = (options) => options.user;",
    "m.js": `const db = require("./db"), fs = require("fs");
      const settings = require("util").parseEnv(fs.readFileSync(".env", "utf8"));
      exports.open = () => db.connect({ user: "app", with: settings.DB_PASSWORD });
      exports.pay = async () => (await fetch("${url}", { headers: { a: "Bearer " + process.env.STRIPE_KEY, b: "Bearer " + process.env.PLAIN } })).status;
      exports.sign = (anything, holder) => anything.length + holder.licence;`,
    "main.js": `const m = require("./m"); m.open(); m.pay(); m.sign(require("./keys.json").signingKey, { licence: "made-up-licence" });`,
  });
  const env = { STRIPE_KEY: "made-up-stripe", PLAIN: "made-up-plain" };
  const words = ["m.js", "--mock", "./db.js", "--secret", "licence", "--", process.execPath, "main.js"];
  const { output } = await project.assayAside("record", ...words, { env });
  expect(seen.requests).toEqual(["GET /"]);
  expect(storedIn(project) + output).not.toMatch(LEAK);
  expect(storedIn(project)).toMatch(
    /secrets: \["licence"\][^]*with: "secret-DB_PASSWORD"[^]*Bearer secret-STRIPE_KEY[^]*resolved 200/,
  );
});

test("--secret refuses a secret's value, which it would write into the cases file", () => {
  const { status, output } = new Workspace({ "m.js": "" }).assay("pin", "m.js", "--secret", TOKEN, {
    env: ENV,
  });
  expect([status, output]).toEqual([2, expect.stringContaining("and not a value")]);
});
