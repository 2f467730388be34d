const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");

const SAMPLE_MS = 10;
const MAX_KEPT = 50_000_000;
const THINKING_MS = 500;

/** The resident memory of a process and its descendants, in MiB. Only Linux tells. */
function memoryOf(pid) {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
    const children = fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => fs.readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? []);
    return children.reduce((sum, child) => sum + memoryOf(child), own);
  } catch {
    return 0;
  }
}

/** An entrant that runs a program to its end, after an edit. It must end as expected, or its time means nothing. */
function command(label, project, words, { edit, status = 0, says = /./, program = process.execPath } = {}) {
  const run = (watchMemory) =>
    new Promise((resolve, reject) => {
      if (edit !== undefined) project.touch(edit);
      const started = performance.now();
      const child = spawn(program, words, { cwd: project.root, stdio: ["ignore", "pipe", "pipe"] });
      let [output, mib] = ["", 0];
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (chunk) => (output = output.length < MAX_KEPT ? output + chunk : output));
      const sampler = watchMemory && setInterval(() => (mib = Math.max(mib, memoryOf(child.pid))), SAMPLE_MS);
      child.on("close", (code) => {
        clearInterval(sampler);
        if (code === status && says.test(output)) resolve({ ms: performance.now() - started, mib, output });
        else reject(new Error(`${label} ended with ${code}:\n${output.slice(-3000)}`));
      });
    });
  return { label, run };
}

/** An entrant that stays running, timed from a save until it `says` its verdict. */
function watcher(label, project, words, { edit, says }) {
  const child = spawn(process.execPath, words, { cwd: project.root });
  process.on("exit", () => child.kill());
  let output = "";
  let listen = () => undefined;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => listen((output += chunk)));
  const verdict = () =>
    new Promise((resolve, reject) => {
      output = "";
      const deadline = setTimeout(() => reject(new Error(`${label} said:\n${output}`)), 60_000);
      listen = (text) => says.test(text) && (clearTimeout(deadline), resolve());
    });
  const started = verdict();
  const run = async () => {
    await started;
    await sleep(THINKING_MS);
    const saved = performance.now();
    project.touch(edit);
    await verdict();
    const ms = performance.now() - saved;
    // Whatever it does after its verdict must not slow the next entrant.
    await sleep(THINKING_MS);
    return { ms, mib: memoryOf(child.pid) };
  };
  return { label, run, stop: () => child.kill() };
}

/** Runs the entrants in turns. The first round warms their caches and takes their memory, and is timed only if there is no other. */
async function race(entrants, rounds) {
  const results = [];
  for (const { label, run } of entrants) results.push({ label, ...(await run(true)), times: [] });
  for (let round = 0; round < rounds; round++) {
    for (const [index, { run }] of entrants.entries()) results[index].times.push((await run(false)).ms);
  }
  for (const { stop } of entrants) stop?.();
  return results.map(({ times, ...result }) => ({
    ...result,
    ms: times.sort((a, b) => a - b)[times.length >> 1] ?? result.ms,
  }));
}

module.exports = { command, race, watcher };
