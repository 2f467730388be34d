// Passes commands to the resident process, and wakes the test with each answer.
const { fork } = require("node:child_process");
const { port, answers, env } = require("node:worker_threads").workerData;

const resident = fork(require.resolve("./process.js"), { env, execArgv: [], serialization: "advanced" });

function answer(result) {
  port.postMessage(result);
  Atomics.store(answers, 0, 1);
  Atomics.notify(answers, 0);
}

resident.on("message", answer).on("exit", () => answer(undefined));
port.on("message", (command) => resident.send(command)).on("close", () => resident.kill());
