// The entry point of a runner's process.
import "./wake-compiler";
import { messageOf } from "../../core/errors";
import { trustDeferredCertificates } from "./extra-certificates";
import type { Reply, Request } from "./runner-process";
import { RunnerService } from "./runner-service";
import type { Tree } from "../versions/tree";

const HEARTBEAT_MS = 100;

const send = process.send?.bind(process) as (reply: Reply) => void;
const exit = process.exit.bind(process);
// Code that finds `process.send` takes itself for somebody's worker.
delete process.send;
trustDeferredCertificates();
const tree = JSON.parse(process.argv.splice(2).join()) as Tree;

let lastBeat = 0;
const service = new RunnerService(() => {
  if (performance.now() - lastBeat < HEARTBEAT_MS) return;
  lastBeat = performance.now();
  send({ kind: "heartbeat" });
}, tree);

async function answer({ method, parameters }: Request): Promise<void> {
  lastBeat = performance.now();
  try {
    send({ kind: "answer", value: await Reflect.apply(Reflect.get(service, method), service, parameters) });
  } catch (error) {
    send({ kind: "failure", message: messageOf(error) });
  }
}

process.on("message", (request: Request) => void answer(request));
process.on("disconnect", () => exit());
// An error from an input that has already ended belongs to no case.
process.on("uncaughtException", () => undefined);
