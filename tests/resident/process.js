// Runs one command after another, each as if the process had just begun.
const { runProgram } = require("../../dist/cli/run-program");
const { cacheRunners } = require("./runner-cache");

const [home, now] = [process.cwd(), performance.now.bind(performance)];

async function run({ words, cwd }) {
  const [printed, started] = [{ stdout: "", stderr: "" }, now()];
  for (const name of Object.keys(printed)) {
    process[name].removeAllListeners("error");
    process[name].write = (text) => Boolean((printed[name] += text));
  }
  performance.now = () => now() - started;
  process.argv.splice(2, Infinity, ...words);
  process.chdir(cwd);
  await runProgram();
  process.emit("exit");
  process.chdir(home);
  return { status: process.exitCode, ...printed };
}

const ready = cacheRunners(run);
process.on("message", (command) => ready.then(() => run(command)).then((result) => process.send(result)));
// Exiting ends the runners too.
for (const event of ["disconnect", "SIGTERM"]) process.on(event, () => process.exit());
