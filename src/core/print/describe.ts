// If a caller could tell two values apart, their descriptions differ. Users' approved files hold the result.
import { types } from "node:util";
import type { Unseen } from "../outputs";
import { describeBuiltIn } from "./built-ins";
import { contentsOf, UNFINISHED, type Contents } from "./contents";
import { enteredIn, isMarkup, markupOf } from "./markup";
import { inLines, sequence, type Entry, type Printed } from "./printed";
import {
  attempt,
  classNameOf,
  errorType,
  hiddenKeysOf,
  isError,
  isObject,
  spyNameOf,
  symbolKeysOf,
  Thrown,
  type Key,
  ownPrototypesOf,
} from "./reflection";
import { viewOf } from "./views";

export interface DescribeOptions {
  readonly keepsKeyOrder?: boolean;
  /** The text of a value that one of the user's printers takes. */
  readonly printedAs?: (value: unknown) => string | undefined;
  /** A name to show in place of an object that the reader already knows. */
  readonly nameOf?: (value: object) => Printed | undefined;
  /** Fields to leave out of what is not plain data. */
  readonly isPrivate?: (key: Key, owner: object) => boolean;
  /** What to show for a class's name. */
  readonly labelOf?: (className: string) => string;
  /** A name to show in place of a field's number. */
  readonly nameOfNumber?: (key: string, value: number) => string | undefined;
  /** Text of several lines is shown as lines. */
  readonly showsLines?: boolean;
  /** A longer list is an error. */
  readonly maxItems?: number;
  /** The message to show for an error. */
  readonly messageOf?: (error: Error) => unknown;
}

type Fields = readonly (readonly [Key, unknown])[];

const VARIES_BY_MACHINE = ["errno", "pid", "requireStack"];

export class Describer {
  /** The kinds of thing that were met and cannot be shown. */
  readonly unseen = new Set<Unseen>();
  /** Something was shown that release 0.1.0 left out. */
  hasGained = false;
  private readonly waiting: (() => Promise<void>)[] = [];
  private ancestors: object[] = [];
  /** Objects that a getter has just made, of which it could make more without end. */
  private readonly made = new WeakSet<object>();
  private readonly parts = {
    describe: this.describe.bind(this),
    list: this.list.bind(this),
    gain: this.gain.bind(this),
  };

  constructor(private readonly options: DescribeOptions = {}) {}

  get mustWait(): boolean {
    return this.waiting.length > 0;
  }

  /** Fills in the promises, streams and bodies that have been met. */
  async readContents(): Promise<void> {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) await next();
  }

  describe(value: unknown): Printed {
    const own = value instanceof Thrown ? undefined : this.options.printedAs?.(value);
    if (own !== undefined) return { kind: "markup", text: own };
    if (typeof value === "string")
      return this.options.showsLines && isOfLines(value)
        ? { kind: "markup", text: `"""\n${value}\n"""` }
        : { kind: "string", text: value };
    if (!isObject(value)) return this.describeScalar(value);
    if (value instanceof Thrown) return this.gain(bracketed("threw ", this.headlineOf(value.error)));
    const name = this.options.nameOf?.(value);
    if (name !== undefined) return name;
    if (spyNameOf(value) !== undefined) return `[Spy ${spyNameOf(value)}]`;
    if (this.ancestors.includes(value))
      return `[Circular: ${this.ancestors.length - this.ancestors.indexOf(value)} up]`;
    return this.within(value, () => this.describeObject(value));
  }

  /** An error's type and message, and then its fields if it has any. */
  describeThrown(error: unknown): Printed {
    if (!isError(error)) return this.describe(error);
    const isShown = ([key]: Fields[number]): boolean =>
      !["name", "message", "stack"].includes(String(key)) &&
      !(VARIES_BY_MACHINE.includes(String(key)) && ("syscall" in error || "signal" in error));
    const fields = this.fieldsOfError(error).filter(isShown);
    if (fields.length === 0) return this.headlineOf(error);
    return this.gain(
      sequence(
        this.headlineOf(error),
        this.within(error, () => this.record("", fields)),
      ),
    );
  }

  private describeScalar(value: unknown): Printed {
    if (value === UNFINISHED) return this.missing("open stream", "[unfinished]");
    if (typeof value === "symbol" && Symbol.keyFor(value) !== undefined)
      return this.gain(`Symbol.for(${value.description})`);
    return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
  }

  private describeObject(value: Record<Key, unknown>): Printed {
    const className = this.labelOf(classNameOf(value));
    if (typeof value === "function")
      return this.withFields(
        this.missing("function", `[Function ${String(Reflect.get(value, "name")) || "anonymous"}]`),
        this.gainAny(this.ownFields(value)),
      );
    if (isError(value))
      return sequence(
        bracketed("", this.headlineOf(value)),
        this.within({}, () => this.record("", this.fieldsOfError(value))),
      );
    if (types.isWeakMap(value) || types.isWeakSet(value))
      return this.missing("weak collection", `${className} {}`);
    if (className === "WeakRef")
      return this.gain(sequence(className, this.describe((value as unknown as WeakRef<object>).deref())));
    const core = describeBuiltIn(value, className, this.parts);
    if (core !== undefined) return this.withFields(core, this.extrasOf(value));
    if (attempt(() => isMarkup(value)) === true) {
      const text = markupOf(value, (prop) => inLines(this.describe(prop)));
      return this.gain(this.withFields({ kind: "markup", text }, Object.entries(enteredIn(value))));
    }
    const contents = attempt(() => contentsOf(value, className)) as Contents | Thrown | undefined;
    if (contents !== undefined && !(contents instanceof Thrown)) return this.later(contents);
    return this.describeInstance(value, className);
  }

  private extrasOf(value: object): Fields {
    if (ArrayBuffer.isView(value) || types.isBoxedPrimitive(value) || types.isArgumentsObject(value)) {
      const length = Number(Reflect.get(value, "length") ?? 0);
      return length > 1000 ? [] : this.gainAny(this.read(value, Object.keys(value).slice(length)));
    }
    const own = this.read(
      value,
      Object.keys(value).filter((key) => !Array.isArray(value) || !/^\d+$/.test(key)),
    );
    const isUsual = (key: string): boolean =>
      key === "length" || (key === "lastIndex" && Reflect.get(value, key) === 0);
    const others = this.read(value, [
      ...hiddenKeysOf(value).filter((key) => !isUsual(key)),
      ...symbolKeysOf(value),
    ]);
    return [...own, ...this.gainAny([...others, ...this.viewFields(value, true).fields])];
  }

  private describeInstance(value: Record<Key, unknown>, className: string): Printed {
    const isBare = Object.getPrototypeOf(value) === null;
    const label = isBare
      ? (this.gain("[Object: null prototype]") as string)
      : className === "Object"
        ? ""
        : className;
    const own = this.ownFields(
      value,
      (label !== "" && !isBare) || (this.options.isPrivate !== undefined && hasMethods(value)),
    );
    const hidden = this.gainAny(this.read(value, hiddenKeysOf(value), true));
    const hasFields = Object.keys(value).length > 0;
    const { whole, fields, isNew } = this.viewFields(value, hasFields);
    this.hasGained ||= isNew || (!hasFields && own.length > 0 && (whole !== undefined || fields.length > 0));
    if (whole !== undefined)
      return this.withFields(sequence(className || "Iterator", this.describe(whole.value)), [
        ...own,
        ...hidden,
        ...fields,
      ]);
    const all = [...own, ...hidden, ...fields];
    if (all.length === 0 && hasPrivateFields(value)) this.unseen.add("private fields");
    return !hasFields && fields.length > 0
      ? this.within({}, () => this.record(className || "Iterator", all))
      : this.record(label, all);
  }

  private viewFields(value: object, hasFields: boolean): ReturnType<typeof viewOf> {
    const isRepeat =
      this.made.has(value) &&
      this.ancestors.some((each) => each !== value && classNameOf(each) === classNameOf(value));
    const view = viewOf(value, {
      hasFields,
      isRepeat,
      isPrivate: (key) => this.options.isPrivate?.(key, value) ?? false,
      onMade: (each) => this.made.add(each),
    });
    if (view.isCutShort) this.unseen.add("endless getters");
    return view;
  }

  private fieldsOfError(error: Error): Fields {
    const hidden = hiddenKeysOf(error).filter((key) => key !== "message");
    const causes: string[] = hidden.filter((key) => key === "cause" || key === "errors");
    const inherited = this.viewFields(error, true).fields.filter(
      ([key]) => !/^(?:name|message|stack|toString\(\)|toJSON\(\))$/.test(String(key)),
    );
    const className = classNameOf(error);
    const hasOtherClass =
      className !== errorType(error) && !(className in globalThis) && className !== "NodeError";
    const others = this.read(
      error,
      hidden.filter((key) => !causes.includes(key) && key !== "name"),
      true,
    );
    return [
      ...this.read(error, [...Object.keys(error), ...causes], true),
      ...this.gainAny([
        ...others,
        ...inherited,
        ...(hasOtherClass ? [["[class]", this.labelOf(className)] as const] : []),
      ]),
    ];
  }

  private headlineOf(error: unknown): Printed {
    if (!isError(error)) return this.describe(error);
    const message: unknown = this.options.messageOf ? this.options.messageOf(error) : error.message;
    const type = error.name === "Error" ? this.labelOf(errorType(error)) : errorType(error);
    if (message === undefined && this.options.messageOf) return type;
    return typeof message === "string"
      ? `${type}: ${message}`
      : this.gain(sequence(`${type}:`, this.describe(message)));
  }

  private labelOf(className: string): string {
    return this.options.labelOf?.(className) ?? className;
  }

  private later({ label, read }: Contents): Printed {
    const printed = sequence(label, "{}");
    const ancestors = [...this.ancestors];
    this.waiting.push(async () => {
      const contents = await read();
      this.ancestors = ancestors;
      if (label === "Promise" && contents === UNFINISHED) this.unseen.add("pending promise");
      else printed.parts[1] = this.gain(this.describe(contents));
      this.ancestors = [];
    });
    return printed;
  }

  private ownFields(value: object, isInstance = true): Fields {
    return this.read(value, [...Object.keys(value), ...symbolKeysOf(value)], isInstance);
  }

  private read(value: object, keys: readonly Key[], mayBePrivate = false): Fields {
    const shown =
      mayBePrivate && this.options.isPrivate
        ? keys.filter((key) => !this.options.isPrivate?.(key, value))
        : keys;
    return shown.map((key) => [key, attempt(() => Reflect.get(value, key))]);
  }

  private list(label: string, items: readonly unknown[]): Printed {
    if (items.length > (this.options.maxItems ?? Infinity))
      throw new Error(`a list in it has ${items.length} items`);
    const entries = Array.from({ length: items.length }, (_, index) => ({
      value: index in items ? this.describe(attempt(() => items[index])) : "",
    }));
    return { kind: "group", label, brackets: "[]", entries };
  }

  private record(label: string, fields: Fields): Printed {
    const named = fields.filter((field): field is [string, unknown] => typeof field[0] === "string");
    if (!this.options.keepsKeyOrder) named.sort(([a], [b]) => (a < b ? -1 : 1));
    const entries = [...named, ...fields.filter(([key]) => typeof key === "symbol")].map(
      ([key, field]): Entry => ({
        key: typeof key === "string" ? key : { value: this.describe(key) },
        value:
          (typeof field === "number" && this.options.nameOfNumber?.(String(key), field)) ||
          this.describe(field),
      }),
    );
    return { kind: "group", label, brackets: "{}", entries };
  }

  private withFields(core: Printed, fields: Fields): Printed {
    return fields.length === 0
      ? core
      : sequence(
          core,
          this.within({}, () => this.record("", fields)),
        );
  }

  /** A list of fields counts as a level too, where a cycle says how far up it leads. */
  private within(ancestor: object, describe: () => Printed): Printed {
    this.ancestors.push(ancestor);
    const printed = describe();
    this.ancestors.pop();
    return printed;
  }

  private missing(kind: Unseen, text: string): string {
    this.unseen.add(kind);
    return text;
  }

  private gain(printed: Printed): Printed {
    this.hasGained = true;
    return printed;
  }

  private gainAny(fields: Fields): Fields {
    this.hasGained ||= fields.length > 0;
    return fields;
  }
}

/** A text with anything invisible in it stays in quotes, where that is escaped. */
function isOfLines(text: string): boolean {
  return /.\n+./.test(text) && !/"""|[^\P{C}\n]|[\u2028\u2029]/u.test(text);
}

function hasMethods(value: object): boolean {
  return Object.values(Object.getOwnPropertyDescriptors(value)).some(
    (each) => typeof each.value === "function",
  );
}

/** What is more than a string stays a tree, since a promise in it is filled in later. */
function bracketed(lead: string, printed: Printed): Printed {
  return typeof printed === "string" ? `[${lead}${printed}]` : sequence(`[${lead}`.trim(), printed, "]");
}

/** Only its class's source tells. */
function hasPrivateFields(value: object): boolean {
  return ownPrototypesOf(value).some((prototype) =>
    /\bthis\.#/.test(String(attempt(() => Function.prototype.toString.call(prototype.constructor)))),
  );
}
