// Most of a small command's time goes on loading and warming up. So a file's commands take turns in one process,
// which starts the runners as the real one does. With WHOLE_COMMANDS=1, each gets a process of its own.
import path from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

const LIMIT_MS = 300_000;
/** The others read standard input, or hand their descriptors to a program. */
const FIT = /^(?:check|approve|diff|pin|strength|init|practice)$/;

let line;
afterAll(hangUp);

function hangUp() {
  line?.port.close();
  line = undefined;
}

/** A test waits without its event loop, so a thread does the talking. */
function dial(env) {
  const { port1: port, port2 } = new MessageChannel();
  const answers = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, answers, env }, transferList: [port2] };
  new Worker(path.join(__dirname, "thread.js"), options).unref();
  return { port, answers };
}

export function fitsResident([command]) {
  return FIT.test(command) && !process.env.WHOLE_COMMANDS;
}

export function runResident(words, cwd, env) {
  const { port, answers } = (line ??= dial(env));
  Atomics.store(answers, 0, 0);
  port.postMessage({ words, cwd });
  Atomics.wait(answers, 0, 0, LIMIT_MS);
  const answer = receiveMessageOnPort(port)?.message;
  if (answer) return { ...answer, output: answer.stdout + answer.stderr };
  hangUp();
  throw new Error(`assay ${words.join(" ")} hung, or ended its process`);
}
