// An inline match leaves a received file like any other. A mark beside that says where in the test file its text belongs.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../core/errors";
import { textFromBytes, textToBytes } from "../core/lossless-text";
import type { Master } from "../core/verdict";
import { discard, readIfPresent, writeAtomically } from "./files";
import { fingerprintOf } from "./marks";

const ENDING = ".inline";

export interface InlineMark {
  /** In the same folder. */
  readonly testFile: string;
  readonly fingerprint: string;
  /** Which of the file's inline matches it is. */
  readonly call: number;
  readonly approved?: string;
}

export function setInlineMark({ received }: Master, mark: InlineMark | undefined): void {
  if (mark) writeAtomically(received + ENDING, JSON.stringify(mark));
  else discard(received + ENDING);
}

export function inlineMarkOf({ received }: Pick<Master, "received">): InlineMark | undefined {
  const bytes = readIfPresent(received + ENDING);
  return bytes && (JSON.parse(String(bytes)) as InlineMark);
}

/** Writes a text into its test. The marks of that file's other matches stay good. */
export function writeInline(master: Master, mark: InlineMark, contents: Buffer): void {
  const { inlineCallsIn, withInlineText } =
    require("../core/inline-literal") as typeof import("../core/inline-literal");
  const folder = path.dirname(master.received);
  const file = path.join(folder, path.basename(mark.testFile));
  const source = textFromBytes(readIfPresent(file) ?? Buffer.alloc(0));
  const call =
    fingerprintOf([file]) === mark.fingerprint ? inlineCallsIn(file, source)[mark.call] : undefined;
  if (call === undefined) {
    for (const each of [master.received, master.received + ENDING]) discard(each);
    throw new UserError(
      `${file} has changed since its tests ran, so nothing was written to it. Run them again.`,
    );
  }
  const [text, { mode }] = [textFromBytes(contents), fs.statSync(file)];
  writeAtomically(file, textToBytes(withInlineText(source, call, text)));
  fs.chmodSync(file, mode);
  const fingerprint = fingerprintOf([file]);
  for (const name of fs
    .readdirSync(folder)
    .filter((each) => each.includes(".received.") && each.endsWith(ENDING))) {
    const other = { ...master, received: path.join(folder, name.slice(0, -ENDING.length)) };
    const own = inlineMarkOf(other);
    if (own?.fingerprint === mark.fingerprint && own.testFile === mark.testFile)
      setInlineMark(other, { ...own, fingerprint, approved: own.call === mark.call ? text : own.approved });
  }
}
