// The functions that list a folder. Each is Node's own of that name, done on an overlay.
import fs from "node:fs";
import path from "node:path";
import type { Entry } from "./entry";
import { refuse } from "./errors";
import type { Overlay } from "./overlay";
import { encoded, optionsIn, type Options } from "./parameters";

/** Node's numbers for the kinds of entry. */
const TYPES = { file: 1, folder: 2, link: 3, device: 6 };
const Dirent = fs.Dirent as unknown as new (name: string | Buffer, type: number, folder: string) => fs.Dirent;

type Done = (error: null, entry?: fs.Dirent | null) => void;

export function readdir(overlay: Overlay, top: string, given?: Options): (string | Buffer | fs.Dirent)[] {
  const { encoding, recursive, withFileTypes } = optionsIn(given);
  const { entry } = overlay.find(top);
  if (entry.kind !== "folder") refuse("ENOTDIR");
  const listed: (string | Buffer | fs.Dirent)[] = [];
  const folders = [{ folder: top, entry }];
  for (const { folder, entry } of folders) {
    for (const name of entry.names()) {
      const [file, child] = [path.join(folder, name), entry.child(name) as Entry];
      listed.push(
        withFileTypes
          ? new Dirent(encoded(name, encoding), TYPES[child.kind], folder)
          : encoded(recursive ? path.relative(top, file) : name, encoding),
      );
      // Node goes through a link to a folder only when it lists plain names.
      const inner = recursive && child.kind === "link" && !withFileTypes ? overlay.peek(file) : child;
      if (recursive && inner?.kind === "folder") folders.push({ folder: file, entry: inner });
    }
  }
  return listed;
}

export function opendir(overlay: Overlay, folder: string, given?: Options): Dir {
  return new Dir(
    folder,
    readdir(overlay, folder, { ...optionsIn(given), withFileTypes: true }) as fs.Dirent[],
  );
}

class Dir {
  readonly #entries: fs.Dirent[];

  constructor(
    readonly path: string,
    entries: fs.Dirent[],
  ) {
    this.#entries = entries;
  }

  readSync(): fs.Dirent | null {
    return this.#entries.shift() ?? null;
  }

  read(done?: Done): Promise<fs.Dirent | null> | undefined {
    return done ? void process.nextTick(done, null, this.readSync()) : Promise.resolve(this.readSync());
  }

  closeSync(): void {
    this.#entries.length = 0;
  }

  close(done?: Done): Promise<void> | void {
    this.closeSync();
    return done ? process.nextTick(done, null) : Promise.resolve();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<fs.Dirent> {
    for (let entry = await this.read(); entry; entry = await this.read()) yield entry;
  }
}
