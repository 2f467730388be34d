import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fieldOf } from "../../core/errors";
import { namingFile } from "../../store/files";
import { onExit } from "./on-exit";

interface TemporaryFolder {
  readonly path: string;
  /** This also happens when we exit. */
  readonly remove: () => void;
}

const [MAX_TRIES, PAUSE_MS] = [40, 50];

export function temporaryFolder(): TemporaryFolder {
  const folder = fs.realpathSync.native(
    namingFile(os.tmpdir(), () => fs.mkdtempSync(path.join(os.tmpdir(), "assay-"))),
  );
  return { path: folder, remove: onExit(() => removeFolder(folder)) };
}

function removeFolder(folder: string, triesLeft = MAX_TRIES): void {
  const options = { recursive: true, force: true, maxRetries: 5 };
  try {
    fs.rmSync(folder, options);
  } catch (error) {
    if (fieldOf(error, "code") !== "EBUSY") {
      unlock(folder);
      return fs.rmSync(folder, options);
    }
    // Windows holds a killed process's folder for a moment. One that stays held is not worth losing a verdict for.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    if (triesLeft > 1) removeFolder(folder, triesLeft - 1);
    else process.stderr.write(`${folder} is still in use, so it was left behind.\n`);
  }
}

/** A program may leave read-only folders behind. */
function unlock(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
  }
}
