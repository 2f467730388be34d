import fs from "node:fs";
import type { Master } from "../core/verdict";

/** The received file of a result that a test no longer gives, such as an exit code. */
export const ABSENCE = Buffer.from(
  "assay: this result was not produced. Approving this file deletes the approved one.\n",
);

/** A rename is atomic and needs no free space, so the approved file is wholly old or wholly new. */
export function promote({ received, approved }: Master): void {
  const isAbsence =
    fs.statSync(received).size === ABSENCE.length && fs.readFileSync(received).equals(ABSENCE);
  if (isAbsence) for (const file of [approved, received]) fs.rmSync(file, { force: true });
  else fs.renameSync(received, approved);
}
