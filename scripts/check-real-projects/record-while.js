const { spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");

/** Records a server, which prints its port, for as long as `use` takes. */
async function recordWhile(cwd, words, variables, use) {
  const options = { cwd, env: { ...process.env, ...variables }, stdio: ["ignore", "pipe", "inherit"] };
  const recording = spawn(process.execPath, [MAIN, "record", ...words], options);
  let output = "";
  let result;
  recording.stdout.on("data", (chunk) => (output += chunk));
  const ended = once(recording, "close");
  try {
    await once(recording.stdout, "data");
    const port = /^port (\d+)/.exec(output)?.[1];
    if (port === undefined) throw new Error(`The server did not start:\n${output}`);
    result = await use(`http://127.0.0.1:${port}`);
  } finally {
    recording.kill("SIGINT");
    await ended;
  }
  return { output, result };
}

module.exports = { recordWhile };
