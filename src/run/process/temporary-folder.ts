import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { namingFile } from "../../store/files";
import { onExit } from "./on-exit";

interface TemporaryFolder {
  readonly path: string;
  /** This also happens when we exit. */
  readonly remove: () => void;
}

export function temporaryFolder(): TemporaryFolder {
  const folder = fs.realpathSync.native(
    namingFile(os.tmpdir(), () => fs.mkdtempSync(path.join(os.tmpdir(), "assay-"))),
  );
  return { path: folder, remove: onExit(() => removeFolder(folder)) };
}

function removeFolder(folder: string): void {
  const options = { recursive: true, force: true, maxRetries: 5 };
  try {
    fs.rmSync(folder, options);
  } catch {
    unlock(folder);
    fs.rmSync(folder, options);
  }
}

/** A program may leave read-only folders behind. */
function unlock(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
  }
}
