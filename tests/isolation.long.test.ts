// A case's verdict owes nothing to the inputs that ran before it.
import fc from "fast-check";
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const casesOf = (run, fields = "examples: { a: 1, b: 2 }", preamble = "") =>
  `${preamble}\nmodule.exports = { run: ${run}, ${fields} };`;
const UNDER_JEST = { "all.test.js": `require("golden-assay/jest").testCases(__dirname);` };
const texts = (project, ...words) => {
  const { status, output } = project.assay("check", ...words);
  return status === 2 ? output : Object.values(project.snapshot(/received/));
};
const statuses = ({ tests }) => tests.map(({ status, failureMessages }) => failureMessages[0] ?? status);
/** Enough source for a search to keep the package between inputs. */
const LARGE = `// ${"x".repeat(200_000)}\n`;

const PACKAGES = {
  "node_modules/counter/index.js": "let count = 0; exports.next = () => ++count; exports.settings = {};",
  "node_modules/models/index.js": `${LARGE}const known = new Set(); exports.model = (name) => { if (known.has(name)) throw new Error("OverwriteModelError"); known.add(name); };`,
  "node_modules/batch/index.js": `let timer; const waiting = []; exports.send = () => new Promise((done) => { waiting.push(done); timer ??= setTimeout(() => { timer = undefined; waiting.splice(0).forEach((each) => each()); }, 5); });`,
};

/** Each does some harm. All of them then report on everything that any of them could have harmed. */
const HARMS = {
  global: "globalThis.leaked = 1",
  sloppy: "undeclared = 1",
  env: `process.env.LEAKED = "1"; process.env.TZ = "Asia/Tokyo"`,
  polyfill: `String.prototype.shout = () => "!"`,
  defined: `Object.defineProperty(Array.prototype, "last", { value: 1 })`,
  stub: "Date.now = () => 5; Math.random = () => 0; JSON.leaked = 1",
  builtin: `require("os").hostname = () => "stub"`,
  counter: `require("counter").next(); require("counter").settings.leaked = 1`,
  timer: `setInterval(() => console.log("tick"), 1); require("timers").setTimeout(() => (globalThis.leaked = 2), 30)`,
  batch: `void require("batch").send()`,
  folder: `require("timers/promises").setTimeout(30).then(() => process.chdir(".."))`,
  listener: `process.on("leaked", () => {})`,
  server: `require("net").createServer(() => {}).listen(0, "127.0.0.1")`,
  frozen: "Object.freeze(Math)",
};
const REPORT = `[globalThis.leaked, typeof undeclared, process.env.LEAKED, new Date().getHours(), "".shout, [].last, Date.now(), Math.random(), JSON.leaked,
  require("os").hostname() === "stub", require("counter").next(), require("counter").settings, require("fs").existsSync("a.cases.js"),
  process.listenerCount("leaked"), process.getActiveResourcesInfo().filter((kind) => /TCP/.test(kind)).length, Object.isFrozen(Math), await require("batch").send()]`;

function badlyBehaved(names) {
  const harms = names.map((name) => `${name}() { ${HARMS[name]}; }`).join(", ");
  const run = `async (name) => { const before = JSON.stringify(${REPORT}); harms[name](); return before; }`;
  return casesOf(
    run,
    `examples: ${JSON.stringify(Object.fromEntries(names.map((name) => [name, name])))}`,
    `const harms = { ${harms} };`,
  );
}

describe("badly behaved cases", () => {
  const names = Object.keys(HARMS);
  const project = new Workspace({ ...PACKAGES, "a.cases.js": badlyBehaved(names) });

  test("each find the same clean surroundings, and pass alone, in shards and in shuffled orders", () => {
    project.pin();
    expect([...new Set(Object.values(project.snapshot(/approved/)))]).toHaveLength(1);
    const shuffles = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), {
      seed: 1,
      numRuns: 4,
    });
    for (const order of shuffles)
      expect(project.write({ "a.cases.js": badlyBehaved(order) }).assay("check").output).toBe(
        "14 cases: 14 same\n",
      );
    for (const words of [...names.map((name) => [`a.${name}`]), ["--shard", "1/2"], ["--shard", "2/2"]])
      expect(project.assay("check", ...words)).toMatchObject({ status: 0 });
  });

  test("pass under Jest, but for those that need a new process", () => {
    const mild = names.filter((name) => !["server", "frozen"].includes(name));
    const underJest = new Workspace({ ...PACKAGES, ...UNDER_JEST, "a.cases.js": badlyBehaved(mild) }).pin();
    expect(statuses(underJest.jest())).toEqual(mild.map(() => "passed"));
  });
});

test.each([
  ["registers a model with a package", `require("models").model("Keg");`],
  [
    "defines a property of Array.prototype",
    `Object.defineProperty(Array.prototype, "last", { get() { return this.at(-1); } });`,
  ],
  [
    "freezes a prototype, once",
    `if (Object.isFrozen(Set.prototype)) throw new Error("again"); Object.freeze(Set.prototype);`,
  ],
])("a module that %s can be checked, compared and measured", (_, preamble) => {
  const files = {
    "f.js": `${preamble}\nexports.f = (n) => n > 20;`,
    "a.cases.js": casesOf(
      `require("./f").f`,
      "examples: { a: 1, b: 30 }, inputs: (fc) => fc.constantFrom(20, 21)",
    ),
  };
  const project = new Repository({ ...PACKAGES, ...files }).pin();
  expect(project.json("strength", "--runs", "20").survivors).toContainEqual(
    expect.objectContaining({ replacement: "n >= 20", input: 20 }),
  );
  expect(project.edit("f.js", "n > 20", "n >= 20").json("diff", "--runs", "20")).toMatchObject({
    differences: [{ input: 20 }],
    problems: [],
  });
});

test("a search notices that a large package has state, and stops keeping it", () => {
  const files = {
    "node_modules/ids/index.js": `${LARGE}let id = 0; exports.next = () => ++id;`,
    "f.js": `exports.f = (n) => require("ids").next() + n;`,
    "a.cases.js": casesOf(`require("./f").f`, "examples: { a: 1, b: 2 }, inputs: (fc) => fc.nat(20)"),
  };
  const project = new Repository(files).pin();
  expect(project.assay("strength").status).toBe(0);
  expect(project.edit("f.js", "+ n;", `+ n + 0 * require("ids").next();`).assay("diff").status).toBe(0);
});

test("a callback from a package's one connection is seen by every input", () => {
  const connection = `let socket; exports.query = (reply) => new Promise((done) => { socket ??= new MessageChannel(); socket.port2.once("message", () => done(reply())); socket.port1.postMessage(1); });`;
  const project = new Workspace({
    "node_modules/db/index.js": connection,
    "a.cases.js": casesOf(`(n) => require("db").query(() => console.log(n * 2))`),
  });
  expect(texts(project)).toEqual(["2\n", "4\n"]);
});

test("a polyfill that another cases file loads does not hide a dropped import", () => {
  const using = casesOf(`() => "a".shout()`, "examples: { it: 1 }", `require("polyfill");`);
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.cases.js`, using]));
  const project = new Workspace({
    ...files,
    "node_modules/polyfill/index.js": `String.prototype.shout = () => "!";`,
  }).pin();
  expect(project.edit("d.cases.js", `require("polyfill");`, "").verdicts()["d.it"]).toBe("changed");
});

test("strength finds no hole in code that only sets a variable for later", () => {
  const code = `exports.f = () => { const seen = process.env.SEEN; process.env.SEEN = "yes"; return String(seen); };`;
  const project = new Workspace({ "f.js": code, "a.cases.js": casesOf(`require("./f").f`) }).pin();
  expect(project.assay("strength").status).toBe(0);
});

test("colour does not depend on the machine's variables", () => {
  const green = `() => require(${JSON.stringify(require.resolve("picocolors"))}).green("paid")`;
  const project = new Workspace({ "a.cases.js": casesOf(green, "examples: { it: 1 }") }).pin();
  expect(project.read("a.it.approved.txt")).toBe("paid");
  for (const env of [{ CI: "true" }, { FORCE_COLOR: "1" }])
    expect(project.assay("check", { env }).status).toBe(0);
});

test("state that cannot be reset is pointed out, and a process for each input resets it", () => {
  const run = `() => require("vm").runInThisContext("let once = 1; once")`;
  const project = new Workspace({ ...UNDER_JEST, "a.cases.js": casesOf(run) });
  expect(project.assay("check").stdout).toMatch(/already been declared[^]*set isolation: "process"/);
  expect(texts(project.edit("a.cases.js", "examples", `isolation: "process", examples`))).toEqual([
    "1\n",
    "1\n",
  ]);
  expect(statuses(project.pin().jest())).toEqual(["passed", "passed"]);
});

describe("settings", () => {
  const DEBOUNCE = `function debounce(action, ms) { let last; const look = () => (Date.now() - last >= ms ? action() : setTimeout(look, ms)); return () => { last = Date.now(); setTimeout(look, ms); }; }`;
  const cases = (run, fields, preamble) => casesOf(run, `examples: { it: 1 }, ${fields}`, preamble);
  const FILES = {
    ...UNDER_JEST,
    "busy.cases.js": cases(
      "() => { const end = Date.now() + 50; while (Date.now() < end); return new Date().toISOString(); }",
      `clock: "virtual"`,
    ),
    "debounce.cases.js": cases(
      `async () => { debounce(() => console.log("fired", performance.now()), 20)(); await require("timers/promises").setTimeout(3_600_000); return new Date().toISOString(); }`,
      `clock: "virtual"`,
      DEBOUNCE,
    ),
    "folder.cases.js": cases(
      "() => text + read()",
      `cwd: "data"`,
      `const read = () => require("fs").readFileSync("x.txt", "utf8"), text = read();`,
    ),
    "locale.cases.js": cases(
      `() => [(1234.5).toLocaleString(), new Date().toLocaleDateString(), new Intl.NumberFormat().format(0.5), "ä".localeCompare("z"), String(new Date()).slice(34)].join("|")`,
      `locale: "sv-SE"`,
    ),
    "request.cases.js": cases(
      `() => Promise.race([require("fs/promises").readFile(__dirname + "/data/x.txt", "utf8"), new Promise((done) => setTimeout(done, 60_000, "late"))])`,
      `clock: "virtual"`,
    ),
    "data/x.txt": "x",
  };

  test("a virtual clock, a folder and a locale hold under the command and under Jest", () => {
    const project = new Workspace(FILES).pin();
    expect(
      Object.keys(FILES)
        .filter((name) => name.includes("cases"))
        .map((name) => project.read(name.replace("cases.js", "it.approved.txt"))),
    ).toEqual([
      "2000-01-01T00:00:00.051Z",
      "fired 20\n2000-01-01T01:00:00.000Z",
      "xx",
      "1\u00a0234,5|2000-01-01|0,5|1|(koordinerad universell tid)",
      "x",
    ]);
    expect(project.assay("check", { env: { LC_ALL: "de_DE.UTF-8" } }).status).toBe(0);
    expect(statuses(project.jest())).toEqual(Array(5).fill("passed"));
    expect(statuses(project.jest({ fakeTimers: { enableGlobally: true } }))).toEqual(Array(5).fill("passed"));
  });

  test("a time-out suggests the virtual clock, unless it was in loading or the clock is virtual already", () => {
    const project = new Workspace({
      "busy.cases.js": FILES["busy.cases.js"].replace(`clock: "virtual"`, ""),
      "loading.cases.js": "for (;;);",
      "virtual.cases.js": cases("() => new Promise(() => {})", `clock: "virtual"`),
    });
    expect(project.json("check", "--timeout", "0.2").cases).toMatchObject([
      { id: "busy.it", reason: expect.stringMatching(/time limit.*needs clock: "virtual"/) },
      { id: "loading.cases.js", reason: expect.stringMatching(/time limit.*settles$/) },
      { id: "virtual.it", reason: expect.stringMatching(/time limit.*settles$/) },
    ]);
  });

  test.each([
    [`cwd: "gone"`, /there is no folder/],
    [`locale: "english!"`, /locale must be/],
    [`clock: "fake"`, /clock must be "virtual"/],
    [`environment: "jsdom"`, /npm install --save-dev jsdom/],
  ])("%s is refused with its cause", (field, cause) => {
    expect(texts(new Workspace({ "a.cases.js": cases("String", field) }))).toMatch(cause);
  });
});

test("where Jest's sandbox changes the text, the report names the cause", () => {
  const run = `() => { try { require("fs").readFileSync("gone"); } catch (error) { return [error instanceof Error, process.env.NODE_ENV]; } }`;
  const project = new Workspace({
    ...UNDER_JEST,
    "a.cases.js": casesOf(run, "examples: { it: 1 }"),
    "b.cases.js": casesOf("String", "examples: { it: 1 }"),
  });
  project.assay("check", { env: { NODE_ENV: undefined } });
  project.assay("approve", "a.it");
  expect(statuses(project.jest())).toEqual([
    expect.stringMatching(/assay check gives other output[^]*instanceof/),
    expect.not.stringMatching(/other output/),
  ]);
});
