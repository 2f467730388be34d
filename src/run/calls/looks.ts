// How a transcript shows values. Users' approved files hold this text.
import { Describer } from "../../core/print/describe";
import { compactly } from "../../core/print/printed";
import { attempt, isObject, spyNameOf } from "../../core/print/reflection";
import { sketch } from "../../core/print/sketch";
import type { Recording } from "../sandbox/recording";
import type { LoadedCode } from "./loaded-code";

const MAX_ITEMS = 100_000;

export interface LookOptions {
  readonly recording: Recording;
  readonly code: LoadedCode;
  readonly keepsKeyOrder: boolean;
  readonly renamedClasses?: readonly string[];
  /** A lean run sketches plain data. It may also pass over every other value, unseen. */
  readonly sketches?: "data" | "only data";
}

export class Looks {
  /** The objects that a reader already knows, by their variables. */
  readonly names = new Map<unknown, string>();
  /** Callbacks that no variable holds are named when they are first called. */
  private readonly callbacks = new Map<object, string>();

  constructor(
    private readonly options: LookOptions,
    private readonly main: { readonly value: () => unknown; readonly name: string },
    private readonly onMasked: (className: string) => void,
  ) {}

  /** A step's result. A promise or a stream in it is read, which takes `waiting`. */
  ofResult(value: unknown, waiting: (reading: Promise<void>) => Promise<unknown>): string | Promise<string> {
    const quick = this.sketchOf(value);
    if (quick !== undefined) return quick;
    const describer = this.describer();
    const printed = this.options.recording.silently(() => describer.describe(value));
    return describer.mustWait
      ? waiting(describer.readContents()).then(() => compactly(printed))
      : compactly(printed);
  }

  ofThrown(error: unknown): string {
    if (this.options.sketches === "only data") return "an error";
    return compactly(this.options.recording.silently(() => this.describer().describeThrown(error)));
  }

  /** A parameter of a callback, a spy or an effect. */
  ofParameter(value: unknown): string {
    return this.gently(value, undefined);
  }

  /** What an object holds at the moment, even if it has a name. */
  ofState(object: object): string {
    return this.gently(object, object);
  }

  nameOfCallback(callback: object): string {
    const count = this.callbacks.size + 1;
    if (!this.names.has(callback) && !this.callbacks.has(callback))
      this.callbacks.set(callback, count === 1 ? "callback" : `callback${count}`);
    return this.names.get(callback) ?? (this.callbacks.get(callback) as string);
  }

  /** A look that changes nothing, as reading an iterator or a stream would. */
  private gently(value: unknown, unnamed: unknown): string {
    return (
      this.sketchOf(value, unnamed) ??
      compactly(this.options.recording.silently(() => this.describer(unnamed, true).describe(value)))
    );
  }

  private sketchOf(value: unknown, unnamed?: unknown): string | undefined {
    const { sketches, recording, keepsKeyOrder } = this.options;
    if (sketches === undefined) return undefined;
    if (!isObject(value)) return sketch(value, this.options);
    const isSpecial = (part: object): boolean =>
      part !== unnamed && (this.names.has(part) || part === this.main.value());
    const text = recording.silently(() => attempt(() => sketch(value, { keepsKeyOrder, isSpecial })));
    return typeof text === "string" ? text : sketches === "only data" ? "an object" : undefined;
  }

  private describer(unnamed?: unknown, isGentle = false): Describer {
    const { code, keepsKeyOrder, renamedClasses } = this.options;
    let itself = unnamed;
    return new Describer({
      keepsKeyOrder,
      maxItems: MAX_ITEMS,
      labelOf: (className) => {
        if (!renamedClasses?.includes(className)) return className;
        this.onMasked(className);
        return "[Renamed]";
      },
      isPrivate: (key, owner) => code.isPrivate(key, owner),
      messageOf: (error) => (code.isFromEngine(error) ? undefined : error.message),
      nameOf: (value) => {
        if (value === itself && !isIterator(value)) return (itself = undefined);
        const name = this.names.get(value) ?? (value === this.main.value() ? this.main.name : undefined);
        if (name !== undefined) return name;
        // Being called must not look like a change to the object that holds it.
        if (unnamed === undefined && this.callbacks.has(value)) return this.callbacks.get(value);
        if (value === globalThis) return "globalThis";
        // A function's own name may be a local's.
        if (typeof value === "function") return spyNameOf(value) ? undefined : "[Function]";
        return isGentle && isIterator(value) ? "[Iterator]" : undefined;
      },
    });
  }
}

function isIterator(value: object): boolean {
  return (
    typeof value !== "function" &&
    typeof attempt(() => Reflect.get(value, "next")) === "function" &&
    Symbol.iterator in value
  );
}
