// These use only files in their own temporary folder, and a server of their own on the loopback address.
import http from "node:http";
import { Workspace } from "./workspace";

function projectOf(body, onLoading = "") {
  return new Workspace({
    "data/kept.txt": "kept",
    "f.cases.js": `const fs = require("fs"), { exec, execSync } = require("child_process"); ${onLoading}
      module.exports = { effects: "contained", async run() { ${body} }, examples: { a: 1, b: 2 } };`,
    "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
  });
}

function textOf(project) {
  const { output } = project.assay("check");
  return project.has("f.b.received.txt") ? project.read("f.b.received.txt") : output;
}

test("writes and deletions can be read back by their own input, and never reach the disk", () => {
  const project = projectOf(
    `const before = fs.readdirSync("data").join();
    fs.appendFileSync("data/kept.txt", "!");
    await fs.promises.rename("data/kept.txt", "data/moved.txt");
    await new Promise((done) => fs.createWriteStream("data/new.txt").end("streamed", done));
    const during = [fs.readdirSync("data").sort(), fs.readFileSync("data/moved.txt", "utf8"), await fs.promises.readFile("data/new.txt", "utf8")];
    fs.rmSync("data", { recursive: true });
    setTimeout(() => fs.unlinkSync("all.test.js"), 5);
    return [before, ...during, fs.existsSync("data/kept.txt")].join(" ");`,
    `fs.writeFileSync("on-loading.txt", "x");`,
  );
  const before = project.snapshot();
  const text = textOf(project);
  expect(text).toContain(
    'fs.appendFile("data/kept.txt", "!")\nfs.rename("data/kept.txt", "data/moved.txt")\n',
  );
  expect(text).toMatch(/"streamed"[^]*\nkept.txt moved.txt,new.txt kept! streamed false$/);
  expect(project.pin().jest().tests).toMatchObject([{ status: "passed" }, { status: "passed" }]);
  expect(project.snapshot(/^(?!.*approved)/)).toEqual(before);
});

test("requests fail before they start", async () => {
  let connections = 0;
  const server = http.createServer((_, response) => response.end()).on("connection", () => connections++);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}/pay`;
  const text = textOf(
    projectOf(`const failure = (emitter) => new Promise((done) => emitter.on("error", ({ code }) => done(code)));
    return [
      await fetch("${url}").catch(({ cause }) => cause.code),
      await failure(require("http").request("${url}", { method: "POST" }).end("9 EUR")),
      await failure(require("net").connect(${port}, "127.0.0.1")),
    ].join();`),
  );
  await new Promise((resolve) => setTimeout(resolve, 50));
  server.close();
  expect(text).toBe(
    `fetch("${url}")\nhttp.request("POST ${url}")\nrequest.end("9 EUR")\nnet.connect("127.0.0.1:${port}")\nECONTAINED,ECONTAINED,ECONTAINED`,
  );
  expect(connections).toBe(0);
});

test("programs fail before they start, and process.exit ends the input", () => {
  const project =
    projectOf(`console.log(await new Promise((done) => exec("echo a > one.txt", ({ code }) => done(code))));
    try { execSync("echo b > two.txt"); } catch {}
    try { process.exit(3); } catch { console.log("too late"); }`);
  expect(textOf(project)).toBe(
    'child_process.spawn("echo a > one.txt")\nECONTAINED\nchild_process.spawn("echo b > two.txt")\nprocess.exit(3)\n',
  );
  expect(project.files(/one|two/)).toEqual([]);
});

test("effects stay real for a cases file that does not ask", () => {
  const project = projectOf("return 1").write({
    "g.cases.js": `module.exports = { run: () => (require("fs").writeFileSync("real.txt", "x"), 1), examples: { a: 1 } };`,
  });
  project.jest();
  expect(project.has("real.txt")).toBe(true);
});

test("pin is safe on code that deletes files as it loads and when called", () => {
  const project = new Workspace({
    "data/kept.txt": "kept",
    "m.js": `const fs = require("fs"); fs.unlinkSync(__dirname + "/data/kept.txt");
      exports.clean = (isSure) => isSure && fs.rmSync(__dirname + "/data", { recursive: true });`,
  });
  expect(project.assay("pin", "m.js", "--runs", "100").status).toBe(0);
  expect(project.read("approvals/m.clean.received.txt")).toContain(
    'fs.rm("<project>/data", { recursive: true })',
  );
  expect(project.pin().withJestTest().jest().status).toBe(0);
  expect(project.read("data/kept.txt")).toBe("kept");
});

test("a module that contained code writes, overwrites, moves or links is the one that it then loads", () => {
  const ways = {
    new: `fs.writeFileSync("a.js", NEW), require("./a")`,
    overwritten: `fs.writeFileSync("old/m.js", NEW), require("./old/m")`,
    appended: `fs.appendFileSync("old/m.js", NEW), require("./old/m")`,
    moved: `fs.renameSync("next", "moved"), require("./moved/m")`,
    linked: `fs.writeFileSync("b.js", NEW), fs.symlinkSync("b.js", "link.js"), require("./link")`,
    copied: `fs.cpSync("next", "old", { recursive: true }), require("./old/m")`,
  };
  const NEW = `module.exports = "new";`;
  const project = new Workspace({
    "old/m.js": `module.exports = "old";`,
    "next/m.js": NEW,
    "f.cases.js": `const fs = require("fs"), NEW = ${JSON.stringify(NEW)};
      const ways = { ${Object.entries(ways).map(([name, code]) => `${name}: () => (${code})`)} };
      const examples = Object.fromEntries(Object.keys(ways).map((name) => [name, name]));
      module.exports = { effects: "contained", run: (name) => ways[name](), examples };`,
  });
  project.assay("check");
  expect(Object.keys(ways).map((name) => project.read(`f.${name}.received.txt`))).toEqual(
    Array(6).fill(expect.stringMatching(/^new$/m)),
  );
});
