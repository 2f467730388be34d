// Whatever a caller could see is in the text, or the report says that it is not.
import fs from "node:fs";
import path from "node:path";
import { onUnix, ROOT, Workspace } from "./workspace";

const casesOf = (body, fields = "") =>
  `const fs = require("fs"), assay = require("golden-assay"); module.exports = { async run() { ${body} }, examples: { a: 1 }, ${fields} };`;

/** `VALUE` is 403 when approved, and 200 afterwards. */
function verdictsAfterChange(bodies, fields) {
  const files = (value) =>
    Object.fromEntries(
      Object.entries(bodies).map(([name, body]) => [
        `${name}.cases.js`,
        casesOf(body.replace("VALUE", value), fields),
      ]),
    );
  const project = new Workspace(files("403")).pin();
  expect(project.assay("check").status).toBe(0);
  return project.write(files("200")).verdicts();
}
const allChanged = (bodies) =>
  Object.fromEntries(Object.keys(bodies).map((name) => [`${name}.a`, "changed"]));

function textOf(body, fields) {
  const project = new Workspace({ "f.cases.js": casesOf(body, fields) });
  fs.symlinkSync(path.join(ROOT, "node_modules"), project.path("node_modules"), "junction");
  const { output } = project.assay("check");
  return project.has("f.a.received.txt") ? project.read("f.a.received.txt") : output;
}

test("a change in a value is seen", () => {
  const bodies = {
    status: `throw Object.assign(new Error("no"), { status: VALUE })`,
    code: `throw Object.assign(new Error("no"), { code: "E" + VALUE })`,
    cause: `throw new Error("no", { cause: new Error(VALUE) })`,
    message: `throw Object.assign(new Error(), { message: { status: VALUE } })`,
    exitCode: `process.exitCode = VALUE === 403 ? 0 : 1; return "done"`,
    getter: `return new (class { name = "a"; #coins = VALUE; get coins() { return this.#coins; } })()`,
    toJSON: `return new (class { name = "a"; #coins = VALUE; toJSON() { return this.#coins; } })()`,
    valueOf: `return new (class { valueOf() { return VALUE; } })()`,
    inherited: `return Object.create({ coins: VALUE })`,
    response: `return new Response("VALUE")`,
    stream: `return require("stream").Readable.from(["VALUE"])`,
    generator: `return (async function* () { yield VALUE; })()`,
    bare: `return VALUE === 403 ? Object.create(null) : {}`,
  };
  expect(verdictsAfterChange(bodies)).toEqual(allChanged(bodies));
});

onUnix("a change in output is seen, however it reaches the descriptor", () => {
  const bodies = {
    number: `fs.writeFileSync(1, "VALUE"); return "."`,
    device: `fs.writeFileSync("/dev/stdout", "VALUE"); return "."`,
    stream: `await new Promise((done) => fs.createWriteStream("", { fd: 1, autoClose: false }).write("VALUE", done)); return "."`,
    later: `await new Promise((done) => fs.write(2, "VALUE", done)); return "."`,
    child: `require("child_process").execSync("echo VALUE", { stdio: "inherit" }); return "."`,
  };
  expect(verdictsAfterChange(bodies)).toEqual(allChanged(bodies));
  expect(textOf(`console.log(1); fs.writeSync(1, "2\\n"); console.error(3)`)).toBe("1\n2\n3\n");
});

test("a getter that throws is marked", () => {
  expect(textOf(`return { get a() { throw new Error("no"); } }`)).toBe('{\n  "a": [threw Error: no],\n}\n');
});

test("a system error leaves out what varies by machine", () => {
  expect(textOf(`fs.readFileSync("none")`)).toMatch(/^(?![^]*errno)[^]*"code": "ENOENT"/);
});

test("the report of a new master says what it does not pin", () => {
  const project = new Workspace({ "f.cases.js": casesOf("return { isAdult: (age) => age >= 18 }") });
  expect(project.assay("check").stdout).toContain("Not pinned: what a function in it does");
});

test("an object that shows as empty for its private fields points to printers", () => {
  const said = (members) =>
    new Workspace({ "f.cases.js": casesOf(`return new (class Money { ${members} })()`) }).assay("check")
      .stdout;
  expect(said("#cents = 5; format() { return this.#cents; }")).toContain("Give its class a printer");
  expect(said("#cents = 5; get cents() { return this.#cents; }")).not.toContain("Not pinned");
});

test("a byte order mark that the output has lost is mentioned", () => {
  const project = new Workspace({ "f.cases.js": casesOf(`return "\\ufeffa,b"`) }).pin();
  expect(project.edit("f.cases.js", "\\ufeff", "").assay("check").stdout).toContain("starts with U+FEFF");
});

test("a master of another extension is not left behind to pass an old bug", () => {
  const [throws, bytes] = [casesOf(`throw new Error("no")`), casesOf("return Buffer.of(1)")];
  const project = new Workspace({ "f.cases.js": throws }).pin().write({ "f.cases.js": bytes }).pin();
  expect(project.write({ "f.cases.js": throws }).assay("check").status).toBe(1);
});

(process.platform === "win32" || process.getuid() === 0 ? test.skip : test)(
  "a folder that cannot be read is exit 2",
  () => {
    const project = new Workspace({
      "a.cases.js": casesOf("return 1"),
      "shut/b.cases.js": casesOf("return 1"),
    }).pin();
    fs.chmodSync(project.path("shut"), 0);
    const checked = project.assay("check");
    fs.chmodSync(project.path("shut"), 0o755);
    expect(checked).toMatchObject({ status: 2, output: expect.stringContaining("shut") });
  },
);

onUnix("an approved file that is a link to its received file is refused", () => {
  const project = new Workspace({ "f.cases.js": casesOf("return 1"), "f.a.received.txt": "1\n" });
  fs.symlinkSync("f.a.received.txt", project.path("f.a.approved.txt"));
  expect(project.assay("check")).toMatchObject({
    status: 2,
    output: expect.stringContaining("would match any output"),
  });
});

test("DOM nodes and React elements print as markup", () => {
  const node = `document.body.innerHTML = "<p class=a>Hi</p>"; return document.body.firstChild`;
  expect(textOf(node, `environment: "jsdom"`)).toBe('<p\n  class="a"\n>\n  Hi\n</p>\n');
  const element = `return { $$typeof: Symbol.for("react.element"), type: "b", key: null, props: { children: "Hi" } }`;
  expect(textOf(element)).toBe("<b>\n  Hi\n</b>\n");
});

test("keyOrder, scrubFields and scrubPaths", () => {
  const body = `return { z: { id: 7, at: require("path").join(__dirname, "a") }, id: 8, b: [{ id: 7 }] }`;
  expect(
    textOf(body, `keyOrder: "kept", scrub: [assay.scrubFields("id"), assay.scrubPaths]`).replace(/\s/g, ""),
  ).toBe('{"z":{"id":<id_1>,"at":"<project>/a",},"id":<id_2>,"b":[{"id":<id_1>,},],}');
});
