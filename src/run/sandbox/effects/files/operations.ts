// Decides whether the real disk may answer a call of one of Node's file functions, and otherwise has the overlay answer it.
import fs from "node:fs";
import path from "node:path";
import type { Callable } from "../../../../core/callable";
import { fieldOf } from "../../../../core/errors";
import { attempt, isObject } from "../../../../core/print/reflection";
import type { Guard } from "../guard";
import * as contents from "./contents";
import { copyAtOnce, copyLater } from "./copy";
import { asSystemCall } from "./errors";
import * as facts from "./facts";
import * as listings from "./listings";
import * as names from "./names";
import { isForWriting } from "./open-file";
import type { Overlay } from "./overlay";
import { isOutputDevice, optionsIn, pathIn, shown, type Options } from "./parameters";

type Operation = (overlay: Overlay, ...parameters: never[]) => unknown;

const OPERATIONS: Record<string, Operation> = { ...contents, ...names, ...facts, ...listings };

export const OPERATION_NAMES = [...Object.keys(OPERATIONS), "cp"];

const CHANGES =
  /^(?:write|append|f?truncate|[lf]?(?:chmod|chown|utimes)|mk|rm|unlink|rename|copy|cp|(?:sym)?link)/;
const TWO_PATHS = /^(?:rename|copyFile|cp|(?:sym)?link)$/;
// prettier-ignore
const SYSTEM_CALLS: Partial<Record<string, string>> = {
  readdir: "scandir", copyFile: "copyfile", rm: "lstat", utimes: "utime", lutimes: "lutime", futimes: "futime",
  readv: "read", writev: "write", readFile: "read", writeFile: "write", appendFile: "write",
};
/** Nothing can lie inside a file, and no process has this many descriptors. */
const NOWHERE = { path: path.join(process.execPath, "nowhere"), descriptor: 2 ** 31 - 1 };
const MAX_HELD_BYTES = 64 * 2 ** 20;

/** Node's own descriptors that the code may use. Any other, such as our channel to the command, is none of its business. */
const realDescriptors = new Set<unknown>([0, 1, 2]);

/** One call, in the arguments of its synchronous form. */
export class FileCall {
  readonly isChange: boolean;
  /** Its first arguments as text or descriptors. One that is neither is left for Node to refuse. */
  readonly files: (string | number | undefined)[];

  constructor(
    readonly name: string,
    private readonly parameters: readonly unknown[],
    private readonly overlay: Overlay,
    /** Node's own synchronous form. */
    private readonly real: Callable,
  ) {
    const flags =
      name === "readFile" ? optionsIn(parameters[1] as Options).flag : name === "open" && parameters[1];
    this.isChange = CHANGES.test(name) || isForWriting(flags);
    this.files = Array.from({ length: TWO_PATHS.test(name) ? 2 : 1 }, (_, index) => {
      const file = parameters[index];
      return typeof file === "number" ? file : pathIn(file);
    });
  }

  /** It goes to the code's own output, or to a descriptor that Node opened, which can only be that or for reading. */
  get isPassedOn(): boolean {
    const [file] = this.files;
    return isOutputDevice(file)
      ? /^(?:open|writeFile|appendFile)$/.test(this.name)
      : realDescriptors.has(file);
  }

  /** Its arguments for the text. A descriptor stands as its file's name. */
  get shownParameters(): unknown[] {
    const [file, data] = this.parameters;
    if (typeof file !== "number") return this.parameters.map(shown);
    return [this.overlay.descriptors.get(file)?.name ?? file, shown(data)];
  }

  /** Node itself judges the arguments, in a call that cannot succeed. */
  requireValid(): void {
    if (this.name === "exists" || this.isPassedOn) return;
    const harmless = this.parameters.map((given, index) => {
      const file = this.files[index];
      if (typeof file === "number") return Number.isInteger(file) && file >= 0 ? NOWHERE.descriptor : file;
      if (file !== undefined) return file.includes("\0") ? given : NOWHERE.path;
      return isObject(given) && typeof given.filter === "function" && this.name === "cp"
        ? { ...given, filter: undefined }
        : given;
    });
    try {
      this.real(...harmless);
    } catch (error) {
      if (/^ERR_(?!ACCESS_DENIED|FS_)/.test(fieldOf(error, "code") ?? "")) throw error;
    }
  }

  perform(guard: Guard, mayWait: boolean): unknown {
    const { name, files, overlay } = this;
    const lifted = guard.lifted.bind(guard);
    if (this.isPassedOn || lifted(() => this.mayReadDisk())) return lifted(() => this.passOn());
    if (!mayWait) lifted(() => this.requireValid());
    overlay.isChanged ||= this.isChange;
    const given = [...files, ...this.parameters.slice(files.length)] as [never, never];
    const paths = files.filter((file) => typeof file === "string");
    const inOverlay = <Result>(step: () => Result): Result =>
      lifted(() => asSystemCall(SYSTEM_CALLS[name] ?? name, paths, step));
    if (name === "cp") return (mayWait ? copyLater : copyAtOnce)(overlay, inOverlay, ...given);
    return inOverlay(() => OPERATIONS[name]?.(overlay, ...given));
  }

  private passOn(): unknown {
    const {
      name,
      files: [file],
    } = this;
    const leavesItAlone = /^f(?!stat)|^truncate/.test(name) || (name === "close" && Number(file) <= 2);
    if (leavesItAlone) return undefined;
    const result = this.real(...this.parameters);
    if (name === "open") realDescriptors.add(result);
    if (name === "close") realDescriptors.delete(file);
    return result;
  }

  private mayReadDisk(): boolean {
    const { name, overlay } = this;
    const [file] = this.files;
    if (this.isChange || typeof file === "number" || /dir$/.test(name)) return false;
    if (file === undefined) return true;
    if (name !== "open" && name !== "readFile") return !overlay.isChanged;
    if (name === "readFile" && !overlay.isChanged) {
      const real = attempt(() => fs.realpathSync.native(file));
      return typeof real !== "string" || overlay.view.masked(real) === undefined;
    }
    // What is opened now may be written later, so only what memory cannot hold is left to Node.
    const entry = overlay.peek(file);
    const isInPlace = entry?.isWritten === false && entry.origin?.path === overlay.find(file).path;
    return isInPlace && (entry.kind === "device" || entry.stats().size > MAX_HELD_BYTES);
  }
}
