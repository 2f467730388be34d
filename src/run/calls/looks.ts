// How a transcript shows values. Users' approved files hold this text.
import { messageOf } from "../../core/errors";
import { crash } from "../../core/outputs";
import type { Asking, ScriptFields } from "../../core/plan";
import { Describer } from "../../core/print/describe";
import { compactly, type Printed } from "../../core/print/printed";
import { printedBy, type Printer } from "../../core/print/printers";
import { attempt, classNameOf, isObject, spyNameOf, type Key } from "../../core/print/reflection";
import { sketch } from "../../core/print/sketch";
import type { Rules } from "../../core/releases";
import type { Printout } from "../sandbox/printout";
import type { Interpreter } from "./interpreter";
import type { LoadedCode } from "./loaded-code";
import { isMachinery, isPackaged } from "./machinery";
import { Questions } from "./questions";

const MAX_ITEMS = 100_000;
const MAX_ASKING_DEPTH = 3;

export interface LookOptions {
  readonly code: LoadedCode;
  readonly rules: Rules;
  readonly fields: ScriptFields;
  readonly keepsKeyOrder: boolean;
  readonly printers?: readonly Printer[];
  readonly renamedClasses?: Readonly<Record<string, string>>;
  readonly asking?: Asking;
}

/** A lean run sketches plain data. It may also pass over every other value, unseen. */
export type Sketching = "data" | "only data";

interface Listeners {
  onMasked(className: string): void;
  onDataClass(className: string): void;
  /** The code has passed on an error that the engine threw. */
  onEngineError(error: Error): void;
}

/** A result is read to its end, and a state is only looked at. What is handed over shows all its fields. */
type Occasion = "result" | "state" | "handed over";

export class Looks {
  /** The objects that a reader already knows, by their variables. */
  readonly names = new Map<unknown, string>();
  readonly questions: Questions;
  /** Callbacks that no variable holds are named when they are first called. */
  private readonly callbacks = new Map<object, string>();
  private askingDepth = 0;

  constructor(
    private readonly options: LookOptions,
    private readonly printout: Printout,
    private readonly interpreter: () => Interpreter,
    private readonly sketches?: Sketching,
    private readonly listeners?: Listeners,
  ) {
    this.questions = new Questions(options.code, options.fields.data ?? [], options.asking);
  }

  /** What `callee` gave. A promise or a stream in it is read, which takes `waiting`. */
  ofResult(
    value: unknown,
    callee: string,
    waiting: (reading: Promise<void>) => Promise<unknown>,
  ): string | Promise<string> {
    const quick =
      this.sketchOf(value, "result") ??
      (typeof value === "number" ? this.memberOf(callee, value) : undefined);
    if (quick !== undefined) return quick;
    const describer = this.describer("result");
    const printed = this.printout.silently(() => describer.describe(value));
    return describer.mustWait
      ? waiting(describer.readContents()).then(() => compactly(printed))
      : compactly(printed);
  }

  ofThrown(error: unknown): string {
    if (this.sketches === "only data") return "an error";
    return compactly(this.printout.silently(() => this.describer("result").describeThrown(error)));
  }

  /** A parameter of a callback, a spy or an effect. */
  ofParameter(value: unknown): string {
    return this.gently(value, "handed over");
  }

  /** What an object holds at the moment, even if it has a name. */
  ofState(object: object): string {
    return this.gently(object, "state", object);
  }

  /** Whether it is shown only by the questions that a script puts to it. */
  isAsked(object: object): boolean {
    return this.options.rules.asksObjects && this.questions.hasBehaviour(object);
  }

  nameOfCallback(callback: object): string {
    const count = this.callbacks.size + 1;
    if (!this.names.has(callback) && !this.callbacks.has(callback))
      this.callbacks.set(callback, count === 1 ? "callback" : `callback${count}`);
    return this.names.get(callback) ?? (this.callbacks.get(callback) as string);
  }

  /** A look that changes nothing, as reading an iterator or a stream would. */
  private gently(value: unknown, occasion: Occasion, unnamed?: unknown): string {
    return (
      this.sketchOf(value, occasion, unnamed) ??
      compactly(this.printout.silently(() => this.describer(occasion, unnamed).describe(value)))
    );
  }

  private sketchOf(value: unknown, occasion: Occasion, unnamed?: unknown): string | undefined {
    const { sketches, questions, options } = this;
    if (sketches === undefined) return undefined;
    if (!isObject(value)) return sketch(value, options);
    const inPlaceOf = (part: object, depth: number): string | undefined => {
      const name = part === unnamed && depth === 0 ? undefined : this.nameOf(part, unnamed);
      if (name !== undefined || !options.rules.asksObjects || Array.isArray(part)) return name;
      const isAsked = occasion !== "handed over" && questions.hasBehaviour(part);
      if (isAsked && sketches === "only data") return "an object";
      if (!isAsked && !questions.isDataInstance(part)) return undefined;
      const fields = isAsked
        ? this.withAnswers(
            part,
            (answers) =>
              sketch(answers, sketching, depth + 1) ?? compactly(this.describer("state").describe(answers)),
          )
        : sketch({ ...part }, sketching, depth + 1);
      return fields && this.labelOf(part, isAsked) + fields;
    };
    const sketching = { keepsKeyOrder: options.keepsKeyOrder, inPlaceOf };
    const text = this.printout.silently(() => attempt(() => sketch(value, sketching)));
    return typeof text === "string" ? text : sketches === "only data" ? "an object" : undefined;
  }

  private describer(occasion: Occasion, unnamed?: unknown): Describer {
    const { code, keepsKeyOrder, rules } = this.options;
    const { questions, listeners } = this;
    let itself = unnamed;
    const describer: Describer = new Describer({
      keepsKeyOrder,
      printedAs: this.options.printers && ((value) => this.printedAs(value)),
      maxItems: MAX_ITEMS,
      showsLines: rules.asksObjects,
      labelOf: (className) => this.unlessRenamed(className),
      isPrivate: (key, owner) => this.isLeftOut(key, owner, occasion),
      nameOfNumber: (key, value) => this.memberOf(key, value),
      messageOf: (error) => (code.isFromEngine(error) ? listeners?.onEngineError(error) : error.message),
      nameOf: (value): Printed | undefined => {
        const isItself = value === itself && !isIterator(value);
        if (isItself) itself = undefined;
        const name = isItself ? undefined : this.nameOf(value, unnamed);
        if (name !== undefined) return name;
        if (occasion !== "result" && isIterator(value)) return "[Iterator]";
        if (rules.asksObjects && questions.isDataInstance(value)) listeners?.onDataClass(classNameOf(value));
        if (occasion === "handed over" || !this.isAsked(value)) return undefined;
        const answers = this.withAnswers(value, (all) => describer.describe(all));
        const label = this.labelOf(value, true);
        return label === "" ? answers : { kind: "sequence", parts: [label, answers] };
      },
    });
    return describer;
  }

  private isLeftOut(key: Key, owner: object, occasion: Occasion): boolean {
    const { questions } = this;
    const { code, rules } = this.options;
    if (!rules.asksObjects) return code.isPrivate(key, owner);
    if (occasion === "handed over" && questions.hasBehaviour(owner))
      return isPackaged(owner, code) ? isMachinery(key, owner, code) : typeof key === "symbol";
    return code.isPrivate(key, owner) && !(typeof key === "string" && questions.isDataInstance(owner));
  }

  /** The code under test may be what called us, and must not be able to catch a printer's failure. */
  private printedAs(value: unknown): string | undefined {
    try {
      return printedBy(this.options.printers ?? [], value);
    } catch (error) {
      this.printout.fail(crash(messageOf(error)));
      return "";
    }
  }

  private nameOf(value: object, unnamed: unknown): string | undefined {
    const interpreter = this.interpreter();
    const name = this.names.get(value) ?? (value === interpreter.main ? interpreter.name : undefined);
    if (name !== undefined) return name;
    // Being called must not look like a change to the object that holds it.
    if (unnamed === undefined && this.callbacks.has(value)) return this.callbacks.get(value);
    if (value === globalThis) return "globalThis";
    // A function's own name may be a local's.
    return typeof value === "function" && !spyNameOf(value) ? "[Function]" : undefined;
  }

  /** Only a search sees the answers. A stored script has steps of its own for them. */
  private withAnswers<Shown>(object: object, show: (answers: object) => Shown): Shown | string {
    if (this.options.asking === undefined || this.askingDepth >= MAX_ASKING_DEPTH) return "{…}";
    this.askingDepth++;
    try {
      return show(Object.fromEntries(this.questions.answersOf(object).map(({ key, value }) => [key, value])));
    } finally {
      this.askingDepth--;
    }
  }

  /** A caller can tell the class of an object with methods only if the module exports it. */
  private labelOf(object: object, isAsked: boolean): string {
    const className = classNameOf(object);
    const type: unknown = (Object.getPrototypeOf(object) as { constructor?: unknown } | null)?.constructor;
    if (!isAsked || type === this.interpreter().main) return this.unlessRenamed(className);
    return this.interpreter().exportOf(className, type) ?? "";
  }

  private unlessRenamed(className: string): string {
    const { renamedClasses = {} } = this.options;
    if (!Object.hasOwn(renamedClasses, className)) return className;
    this.listeners?.onMasked(`${className} as ${renamedClasses[className]}`);
    return renamedClasses[className] as string;
  }

  private memberOf(holder: string, value: number): string | undefined {
    const { enums = {} } = this.options.fields;
    if (!Object.hasOwn(enums, holder)) return undefined;
    const name = enums[holder] as string;
    const member = attempt(() => this.interpreter().evaluate({ kind: "name", path: [name, String(value)] }));
    return typeof member === "string" ? `${name}.${member}` : undefined;
  }
}

function isIterator(value: object): boolean {
  return (
    typeof value !== "function" &&
    typeof attempt(() => Reflect.get(value, "next")) === "function" &&
    Symbol.iterator in value
  );
}
