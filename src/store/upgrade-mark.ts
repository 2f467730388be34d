// `approve --upgrade` cannot run a test file again, so a matcher leaves a mark beside the received file.
import type { Master } from "../core/verdict";
import { discard, readIfPresent, writeAtomically } from "./files";

function markOf({ received }: Master): string {
  return `${received}.upgrade`;
}

/** The mark holds only for as long as neither file changes. */
function fingerprintOf({ approved, received }: Master): string {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return [approved, received]
    .map((file) =>
      createHash("sha256")
        .update(readIfPresent(file) ?? "")
        .digest("hex"),
    )
    .join(" ");
}

export function setUpgradeMark(master: Master, isUpgrade: boolean): void {
  if (isUpgrade) writeAtomically(markOf(master), fingerprintOf(master));
  else discard(markOf(master));
}

export function hasUpgradeMark(master: Master): boolean {
  const mark = readIfPresent(markOf(master));
  return mark !== undefined && mark.toString() === fingerprintOf(master);
}
