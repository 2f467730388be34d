import { Console } from "node:console";
import fs from "node:fs";
import { textFromBytes, textFromString } from "../../core/lossless-text";
import type { Realm } from "./realm";
import type { Patches } from "./patches";

// prettier-ignore
const CONSOLE_METHODS = [
  "log", "info", "warn", "error", "debug", "dir", "dirxml", "table", "trace", "assert",
  "count", "countReset", "group", "groupCollapsed", "groupEnd", "time", "timeEnd", "timeLog",
] as const;

/**
 * Sends what a realm prints to `print`. Returns a function that forgets the console's groups and
 * counts, which would otherwise carry over to the next input.
 */
export function captureOutput(
  realm: Realm,
  patches: Patches,
  print: (text: string, stream: "stdout" | "stderr") => void,
): () => void {
  const writerFor =
    (stream: "stdout" | "stderr") =>
    (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      print(textOf(chunk, rest[0]), stream);
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback);
      return true;
    };
  const streams = { stdout: { write: writerFor("stdout") }, stderr: { write: writerFor("stderr") } };
  for (const name of ["stdout", "stderr"] as const)
    patches.add(realm.process[name], { ...streams[name], isTTY: undefined, columns: undefined });

  const { writeSync } = fs;
  patches.add(fs, {
    writeSync: (descriptor: number, chunk: string | Uint8Array, ...rest: unknown[]): unknown => {
      if (descriptor !== 1 && descriptor !== 2)
        return Reflect.apply(writeSync, fs, [descriptor, chunk, ...rest]);
      const [offset = 0, length = Infinity] = rest.filter((argument) => typeof argument === "number");
      const written = typeof chunk === "string" ? chunk : chunk.subarray(offset, offset + length);
      streams[descriptor === 1 ? "stdout" : "stderr"].write(written);
      return Buffer.byteLength(written);
    },
  });

  let console: Console | undefined;
  const writable = streams as unknown as Record<keyof typeof streams, NodeJS.WritableStream>;
  for (const method of CONSOLE_METHODS) {
    patches.add(realm.console, {
      [method]: (...values: unknown[]): void => {
        console ??= new Console({ ...writable, colorMode: false, ignoreErrors: false });
        Reflect.apply(Reflect.get(console, method) as () => void, console, values);
      },
    });
  }
  return () => (console = undefined);
}

function textOf(chunk: string | Uint8Array, encoding: unknown): string {
  if (typeof chunk !== "string") return textFromBytes(chunk);
  const isOtherEncoding = typeof encoding === "string" && !/^utf-?8$/i.test(encoding);
  return isOtherEncoding
    ? textFromBytes(Buffer.from(chunk, encoding as BufferEncoding))
    : textFromString(chunk);
}
