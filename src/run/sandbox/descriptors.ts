// Output that goes straight to descriptor 1 or 2, past `console` and `process.stdout`.
import fs from "node:fs";
import type { Callable } from "../../core/callable";
import { textFromBytes } from "../../core/lossless-text";
import { CAN_APPEND } from "../process/appending";
import type { Patches } from "./patches";
import { hostRealm, nextTurn, realElapsed } from "./realm";

const { ftruncateSync, fstatSync, readSync } = fs;
const DEVICE = /^\/(?:dev\/(?:std(?:out|err)|fd\/[12])|proc\/self\/fd\/[12])$/;
const MAX_WAIT_MS = 1000;

/** In a runner's process both descriptors append to one file, which this reads back. */
export class Descriptors {
  private offset = 0;
  private readonly probe = Buffer.alloc(1);

  constructor(patches: Patches) {
    // Opened by name for writing, the file would be emptied.
    const appending = (
      holder: object,
      name: string,
      withFlag: (options: unknown) => unknown,
      at: number,
    ): void => {
      patches.wrap(holder, name, (original) => (...parameters) => {
        if (typeof parameters[0] !== "string" || !DEVICE.test(parameters[0])) return original(...parameters);
        const isGiven = typeof parameters[at] !== "function";
        return original(
          ...parameters.slice(0, at),
          withFlag(isGiven ? parameters[at] : undefined),
          ...parameters.slice(isGiven ? at + 1 : at),
        );
      });
    };
    const asOptions = (options: unknown): object => ({
      ...(typeof options === "string" ? { encoding: options } : (options as object)),
      flag: "a",
    });
    for (const name of ["open", "openSync"]) appending(fs, name, () => "a", 1);
    for (const name of ["writeFile", "writeFileSync"]) appending(fs, name, asOptions, 2);
  }

  /** What has been written since the last call. */
  take(): string {
    if (readSync(1, this.probe, 0, 1, this.offset) === 0 && this.offset === 0) return "";
    const { size } = fstatSync(1);
    // Another program has opened /dev/stdout and emptied it.
    if (size < this.offset) this.offset = 0;
    const bytes = Buffer.alloc(size - this.offset);
    this.offset += readSync(1, bytes, 0, bytes.length, this.offset);
    return textFromBytes(bytes);
  }

  clear(): void {
    this.take();
    // A handle that does not append would go on writing where it was.
    if (this.offset > 0 && CAN_APPEND) ftruncateSync(1, (this.offset = 0));
  }
}

/** A logger may have handed its last lines to Node, and not waited for them to be written. */
export async function writesFinished(): Promise<void> {
  const isWriting = (): boolean => hostRealm.process.getActiveResourcesInfo().includes("FSReqCallback");
  const deadline = realElapsed() + MAX_WAIT_MS;
  while (isWriting() && realElapsed() < deadline) await nextTurn();
}

/** A test runner's descriptors cannot be read back. This only notices that the code is about to use them. */
export function noticeDirectWrites(patches: Patches, onWrite: () => void): void {
  const watch = (
    holder: object,
    names: readonly string[],
    isDirect: (parameters: unknown[], name: string) => boolean,
  ): void => {
    for (const name of names) {
      const apply = (target: Callable, self: unknown, parameters: unknown[]): unknown => {
        if (isDirect(parameters, name)) onWrite();
        return Reflect.apply(target, self, parameters);
      };
      patches.wrap(holder, name, (original) => new Proxy(original, { apply }));
    }
  };
  const writers = [
    "write",
    "writev",
    "writevSync",
    "writeFile",
    "writeFileSync",
    "appendFile",
    "appendFileSync",
    "open",
    "openSync",
  ];
  watch(fs, writers, ([target]) => target === 1 || target === 2 || DEVICE.test(String(target)));
  watch(
    require("node:child_process") as object,
    ["spawn", "spawnSync", "execSync", "execFileSync", "fork"],
    (parameters, name) => {
      const { stdio = name === "fork" ? "inherit" : "pipe" } = (parameters.find(
        (each) => Object(each) === each && !Array.isArray(each),
      ) ?? {}) as { stdio?: unknown };
      return (Array.isArray(stdio) ? stdio.slice(1, 3) : [stdio]).some(
        (each) => each != null && each !== "pipe" && each !== "ignore",
      );
    },
  );
}
