// The tests start thousands of runners, and each would spend two fifths of its time on finding and compiling our
// modules. So that is done once for each build. A command in a process of its own starts its runners as a user's does.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const v8 = require("node:v8");
const { FILE } = require("./entries");

/** V8 compiles a function when it is first called, so these call most of a runner's. */
const SAMPLE = {
  "fee.ts": "export const fee = (kg: number) => (kg > 20 ? { kg } : [kg]);",
  "fee.cases.ts": `import { cases } from "golden-assay"; import { fee } from "./fee";
    export default cases({ run: fee, examples: { one: 1 }, inputs: (fc) => fc.nat(9) });`,
};
const COMMANDS = ["pin fee.ts --runs 10", "check", "approve --all", "strength fee.cases.ts --runs 10"];

const { spawn } = childProcess;

function preloadInRunners(preload, onStart = () => undefined) {
  childProcess.spawn = (program, words, options) => {
    if (!words.some((word) => word.endsWith("runner-main.js"))) return spawn(program, words, options);
    const runner = spawn(program, ["--require", require.resolve(preload), ...words], options);
    onStart(runner);
    return runner;
  };
}

async function fill(runCommand) {
  const all = { paths: new Map(), texts: new Map(), code: new Map() };
  preloadInRunners("./filling", (runner) =>
    runner.on("message", ({ cache }) => {
      for (const [part, entries] of Object.entries(cache))
        for (const [key, value] of entries)
          if (value.length > (all[part].get(key)?.length ?? 0)) all[part].set(key, value);
    }),
  );
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "assay-sample-"));
  for (const [name, text] of Object.entries(SAMPLE)) fs.writeFileSync(path.join(cwd, name), text);
  for (const command of COMMANDS) await runCommand({ words: command.split(" "), cwd });
  fs.rmSync(cwd, { recursive: true });
  return all;
}

/** It replaces those of earlier builds. Another test file may be saving the same one. */
function save(cache) {
  const folder = path.dirname(FILE);
  fs.mkdirSync(folder, { recursive: true });
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name)))
    if (!file.startsWith(FILE)) fs.rmSync(file, { force: true });
  fs.writeFileSync(`${FILE}.${process.pid}`, v8.serialize(cache));
  fs.renameSync(`${FILE}.${process.pid}`, FILE);
}

async function cacheRunners(runCommand) {
  if (!fs.existsSync(FILE)) save(await fill(runCommand));
  preloadInRunners("./reading");
}

module.exports = { cacheRunners };
