import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { discard, namingFile } from "../../store/files";
import { CAN_APPEND } from "./appending";

const TAIL_BYTES = 16 * 1024;

/** The file behind a runner's stdout and stderr. Unlike a pipe, it keeps the order of writes, and never blocks one. */
export class OutputFile {
  readonly descriptor: number;
  private isOpen = true;

  constructor() {
    const file = path.join(os.tmpdir(), `assay-${process.pid}-${process.hrtime.bigint()}`);
    this.descriptor = namingFile(file, () => fs.openSync(file, CAN_APPEND ? "ax+" : "wx+", 0o600));
    // It lasts for as long as it is open, so not even a kill leaves it behind.
    discard(file);
  }

  get size(): number {
    return this.isOpen ? fs.fstatSync(this.descriptor).size : 0;
  }

  tail(): string {
    const bytes = Buffer.alloc(Math.min(this.size, TAIL_BYTES));
    if (bytes.length > 0) fs.readSync(this.descriptor, bytes, 0, bytes.length, this.size - bytes.length);
    return bytes.toString();
  }

  close(): void {
    if (this.isOpen) fs.closeSync(this.descriptor);
    this.isOpen = false;
  }
}
