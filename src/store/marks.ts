// `approve` cannot run a test file, so a matcher leaves what it knows in a mark beside the received file.
import type { Master } from "../core/verdict";
import { discard, readIfPresent, writeAtomically } from "./files";

/** A mark holds only for as long as the files that it is about do not change. */
export function fingerprintOf(files: readonly string[]): string {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return files
    .map((file) =>
      createHash("sha256")
        .update(readIfPresent(file) ?? "")
        .digest("hex"),
    )
    .join(" ");
}

function setMark(mark: string, about: readonly string[], isSet: boolean): void {
  if (isSet) writeAtomically(mark, fingerprintOf(about));
  else discard(mark);
}

function hasMark(mark: string, about: readonly string[]): boolean {
  const text = readIfPresent(mark)?.toString();
  return text !== undefined && text === fingerprintOf(about);
}

/** The received file differs only because this release prints more. */
export function setUpgradeMark({ approved, received }: Master, isUpgrade: boolean): void {
  setMark(`${received}.upgrade`, [approved, received], isUpgrade);
}

export function hasUpgradeMark({ approved, received }: Master): boolean {
  return hasMark(`${received}.upgrade`, [approved, received]);
}

/** A whole, green run of the test file did not use the approved file. */
export function setUnusedMark({ approved, received }: Master, testFile: string, isUnused: boolean): void {
  setMark(`${received}.unused`, [approved, testFile], isUnused);
}

export function hasUnusedMark({ approved, received }: Master, testFile: string): boolean {
  return hasMark(`${received}.unused`, [approved, testFile]);
}
