// `assay record` at a service's edge. `npm run check-databases` does the same on real database servers.
import { Workspace } from "./workspace";

const KEY = "made-up-key-4f9a1c77e2b0";
const SIGNING = `const sign = (content) => content + "." + require("node:crypto").createHmac("sha256", process.env.JWT_SECRET).update(content).digest("base64url");`;
const APP = `${SIGNING}
const notes = [];
module.exports = require("node:http").createServer((req, res) => {
  const token = (req.headers.authorization ?? "").slice("Bearer ".length);
  const chunks = [];
  req.on("data", (chunk) => chunks.push(chunk)).on("end", async () => {
    if (token !== sign(token.replace(/\\.[^.]*$/, ""))) return res.writeHead(401).end();
    if (req.headers["user-agent"] === "robot") return res.writeHead(403).end();
    if (req.method === "GET") return res.end(notes.join());
    const { text } = JSON.parse(Buffer.concat(chunks));
    notes.push(await (await fetch(process.env.SHOUT_URL + text)).text());
    res.writeHead(201).end();
  });
});`;
const visit = (more = "") => `${SIGNING}
const listening = (server) => new Promise((done) => server.listen(0, "127.0.0.1", () => done("http://127.0.0.1:" + server.address().port + "/")));
(async () => {
  const shouter = require("node:child_process").spawn(process.execPath, ["shouter.js"], { env: {} });
  process.env.SHOUT_URL = String((await require("node:events").once(shouter.stdout, "data"))[0]);
  const url = (await listening(require("./app"))) + "notes";
  const token = sign("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjd9");
  require("node:fs").writeFileSync("token", token);
  const headers = { authorization: "Bearer " + token, "content-type": "application/json" };
  await fetch(url);
  await fetch(url, { method: "POST", headers, body: '{ "text": "milk" }' });
  await (await fetch(url + "?all=1", { headers })).text();
  ${more}
  shouter.kill();
  setImmediate(() => process.exit());
})();`;
const SHOUTER = `const server = require("node:http").createServer((req, res) => res.end(req.url.slice(1).toUpperCase()));
server.listen(0, "127.0.0.1", () => process.stdout.write("http://127.0.0.1:" + server.address().port + "/"));`;

function recorded(script) {
  const project = new Workspace({ "app.js": APP, "visit.js": script, "shouter.js": SHOUTER });
  const ran = project.assay("record", "app.js", "--", process.execPath, "visit.js", {
    env: { JWT_SECRET: KEY },
  });
  return Object.assign(project, ran, { stored: Object.values(project.snapshot(/^approvals/)).join("\n") });
}

test("real requests are replayed, signed in, with no secret kept and the other service gone", () => {
  const project = recorded(visit());
  expect(project.output).toMatch(/Recorded 3 requests[^]*user-agent, were left out/);
  expect(project.output).not.toContain("another path");
  expect(project.stored).toMatch(
    /body: \{ text: "milk" \}[^]*201 Created[^]*query: \{ all: "1" \}[^]*200 OK\n.*MILK/,
  );
  for (const secret of [KEY, project.read("token")]) expect(project.stored).not.toContain(secret);
  expect(project.pin().assay("check").status).toBe(0);
  expect(project.edit("app.js", "(201)", "(200)").assay("check").stdout).toMatch(
    /- 201 Created\n.*\+ 200 OK/,
  );
});

test("a request that a dropped header had steered is reported", () => {
  const robot = `await fetch(url, { headers: { ...headers, "user-agent": "robot" } });`;
  expect(recorded(visit(robot)).output).toContain("took another path than the real request");
});

test("a service that nobody used says so", () => {
  expect(recorded(`require("./app");`)).toMatchObject({
    status: 2,
    output: expect.stringContaining("No request came"),
  });
});
