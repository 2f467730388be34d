import { EventEmitter } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import type { Callable } from "../../../../core/callable";

/** Each of these methods is one of Node's functions, with the descriptor before its own arguments. */
// prettier-ignore
const METHODS = {
  chmod: "fchmod", chown: "fchown", datasync: "fdatasync", sync: "fsync", stat: "fstat", truncate: "ftruncate",
  utimes: "futimes", read: "read", readv: "readv", write: "write", writev: "writev", readFile: "readFile",
};

/** What `fs.promises.open` gives. Node's own would go past the guards, straight to the system. */
export class FileHandle extends EventEmitter {
  #descriptor: number;

  constructor(descriptor: number) {
    super();
    this.#descriptor = descriptor;
    for (const [method, name] of Object.entries(METHODS)) {
      const value = (...given: unknown[]): unknown =>
        this.fd < 0
          ? Promise.reject(Object.assign(new Error("file closed"), { code: "EBADF", syscall: name }))
          : (promisify(Reflect.get(fs, name) as () => void) as Callable)(this.fd, ...given);
      Object.defineProperty(this, method, { value, writable: true, configurable: true });
    }
  }

  get fd(): number {
    return this.#descriptor;
  }

  writeFile(...given: unknown[]): unknown {
    return (fs.promises.writeFile as Callable)(this, ...given);
  }

  appendFile(...given: unknown[]): unknown {
    return this.writeFile(...given);
  }

  createReadStream(options?: object): fs.ReadStream {
    return fs.createReadStream("", this.#forStream(options));
  }

  createWriteStream(options?: object): fs.WriteStream {
    return fs.createWriteStream("", this.#forStream(options));
  }

  readLines(options?: object): readline.Interface {
    return readline.createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream(): unknown {
    return Readable.toWeb(this.createReadStream({ autoClose: false }));
  }

  async close(): Promise<void> {
    const descriptor = this.#descriptor;
    if (descriptor < 0) return;
    this.#descriptor = -1;
    this.emit("close");
    await promisify(fs.close)(descriptor);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** A stream that closes must close the handle. */
  #forStream(options?: object): object {
    const close = (_: number, done: () => void): void => void this.close().then(done, done);
    return { ...options, fd: this.fd, fs: { ...fs, close } };
  }
}
