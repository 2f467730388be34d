// These use only files in their own temporary folder, and servers of their own on the loopback address.
import dgram from "node:dgram";
import fs from "node:fs";
import path from "node:path";
import { startServer } from "./loopback";
import { Workspace } from "./workspace";

/** Calls the functions that `chosen` picks, and tells what came of it. */
async function probe({ effects, chosen = "() => true", preload = "" }) {
  const [server, udp] = [await startServer(), dgram.createSocket("udp4")];
  let datagrams = 0;
  await new Promise((resolve) => udp.on("message", () => datagrams++).bind(0, "127.0.0.1", resolve));
  const project = new Workspace({
    "probe.js": fs.readFileSync(path.join(__dirname, "fixtures", "call-built-in.js")),
    "preload.js": preload,
    "target/kept.txt": "kept",
    "target/script.js": `require("fs").writeFileSync(__dirname + "/started", "");`,
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(project.path("preload.js"))}` };
  const listing = `JSON.stringify(require("./probe").listFunctions().filter(${chosen}))`;
  const names = JSON.parse(project.run(process.execPath, ["-p", listing], { env }).stdout);
  // Node itself is too large for every function that reads a file, but Windows runs no shell script.
  const program = process.platform === "win32" ? process.execPath : project.path("target/program");
  fs.writeFileSync(project.path("target/program"), `#!/bin/sh\n: > "\${0%/*}/started"`, { mode: 0o755 });
  const target = { folder: project.path("target"), program, port: server.port, udpPort: udp.address().port };
  project.write({
    "masters/all.cases.js": `module.exports = {
      effects: "${effects}",
      run: (name) => require("../probe").callInEveryWay(name, ${JSON.stringify(target)}),
      examples: ${JSON.stringify(Object.fromEntries(names.map((name, index) => [index, name])))},
    };`,
  });
  const state = () => {
    const { mode, mtimeMs } = fs.statSync(project.path("target/kept.txt"), { throwIfNoEntry: false }) ?? {};
    return { mode, mtimeMs, files: project.snapshot(/^(?!masters)/), names: fs.readdirSync(target.folder) };
  };
  const before = state();
  const { cases } = JSON.parse(
    (await project.assayAside("check", "--json", "--timeout", "5", { env })).stdout,
  );
  udp.close();
  const textOf = (index) =>
    cases[index].verdict === "new" ? project.read(`masters/all.${index}.received.txt`) : "";
  const having = (pattern) => names.filter((_, index) => pattern.test(textOf(index)));
  return {
    names,
    before,
    after: state(),
    contacts: server.seen.connections + datagrams,
    leftOpen: having(/^open: \[\w/m),
    refused: having(/^refused: true/m),
    unfinished: names.filter((_, index) => !/^refused/m.test(textOf(index))),
  };
}

test("no function of the running Node's modules writes, starts a program or connects", async () => {
  const { names, before, after, contacts, leftOpen, refused, unfinished } = await probe({
    effects: "contained",
  });
  expect(names.length).toBeGreaterThan(700);
  expect({ after, contacts, leftOpen }).toEqual({ after: before, contacts: 0, leftOpen: [] });
  expect(refused).toEqual(
    expect.arrayContaining(["process report writeReport", "v8 writeHeapSnapshot", "inspector open"]),
  );
  // A few end their process, which is all that `process.exit` is for. Whatever they did before has been seen above.
  expect(unfinished.length).toBeLessThan(20);
});

test.each([
  [
    "fs writeFileSync",
    ({ before, after }) => after.files["target/kept.txt"] !== before.files["target/kept.txt"],
  ],
  ["child_process execFileSync", ({ after }) => after.names.includes("started")],
  ["http get", ({ contacts }) => contacts > 0],
  ["net createServer", ({ leftOpen }) => leftOpen.length > 0],
])("that test would notice %s, if it were let through", async (name, wasNoticed) => {
  expect(wasNoticed(await probe({ effects: "real", chosen: `(name) => name === "${name}"` }))).toBe(true);
});

test("a function that a later Node adds is refused, whichever module it is in", async () => {
  const preload = `const { unlinkSync } = require("fs"), net = require("net"), { connect } = net.Socket.prototype;
    require("fs").shred = require("util").shred = (file) => unlinkSync(file);
    net.shred = (address) => address.port && connect.call(new net.Socket(), address);`;
  const result = await probe({
    effects: "contained",
    chosen: `(name) => /^(fs|util|net) shred/.test(name)`,
    preload,
  });
  expect(result).toMatchObject({
    after: result.before,
    contacts: 0,
    refused: ["fs shred", "net shred", "util shred"],
  });
});
