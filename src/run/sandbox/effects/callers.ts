// Who called a guarded function.
import path from "node:path";
import { isInside, OWN_CODE } from "../../../core/paths";

/** These only pass a call on, for whoever made it. */
const GO_BETWEENS = [
  "sandbox",
  "secrets/watch-reads.js",
  "calls/interpreter.js",
  "edges/program/index.js",
].map((name) => path.join(OWN_CODE, "run", name));

/** The files on the stack, from the innermost, except for Node's and ours. */
export function callersFiles(): string[] {
  return filesOnStack().filter((file) => path.isAbsolute(file) && !isInside(file, OWN_CODE));
}

/** Whether we or Node's module loader made the call, and not the code under test. */
export function isOwnCall(): boolean {
  const caller = filesOnStack().find((file) => !GO_BETWEENS.some((each) => isInside(file, each))) ?? "";
  return caller.startsWith("node:internal/modules") || isInside(caller, OWN_CODE);
}

function filesOnStack(): string[] {
  const { stackTraceLimit, prepareStackTrace } = Error as {
    stackTraceLimit: number;
    prepareStackTrace: unknown;
  };
  Object.assign(Error, {
    stackTraceLimit: 30,
    prepareStackTrace: (_: Error, frames: NodeJS.CallSite[]) =>
      frames.flatMap((frame) => frame.getFileName() ?? []).join("\0"),
  });
  const { stack } = new Error();
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return (stack ?? "").split("\0");
}
