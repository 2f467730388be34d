import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { watch, type FSWatcher } from "chokidar";

export interface FileChange {
  readonly file: string;
  /** It came or went, as against being edited. */
  readonly isStructural: boolean;
}

const SKIPPED_FOLDER = /(^|[\\/])(node_modules|__pycache__|\.[^\\/.][^\\/]*)([\\/]|$)/;

/**
 * Reports each real change under a folder once. Chokidar drops a save that closely follows
 * another, so its raw events are used too, and a file's own state decides whether it changed.
 */
export class FileWatcher {
  private readonly states = new Map<string, string>();
  private readonly followed = new Map<string, fs.FSWatcher>();
  private readonly watcher: FSWatcher;
  private isReady = false;

  constructor(
    root: string,
    private readonly onChange: (change: FileChange) => void,
  ) {
    const ignored = (file: string): boolean => SKIPPED_FOLDER.test(path.relative(root, file));
    this.watcher = watch(root, {
      ignored,
      followSymlinks: false,
      atomic: false,
      ignorePermissionErrors: true,
    });
    this.watcher.on("all", (_event, file) => this.look(file));
    this.watcher.on("raw", (_event, name, details) => {
      const { watchedPath = "" } = Object(details) as { watchedPath?: string };
      const file = this.states.get(watchedPath) ? watchedPath : path.resolve(watchedPath, name ?? "");
      if (!ignored(file)) this.look(file);
    });
  }

  /** Settles when watching has begun, and rejects if it cannot. */
  async ready(): Promise<void> {
    await once(this.watcher, "ready");
    this.isReady = true;
    // A file that vanishes as it is being added is no reason to stop.
    this.watcher.on("error", () => undefined);
  }

  /** Watches these too, though they lie outside the folder or in node_modules. They were read after `sinceMs`. */
  follow(files: readonly string[], sinceMs: number): void {
    for (const file of files.filter((each) => !this.states.has(each) && stateOf(each) !== "")) {
      const folder = path.dirname(file);
      const look = (_event: string, name: string | null): void => {
        if (this.states.has(path.join(folder, name ?? ""))) this.look(path.join(folder, name ?? ""));
      };
      // Unlike chokidar's `add`, this is watching by the time that it returns.
      if (!this.followed.has(folder))
        this.followed.set(
          folder,
          fs.watch(folder, look).on("error", () => undefined),
        );
      this.states.set(file, stateOf(file));
      if (fs.statSync(file).ctimeMs >= sinceMs) this.onChange({ file, isStructural: false });
    }
  }

  close(): Promise<void> {
    for (const watcher of this.followed.values()) watcher.close();
    return this.watcher.close();
  }

  private look(file: string): void {
    const [was, is] = [this.states.get(file), stateOf(file)];
    if ((was ?? "") === is) return;
    this.states.set(file, is);
    if (this.isReady) this.onChange({ file, isStructural: !was || !is });
  }
}

/** Empty for what is not a file. */
function stateOf(file: string): string {
  try {
    const stats = fs.statSync(file, { bigint: true });
    return stats.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeNs} ${stats.mtimeNs}` : "";
  } catch {
    return "";
  }
}
