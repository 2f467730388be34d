// The sandbox gives code the answers that Node would.
import { temporaryFolder, Workspace } from "./workspace";

/** Each is the body of an async function, and what Node gives for it. */
const ROWS = {
  immediate: [`await new Promise((done) => setImmediate(done)); return "after";`, '"after"'],
  immediates: [
    `for (let turn = 0; turn < 5; turn++) await timers.setImmediate(); return Date.now() - start;`,
    "0",
  ],
  polling: [
    `let isDone; setTimeout(() => (isDone = true), 50); while (!isDone) await timers.setImmediate(); return isDone;`,
    "true",
  ],
  thenable: [`return (await { then: (done) => setImmediate(done, [1, 2]) }).length;`, "2"],
  hashing: [
    `return (await promisify(crypto.scrypt)("a", "b", 8)).length + (await crypto.subtle.digest("SHA-256", Buffer.alloc(9e6))).byteLength;`,
    "40",
  ],
  zipping: [`return String(await promisify(zlib.gunzip)(await promisify(zlib.gzip)("text")));`, '"text"'],
  date: [
    `return [new Date().constructor === Date, Date.name, Object.getPrototypeOf(new Date()) === Date.prototype].join();`,
    '"true,Date,true"',
  ],
  subclass: [
    `class Day extends Date {} return [new Day() instanceof Day, +new Day() === start, typeof Date()].join();`,
    '"true,true,string"',
  ],
  formats: [
    `const format = new Intl.DateTimeFormat(); return [format instanceof Intl.DateTimeFormat, format.format()].join();`,
    '"true,1/1/2000"',
  ],
  absentStream: [
    `return new Promise((done) => fs.createReadStream("absent").on("error", ({ code }) => done(code)));`,
    '"ENOENT"',
  ],
  copy: [
    `fs.cpSync("data", "copy", { recursive: true }); return fs.readFileSync("copy/kept.txt", "utf8");`,
    '"kept"',
  ],
  copyLater: [
    `await fs.promises.cp("data", "copy", { recursive: true, filter: async () => true }); return fs.readdirSync("copy").join();`,
    '"kept.txt"',
  ],
  pieces: [`await fs.promises.writeFile("f", ["a", "b"]); return fs.readFileSync("f", "utf8");`, '"ab"'],
  listing: [
    `fs.mkdirSync("data/in"); fs.writeFileSync("data/in/new", ""); return fs.readdirSync("data", { recursive: true }).length;`,
    "3",
  ],
  handle: [
    `const file = await fs.promises.open("f", "w+"); await file.writeFile("a\\nb"); await file.close(); return String(await fs.promises.readFile("f")).length;`,
    "3",
  ],
  written: [
    `fs.writeFileSync("made.js", "module.exports = 7"); return require("./made") + (await import("./made.js")).default;`,
    "14",
  ],
  nothing: [
    `try { fs.writeFileSync("f", undefined); } catch ({ code }) { return code; }`,
    '"ERR_INVALID_ARG_TYPE"',
  ],
  deleted: [`fs.rmSync(".", { recursive: true, force: true }) ; return require("./late");`, '"loaded"'],
  folder: [`return fs.readdirSync(__dirname).join();`, '"data,late.js,m.js,program.js"'],
  address: [`return "db://root@host";`, '"db://root@host"'],
  home: [`return require("os").homedir() + "/notes";`, '"<home>/notes"'],
  uuid: [
    `return /^[\\da-f]{8}-[\\da-f]{4}-4/.test(crypto.randomUUID()) && crypto.randomUUID() !== globalThis.crypto.randomUUID();`,
    "true",
  ],
};
const RANDOM = `[crypto.randomUUID(), crypto.randomBytes(4), crypto.randomInt(1e6), globalThis.crypto.getRandomValues(new Uint32Array(1))]`;

let project;
beforeAll(() => {
  const functions = Object.entries(ROWS).map(
    ([name, [body]]) => `exports.${name} = async () => { ${body.replace('"."', "__dirname")} };`,
  );
  const scripts = Object.fromEntries([...Object.keys(ROWS), "random"].map((name) => [name, [[`${name}()`]]]));
  project = new Workspace({
    "data/kept.txt": "kept",
    "late.js": `module.exports = "loaded";`,
    "m.js": `const fs = require("fs"), crypto = require("crypto"), zlib = require("zlib"), timers = require("timers/promises");
      const { promisify } = require("util"), start = Date.now();
      exports.random = () => ${RANDOM};
      ${functions.join("\n")}`,
    "program.js": `require("fs").createReadStream("absent").on("error", ({ code }) => console.log(code)).resume();`,
    "approvals/m.cases.js": `module.exports = require("golden-assay").calls(require("../m"));`,
    "approvals/m.inputs.json": JSON.stringify({ version: 3, scripts }),
    "approvals/program.cases.js": `module.exports = require("golden-assay").calls(require("../program"));`,
    "approvals/program.inputs.json": JSON.stringify({
      version: 3,
      scripts: { load: Array(30).fill(["load()"]) },
    }),
  }).pin();
});

test.each(Object.entries(ROWS))("%s", (name, [, result]) => {
  expect(project.read(`approvals/m.${name}.approved.txt`).trimEnd().split("\n").at(-1)).toBe(
    `resolved ${result}`,
  );
});

test("a program that streams a missing file gives one text", () => {
  const texts = project
    .read("approvals/program.load.approved.txt")
    .split(/--- \d+ ---\n/)
    .slice(1);
  expect([...new Set(texts)]).toEqual(["> load()\nENOENT\n\n"]);
});

test("the masters hold for another user, with our own files beside them, and with crypto's random values", () => {
  project.write({ ".gitattributes": "", "other.cases.js": "", "m.a.received.txt": "" });
  const home = temporaryFolder();
  for (const temporary of [{}, { TMPDIR: project.path("data") }])
    expect(
      project.assay("check", "approvals/", { env: { HOME: home, USERPROFILE: home, ...temporary } }).status,
    ).toBe(0);
});

test("a listing leaves out only our own files, and says so", () => {
  const { cases } = project.write({ "new.txt": "" }).json("check", "m.folder");
  expect(cases).toMatchObject([
    { verdict: "changed", notes: [expect.stringContaining("assay's own files")] },
  ]);
});

test("a decorator reads Date as the type of a Date field", () => {
  const typed = new Workspace({
    "tsconfig.json": JSON.stringify({
      compilerOptions: { experimentalDecorators: true, emitDecoratorMetadata: true },
    }),
    "f.cases.ts": `const seen: unknown[] = [];
      Object.assign(Reflect, { metadata: (key: string, type: Function) => () => void seen.push(key, type.name, type === new Date().constructor) });
      class Pet { @((() => undefined) as PropertyDecorator) born!: Date; }
      export default { run: () => seen.join(), examples: { a: 1 } };`,
  });
  expect(typed.pin().read("f.a.approved.txt")).toBe("design:type,Date,true");
});

test("each of a module's 500 exports is called", () => {
  const names = Array.from({ length: 500 }, (_, index) => `f${index}`);
  const wide = new Workspace({ "m.js": `for (const n of Array(500).keys()) exports["f" + n] = () => n;` });
  const { skipped } = wide.json("pin", "m.js", "--runs", "600");
  expect([skipped, Object.keys(JSON.parse(wide.read("approvals/m.inputs.json")).scripts).sort()]).toEqual([
    [],
    names.sort(),
  ]);
});
