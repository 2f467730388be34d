// node explore.js <dist> <module>: prints how many scripts a second that build's `pin` explores, and writes nothing.
const path = require("node:path");

const [dist, file] = process.argv.slice(2);
const { Pool } = require(path.join(dist, "run", "process", "pool"));
const { pin } = require(path.join(dist, "workflows", "pin"));

const SECONDS = 5;
let started;

function onProgress({ doing, done }) {
  started ??= { ms: performance.now(), done };
  const seconds = (performance.now() - started.ms) / 1000;
  if (doing === "exploring") started.rate = (done - started.done) / seconds;
  if (doing === "exploring" && seconds < SECONDS) return;
  console.log(Math.round(started.rate));
  process.exit();
}

void pin(process.cwd(), [file], new Pool(10_000), {
  runs: 1e9,
  seed: 42,
  mocks: [],
  secrets: [],
  onProgress,
});
