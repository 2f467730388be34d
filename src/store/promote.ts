import fs from "node:fs";
import { fieldOf, UserError } from "../core/errors";
import type { Master } from "../core/verdict";
import { linkTargetOf, namingFile, writeAtomically } from "./files";
import { inlineMarkOf, setInlineMark, writeInline } from "./inline";
import { setUpgradeMark } from "./marks";

/** The received file of a result that a test no longer gives, such as an exit code. */
export const ABSENCE = Buffer.from(
  "assay: this result was not produced. Approving this file deletes the approved one.\n",
);

/** A rename is atomic and needs no free space, so the approved file is wholly old or wholly new. */
export function promote(master: Master): void {
  const { received, approved } = master;
  requireSeparate(master);
  const mark = inlineMarkOf(master);
  if (mark && fs.existsSync(received)) {
    writeInline(master, mark, fs.readFileSync(received));
    setInlineMark(master, undefined);
    return fs.rmSync(received);
  }
  try {
    namingFile(approved, () => {
      const isAbsence =
        fs.statSync(received).size === ABSENCE.length && fs.readFileSync(received).equals(ABSENCE);
      const isLink = linkTargetOf(approved) !== approved;
      if (!isAbsence && !isLink) return fs.renameSync(received, approved);
      if (isAbsence) fs.rmSync(approved, { force: true });
      else writeAtomically(approved, fs.readFileSync(received));
      fs.rmSync(received, { force: true });
    });
  } catch (error) {
    if (fieldOf(error, "code") !== "ENOENT" || fs.existsSync(received)) throw error;
    throw new UserError(
      `${received} is gone: another run has approved it or checked it again. To see what is left: assay check`,
    );
  }
  setUpgradeMark(master, false);
}

/** A master that is a link to its own received file would match any output. */
export function requireSeparate({ approved, received }: Master): void {
  const target = linkTargetOf(approved);
  if (target !== approved && /\.received\.[^./\\]+$/.test(target))
    throw new UserError(
      `${approved} is a link to a received file, so it would match any output. Replace it with a real file.`,
    );
  if (linkTargetOf(received) !== received)
    throw new UserError(`${received} is a link, and a received file must not be. Delete it.`);
}
