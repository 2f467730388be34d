import { Repository } from "./repository";
import { onUnix, Workspace } from "./workspace";

const node = process.execPath;
const transcripts = (project) => Object.values(project.snapshot(/received/)).join("");
const record = (project, ...words) => project.assay("record", ...words, "--", node, "main.js");
const BOMB = `throw new Error("the real module was loaded");`;

/** Records, takes the mocked module away, and gives the transcripts. The command must print what it does unrecorded. */
function replayed(files) {
  const project = new Workspace(files);
  const usual = project.run(node, ["main.js"]);
  const { status, stdout, stderr } = record(
    project,
    "m.js",
    ...(files["db.js"] ? ["--mock", "./db.js"] : []),
  );
  // Node 26 tells when it prints a proxy.
  const shown = stdout.replace(/Proxy\((\{.*?\})\)/g, "$1");
  expect([status, stderr, shown.slice(0, usual.stdout.length)]).toEqual([0, usual.stderr, usual.stdout]);
  expect(stdout).not.toMatch(/Could not be stored|another path/);
  const text = transcripts(project);
  expect(project.write({ "db.js": BOMB }).pin().assay("check").status).toBe(0);
  return text;
}

test("concurrent calls keep their own answers, and their errors", () => {
  const text = replayed({
    "errors.js": "exports.Gone = class Gone extends Error { code = 410; };",
    "db.js": `const { Gone } = require("./errors");
      exports.find = (id) => new Promise((done, fail) => setTimeout(() => (id === 3 ? fail(new Gone("no 3")) : done({ id, at: new Date(0), big: id > 1 })), 40 - 10 * id));`,
    "m.js": `const db = require("./db"); const { Gone } = require("./errors");
      exports.size = async (id) => { try { const row = await db.find(id); return row.big ? "big " + row.id : "small " + row.at.getTime(); } catch (error) { return error instanceof Gone && error.code; } };`,
    "main.js": `Promise.all([1, 2, 3].map(require("./m").size)).then(console.log);`,
  });
  for (const [id, result] of [
    [1, '"small 0"'],
    [2, '"big 2"'],
    [3, "410"],
  ])
    expect(text).toMatch(new RegExp(String.raw`db\.find\(${id}\)\nPromise\nresolved ${result}`));
});

test("callbacks, thenables, transactions and class instances make the round trip", () => {
  const text = replayed({
    "db.js": `class User { constructor(name) { this.name = name; } greet() { return "Hi " + this.name; } }
      exports.get = (id, done) => void setTimeout(done, 5, null, new User("Ann"));
      exports.query = () => ({ then: (done) => done([1, 2]) });
      exports.transaction = (work) => (...given) => work(...given);
      exports.write = (n) => n * 10;`,
    "m.js": `const db = require("./db"); const save = db.transaction((n) => db.write(n) + 1);
      exports.hello = (id, done) => db.get(id, (error, user) => done(user.greet(), user));
      exports.count = async () => (await db.query()).length;
      exports.save = (n) => save(n);`,
    "main.js": `const m = require("./m"); m.hello(1, console.log); m.count().then(console.log); console.log(m.save(4));`,
  });
  expect(text).toContain('done("Hi Ann", User { name: "Ann" })');
  expect(text).toContain("resolved 2");
  expect(text).toContain("db.write(4)\ndb.transaction got back 41\n41");
});

test("the module's own objects are driven as they were, and collaborators answer", () => {
  const text = replayed({
    "m.js": `exports.Till = class Till { #sum = 0; constructor(rates) { this.rates = rates; }
        add(kg) { this.#sum += kg * this.rates.perKg(); } merge(other) { return this.#sum + other.#sum; } };
      exports.counter = () => { let n = 0; return () => ++n > 1 ? "again" : "first"; };`,
    "main.js": `const { Till, counter } = require("./m"); const rates = { perKg: () => 3 };
      const [a, b] = [new Till(rates), new Till(rates)]; a.add(2); b.add(5); console.log(a.merge(b), a instanceof Till, a);
      const next = counter(); console.log(next(), next());`,
  });
  expect(text).toMatch(/> till\d?\.merge\(till\d?\)\n21\n/);
  expect(text).toContain('> fn()\n"first"\n> fn()\n"again"');
});

test("fetch and node:http are answered from the recording, with the variables that the code read", () => {
  const text = replayed({
    "m.js": `exports.viaFetch = async () => (await fetch(process.env.RATES + "/a")).json();
      exports.viaHttp = () => new Promise((done) => require("http").get(process.env.RATES + "/b", (response) => {
        let body = ""; response.on("data", (chunk) => (body += chunk)).on("end", () => done([response.statusCode, body])); }));`,
    "main.js": `const server = require("http").createServer((request, response) => response.writeHead(201).end(JSON.stringify({ path: request.url })));
      server.listen(0, "127.0.0.1", async () => { process.env.RATES = "http://127.0.0.1:" + server.address().port;
        const m = require("./m"); console.log(await m.viaFetch(), await m.viaHttp()); server.close(); server.closeAllConnections(); });`,
  });
  expect(text).toContain('resolved { path: "/a" }');
  expect(text).toContain(String.raw`resolved [201, "{\"path\":\"/b\"}"]`);
});

test("ES modules are recorded, in a child process too, and their variables stay live", () => {
  const text = replayed({
    "package.json": `{ "type": "module" }`,
    "db.js": "export default { rate: () => 7 }; export const floor = 2;",
    "m.js": `import db, { floor } from "./db.js"; export let count = 0; export default function fee(n) { count++; return n * db.rate() + floor; }`,
    "child.js": `import fee, { count } from "./m.js"; console.log(fee(3), count);`,
    "main.js": `import { execFileSync } from "node:child_process"; execFileSync(process.execPath, ["child.js"], { stdio: "inherit" });`,
  });
  expect(text).toContain("> fee(3)\ndb.rate()\n23");
});

test("secrets reach no file, and equal ones stay equal", () => {
  const project = new Workspace({
    "m.js": `exports.login = (user, password, headers) => (user.password === password ? [headers.authorization, headers.cookie, user.url] : "no");`,
    "main.js": `require("./m").login({ password: "hunter" + 22, url: "/in?api_key=" + "K3Y".repeat(3) }, "hunter" + 22, { authorization: "Bearer " + "t0k".repeat(3), cookie: "sid=" + "c00".repeat(3) });`,
  });
  expect(record(project, "m.js").stdout).toMatch(/secrets were replaced.*read it before you commit it/);
  expect(Object.values(project.snapshot()).join()).not.toMatch(/hunter22|K3YK3Y|t0kt0k|c00c00/);
  expect(transcripts(project)).toMatch(/\["Bearer secret-\d", "sid=secret-\d", "\/in\?api_key=secret-\d"\]/);
});

test("of many calls, those that add reach or kill a mutant are kept, and seed diff and strength", () => {
  const project = new Repository({
    "db.js": "exports.stock = (id) => id % 30;",
    "m.js": `exports.label = (id) => (id === 2999 ? "rare" : require("./db").stock(id) > 20 ? "many" : "few");`,
    "main.js": `for (let id = 0; id < 3000; id++) require("./m").label(id);`,
  });
  expect(record(project, "m.js", "--mock", "db.js").stdout).toContain("Recorded 3,000 calls");
  expect(transcripts(project).match(/^--- /gm).length).toBeLessThan(12);
  expect(transcripts(project)).toContain('"rare"');
  expect(project.pin().commit().json("strength", "--runs", "100").status).toBe(0);
  project.edit(
    "m.js",
    `require("./db").stock(id) > 20`,
    `((n) => n > 20 && n !== 555)(require("./db").stock(id))`,
  );
  expect(project.json("diff", "--runs", "1000").differences).toMatchObject([
    { after: expect.stringContaining("555") },
  ]);
});

test("what cannot be stored is counted and named, and a failed command's calls are kept", () => {
  const project = new Workspace({
    "m.js": "exports.f = (it) => typeof it;",
    "main.js": `const { f } = require("./m"); f(1); f(Symbol()); f(Symbol()); f("x".repeat(1e6)); process.exit(3);`,
  });
  const { status, stdout } = record(project, "m.js");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /failed, with exit code 3[^]*f, 2 calls: it is a symbol\n {2}f, 1 call: it is too large/,
  );
  expect(transcripts(project)).toContain("> f(1)");
});

test.each([
  ["never loads the module", "", /No process loaded it/],
  ["only loads it", `require("./m");`, /It was loaded, but/],
])("a command that %s is exit 2, and leaves nothing", (_, main, cause) => {
  const project = new Workspace({ "m.js": "exports.f = () => 1;", "main.js": main });
  expect(record(project, "m.js")).toMatchObject({ status: 2, stdout: expect.stringMatching(cause) });
  expect(project.files()).toEqual(["m.js", "main.js"]);
});

test.each([
  ["Jest", [require.resolve("jest/bin/jest"), "--config", "{}"], ""],
  ["node --test", ["--test"], `const { test } = require("node:test");`],
])("tests under %s are recorded", (_, words, preamble) => {
  const project = new Workspace({
    "package.json": "{}",
    "db.js": "exports.rate = () => 7;",
    "m.js": `const db = require("./db"); exports.fee = ({ kg }) => kg * db.rate();`,
    "m.test.js": `${preamble} test("fee", () => require("assert").equal(require("./m").fee({ kg: 3 }), 21));`,
  });
  const { stdout } = project.assay(
    "record",
    "m.js",
    "--json",
    "--mock",
    "./db",
    "--",
    node,
    ...words,
    "m.test.js",
  );
  expect(JSON.parse(stdout)).toMatchObject({ calls: 1, command: { exitCode: 0 } });
  expect(transcripts(project)).toContain("> fee({ kg: 3 })\ndb.rate()\n21");
});

onUnix("a server that is stopped with Ctrl-C has its calls kept", async () => {
  const project = new Workspace({
    "m.js": "exports.handle = (req, res) => res.end(req.url.toUpperCase());",
    "main.js": `const server = require("http").createServer(require("./m").handle).listen(0, "127.0.0.1", () => console.log("port", server.address().port));`,
  });
  const running = project.start(["record", "m.js", "--", node, "main.js"]);
  await running.next(/port \d+\n/);
  expect(await (await fetch(`http://127.0.0.1:${/\d+/.exec(running.output)[0]}/keg`)).text()).toBe("/KEG");
  running.child.kill("SIGINT");
  expect(await running.ended).toBe(0);
  expect(running.output).not.toContain("failed");
  expect(transcripts(project)).toContain('res.end("/KEG")');
});
