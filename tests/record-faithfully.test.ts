// What a recording must bring back as it was. The only server is the test's own, on the loopback address.
import { startServer } from "./loopback";
import { Workspace } from "./workspace";

let project, report;
beforeAll(async () => {
  const { url } = await startServer((request, response) => {
    const [, name, delay] = request.url.split("/");
    if (name === "old") return response.writeHead(302, { location: "/new" }).end();
    response.writeHead(200, "Quite Fine", { "set-cookie": ["first=1", "second=2"] });
    request.resume().on("end", () => setTimeout(() => response.end(name), Number(delay ?? 0)));
  });
  project = new Workspace({
    "db.js": `const later = (value, ms) => new Promise((done) => setTimeout(done, ms, value));
      exports.user = (id) => later({ team: "team of " + id }, id === "slow" ? 150 : 0);
      exports.team = (name) => later(name.toUpperCase(), 0);
      class Query { where() { return this; } then(done, failed) { return later([1, 2], 5).then(done, failed); } }
      exports.find = () => new Query();
      exports.apply = (n) => n + 1;
      exports.same = () => 1;
      let count = 0;
      exports.next = () => ++count;`,
    "m.js": `const db = require("./db"), { promisify } = require("util"), { randomBytes, randomUUID } = require("crypto"), http = require("http");
      const run = promisify(require("child_process").execFile);
      const text = async (path) => (await fetch("${url}/" + path)).text();
      exports.query = async () => (await db.find().where({ id: 1 })).length + " rows";
      exports.chains = async () => (await Promise.all(["slow", "quick"].map(async (id) => db.team((await db.user(id)).team)))).join();
      exports.requests = async () => (await Promise.all(["slow/150", "quick"].map(async (path) => text((await text(path)) + "er")))).join();
      exports.redirect = async () => {
        const [moved, plain] = [await fetch("${url}/old"), await fetch("${url}/here")];
        return [moved.statusText, moved.redirected, new URL(moved.url).pathname, moved.headers.getSetCookie().length, plain.redirected, new URL(plain.url).pathname].join();
      };
      exports.traced = async () => (await fetch("${url}/id", { headers: { "x-request-id": randomUUID() } })).status;
      exports.upload = () => new Promise((done) =>
        http.request("${url}/up", { method: "POST" }, ({ statusMessage }) => done(statusMessage)).on("response", (r) => r.resume()).end("--" + randomBytes(12).toString("hex")));
      exports.program = async () => (await run("node", ["-p", "6 * 7"])).stdout.trim();
      exports.apply = async () => db.apply(1);
      exports.alike = async () => db.same("a") + db.same("b");
      exports.stamped = async () => db.next(randomUUID()) + db.next(randomUUID());
      exports.name = async () => "named";`,
    "main.js": `(async () => { for (const call of Object.values({ ...require("./m") })) console.log(await call()); })();`,
  });
  const mocks = ["--mock", "./db.js", "--mock", "child_process"];
  ({ output: report } = await project.assayAside(
    "record",
    "m.js",
    ...mocks,
    "--",
    process.execPath,
    "main.js",
  ));
});

const RESULTS = {
  query: "2 rows",
  chains: "TEAM OF SLOW,TEAM OF QUICK",
  requests: "slower,quicker",
  redirect: "Quite Fine,true,/new,2,false,/here",
  traced: 200,
  upload: "Quite Fine",
  program: "42",
  apply: 2,
  alike: 2,
  stamped: 3,
  name: "named",
};

test("the command prints what it would unrecorded, and every call is kept", () => {
  expect(report).toContain(Object.values(RESULTS).join("\n"));
  expect(report).not.toMatch(/Could not be stored|another path|the command never|varies/);
  expect(project.pin().assay("check").status).toBe(0);
});

test.each(Object.entries(RESULTS))("%s replays to the same end", (name, result) => {
  const [transcript] = Object.values(
    project.snapshot(new RegExp(String.raw`m\.${name}\.(?:received|approved)`)),
  );
  expect(transcript).toContain(`resolved ${JSON.stringify(result)}\n`);
});

test("a reply names its arguments only where they tell it from another, and a replay has them too", () => {
  const { scripts } = JSON.parse(project.read(project.files(/m\.inputs\.json/)[0]));
  const givenIn = (name) => scripts[name].flat().flatMap((step) => /given: \[(.*?)\]/.exec(step)?.[1] ?? []);
  expect(givenIn("chains")).toEqual(["'slow'", "'quick'", "'team of quick'", "'team of slow'"]);
  expect(givenIn("redirect")).toEqual([expect.stringMatching(/\/old'$/), expect.stringMatching(/\/here'$/)]);
  expect(["apply", "alike", "stamped"].flatMap(givenIn)).toEqual([]);
});
