// The entry point of a runner's process.
import fs from "node:fs";
import { messageOf } from "../../core/errors";
import type { Release } from "../../core/releases";
import type { ProcessKind } from "../sandbox/process-kind";
import type { Tree } from "../versions/tree";
import { trustDeferredCertificates } from "./extra-certificates";
import type { RunnerMessage, Request } from "./runner-process";
import { RunnerService } from "./runner-service";
import { forgetStartingVariables } from "./walls";

const HEARTBEAT_MS = 100;

// These are kept from before any user code could replace them.
const send = process.send?.bind(process) as ((message: RunnerMessage) => void) | undefined;
const exit = process.exit.bind(process);
const { writeSync } = fs;
const now = performance.now.bind(performance);
// Code that finds `process.send` takes itself for somebody's worker.
delete process.send;
trustDeferredCertificates();
const [kind, tree = "", fileToOpen, release] = process.argv.splice(2);
if (kind === "clean") forgetStartingVariables();

let lastBeat = 0;
const service = new RunnerService(
  () => {
    if (now() - lastBeat < HEARTBEAT_MS) return;
    lastBeat = now();
    send?.({ kind: "heartbeat" });
  },
  JSON.parse(tree) as Tree,
  kind as ProcessKind,
);

async function answer({ method, parameters }: Request): Promise<void> {
  lastBeat = now();
  try {
    const value: unknown = await Reflect.apply(Reflect.get(service, method), service, parameters);
    send?.({ kind: "answer", value, ...service.news() });
  } catch (error) {
    send?.({ kind: "failure", message: messageOf(error) });
  }
}

/** A caller that cannot wait for messages gets the answer on a descriptor of its own. */
async function openAndExit(file: string): Promise<void> {
  const bytes = Buffer.from(
    JSON.stringify(await service.open(file, undefined, release as Release | undefined)),
  );
  for (let written = 0; written < bytes.length;) written += writeSync(3, bytes, written);
  exit();
}

process.on("message", (request: Request) => void answer(request));
process.on("disconnect", () => exit());
// An error from an input that has already ended belongs to no case.
process.on("uncaughtException", () => undefined);
if (fileToOpen !== undefined) void openAndExit(fileToOpen);
