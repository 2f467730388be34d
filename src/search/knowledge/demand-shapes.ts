// Turns demands into a shape. An input that does not fit is refused, so only firm evidence leaves out `ANY`.
import { scalar, type Expression } from "../../core/script/script";
import { Demand, isUsedAs, partsOf, type Kind, type Part, type Use } from "./demands";
import { ANY, type Shape, type Slot } from "./shapes";

const METHODS = Object.entries({
  string:
    /^(?:char(?:Code)?At|codePointAt|split|trim\w*|to(?:Locale)?(?:Lower|Upper)Case|replace(?:All)?|match(?:All)?|substr(?:ing)?|(?:starts|ends)With|pad(?:Start|End)|repeat|normalize|localeCompare|search|slice|(?:lastI|i)ndexOf|includes|concat|at)$/,
  list: /^(?:map|forEach|filter|reduce(?:Right)?|push|pop|join|some|every|sort|toSorted|reverse|toReversed|(?:un)?shift|find(?:Last)?(?:Index)?|flat(?:Map)?|splice|fill|slice|(?:lastI|i)ndexOf|includes|concat|at|keys|values|entries)$/,
  number: /^to(?:Fixed|Precision|Exponential)$/,
  function: /^(?:call|apply|bind)$/,
  Date: /^(?:[gs]et(?:UTC)?(?:Time|FullYear|Month|Date|Day|Hours|Minutes|Seconds|Milliseconds|TimezoneOffset)|to(?:ISO|UTC|Date|LocaleDate|LocaleTime)String)$/,
  RegExp: /^(?:test|exec)$/,
  Set: /^(?:has|add|delete|clear|forEach|keys|values|entries)$/,
  Map: /^(?:has|get|set|delete|clear|forEach|keys|values|entries)$/,
});
const KINDS: readonly Kind[] = ["function", "Date", "list", "dictionary", "number", "string", "boolean"];
const ABSENT = [null, undefined].map((value): Shape => ({ kind: "constant", value: scalar(value) }));
const SPY: Shape = { kind: "spy" };
const PLURAL = /\w\w[^su]s$|list$|arr(?:ay)?$/i;
const OF_TEXT = /char|digit|letter|byte|content|symbol|text|str|flag|bits|source|input/i;
const MAX_SAMPLES = 24;

/** The methods of each of the project's classes. */
export type Classes = ReadonlyMap<string, ReadonlySet<string>>;

export function isBuiltInMethod(name: string): boolean {
  return METHODS.some(([, pattern]) => pattern.test(name));
}

export function shapeOf(roots: readonly Demand[], classes: Classes): Shape {
  return new Evidence(Demand.reach(roots), classes).shape();
}

export function mayBeAbsent(roots: readonly Demand[]): boolean {
  return isUsedAs(Demand.reach(roots), "optional", "condition");
}

/** All that is asked of one value. */
class Evidence {
  private readonly uses: Set<Use>;
  private readonly methods: string[];
  private readonly parts: Part[];
  private readonly samples: Expression[];
  private isOpen: boolean;

  constructor(
    private readonly demands: readonly Demand[],
    private readonly classes: Classes,
  ) {
    this.uses = new Set(demands.flatMap(({ uses }) => [...(uses ?? [])]));
    this.methods = [...new Set(demands.flatMap(({ methods }) => [...(methods ?? [])]))];
    this.parts = [...new Set(demands.flatMap(({ parts }) => [...(parts?.keys() ?? [])]))];
    const samples = demands.flatMap((each) => each.samples ?? []);
    this.samples = [...new Map(samples.map((each) => [JSON.stringify(each), each])).values()];
    this.samples.splice(MAX_SAMPLES);
    this.isOpen = this.has("tested", "replaced");
  }

  shape(): Shape {
    const firm = this.firmOptions();
    const isOpen = this.isOpen || firm.length === 0;
    const likely = isOpen ? this.likelyOptions() : [];
    const options = [...firm, ...likely.filter(({ kind }) => !firm.some((each) => each.kind === kind))];
    const any: Shape = this.samples.length > 0 ? { kind: "any", samples: this.samples } : ANY;
    if (options.length === 0)
      return this.has("condition") ? { kind: "either", options: [{ kind: "boolean" }, ANY] } : any;
    if (this.has("optional", "condition") && options[0]?.kind !== "boolean") options.push(...ABSENT);
    if (isOpen) options.push(ANY);
    return options.length > 1 ? { kind: "either", options } : (options[0] ?? ANY);
  }

  private has(...uses: Use[]): boolean {
    return uses.some((use) => this.uses.has(use));
  }

  private firmOptions(): Shape[] {
    const { methods } = this;
    const owners = [...this.classes]
      .filter(([, known]) => methods.length > 0 && methods.every((name) => known.has(name)))
      .map(([name]): Shape => ({ kind: "instance", name, of: [] }));
    if (this.has("foreign") || !methods.every(isBuiltInMethod)) return this.objects(owners);

    const fitting = METHODS.filter(([, pattern]) => methods.every((name) => pattern.test(name)));
    let kinds = methods.length > 0 ? fitting.map(([kind]) => kind) : [];
    if (methods.length > 0 && kinds.length === 0) {
      this.isOpen = true;
      kinds = methods.flatMap((name) => METHODS.find(([, pattern]) => pattern.test(name))?.[0] ?? []);
    } else if (kinds.length > 0 && kinds.every((kind) => /^(?:Map|Set|RegExp)$/.test(kind))) {
      // `get`, `add` and `exec` are as likely to belong to a client or a store.
      const builtIn = kinds.map((kind) => this.ofKind(kind));
      this.isOpen ||= owners.length === 0 && !methods.includes("has");
      const isCollection = methods.includes("has") || methods.includes("test") || this.has("iterated");
      return isCollection ? [...builtIn, ...owners, SPY] : [...this.objects(owners), ...builtIn];
    }

    const isSequence = this.has("iterated", "indexed") || this.parts.includes(".length");
    const used = KINDS.filter((kind) => this.has(kind) && !(kind === "number" && kinds.includes("Date")));
    if (kinds.length === 0 && used.length === 0 && isSequence) {
      kinds = ["list", "string"];
      this.isOpen ||= !this.has("iterated") && !this.parts.includes(".length");
      this.isOpen ||= !this.has("iterated", "indexed", "looked up");
    }
    if (kinds.includes("list") && !this.parts.includes(".size"))
      kinds = kinds.filter((kind) => kind !== "Map" && kind !== "Set");
    const agreed = used.filter((kind) => kinds.includes(kind));
    kinds = [...new Set(agreed.length > 0 ? used : [...kinds, ...used])];
    const isEither =
      kinds.length === 2 && used.length === 0 && kinds.includes("list") && kinds.includes("string");
    if (isEither) kinds = this.sequenceKinds();
    else if (kinds.length > 1 || (isSequence && kinds[0] === "number")) this.isOpen = true;

    const options = kinds.map((kind) => this.ofKind(kind));
    const fields = this.fields();
    if (fields.length > 0) {
      this.isOpen ||= options.length > 0 || this.has("looked up");
      const isMain = kinds.length === 0 || kinds[0] === "dictionary" || (isEither && this.isOpen);
      options.splice(isMain ? 0 : options.length, 0, { kind: "record", fields });
    }
    if (kinds.length === 0 && this.has("looked up")) {
      options.push(this.ofKind("dictionary"));
      // Any other key may be a place in a list.
      this.isOpen ||= !/id|key|name|code|type|sku/i.test(this.keyName() ?? "");
    }
    return [...options, ...owners];
  }

  private objects(owners: readonly Shape[]): Shape[] {
    if (owners.length > 0) return [...owners];
    const fields = this.fields();
    // A spy has no data to give, as options with a callback among them do.
    const hasData = fields.some(({ name }) => !this.methods.includes(name));
    return hasData ? [{ kind: "record", fields }, SPY] : [SPY];
  }

  private sequenceKinds(): string[] {
    const items = Demand.reach(this.within("element", "entry"));
    const hasFields = items.some(({ parts, methods }) =>
      [...(parts?.keys() ?? [])].some((name) => name !== ".length" && !methods?.has(name.slice(1))),
    );
    if (this.samples.some(({ kind }) => kind === "list")) return ["list"];
    if (hasFields || isUsedAs(items, "number")) return this.has("iterated") ? ["list"] : ["list", "string"];
    const isPlural = this.nouns().some((noun) => PLURAL.test(noun));
    if (isPlural && !this.has("likely string") && !this.nouns().some((noun) => OF_TEXT.test(noun)))
      return ["list"];
    const isList = isPlural || this.has("iterated", "likely list") || isUsedAs(items, "likely number");
    return isList && !this.has("likely string") ? ["list", "string"] : ["string", "list"];
  }

  private likelyOptions(): Shape[] {
    const sampled = this.samples.map((each) => (each.kind === "scalar" ? typeof each.value : each.kind));
    const kinds = [...sampled, ...KINDS.filter((kind) => this.has(`likely ${kind}`))]
      .map((kind) => (kind === "record" ? "dictionary" : kind))
      .filter((kind) => KINDS.some((each) => each === kind));
    const options = [...this.namesakes(), ...[...new Set(kinds)].map((kind) => this.ofKind(kind))];
    if (options.length > 0 || !this.parts.includes("awaited")) return options;
    return [{ kind: "instance", name: "Promise", of: [this.inner("awaited")] }, this.inner("awaited")];
  }

  /** A `loggedUser` is likely a `User`, if nothing else is known of it. */
  private namesakes(): Shape[] {
    if (this.samples.length > 0 || this.parts.length > 0) return [];
    return [...this.classes.keys()]
      .filter((name) =>
        this.nouns().some((noun) => noun.replace(/^./, (first) => first.toUpperCase()).endsWith(name)),
      )
      .map((name) => ({ kind: "instance", name, of: [] }));
  }

  private ofKind(kind: string): Shape {
    switch (kind) {
      case "number":
      case "string":
      case "boolean": {
        if (kind === "string" && this.parts.includes("parsed"))
          return { kind: "json", of: this.inner("parsed") };
        const samples = this.samples.filter((each) => each.kind === "scalar" && typeof each.value === kind);
        return samples.length > 0 ? { kind, samples } : { kind };
      }
      case "list": {
        const places = this.parts.filter((name) => name.startsWith("#"));
        if (places.length === 0 || this.parts.includes("element"))
          return { kind, of: this.inner("element", "entry", ...places) };
        const length = Math.max(...places.map((name) => Number(name.slice(1)))) + 1;
        return { kind: "tuple", items: Array.from({ length }, (_, at) => this.inner(`#${at}`)) };
      }
      case "dictionary":
        return { kind, of: this.inner("entry"), keyName: this.keyName() };
      case "function":
        return { kind, of: this.inner("result") };
      case "Map":
        return { kind: "instance", name: kind, of: [ANY, this.inner("entry")] };
      default:
        return { kind: "instance", name: kind, of: kind === "Set" ? [this.inner("element")] : [] };
    }
  }

  private nouns(): string[] {
    return this.demands.flatMap(({ nouns = [] }) => nouns);
  }

  private keyName(): string | undefined {
    return this.demands.find(({ keyName }) => keyName)?.keyName;
  }

  private fields(): Slot[] {
    const isCalled = (name: string): boolean => this.methods.includes(name);
    const isObject = this.has("foreign") || !this.methods.every(isBuiltInMethod);
    const slots = this.parts.flatMap((part): Slot[] => {
      const name = part.slice(1);
      if (!part.startsWith(".") || (isCalled(name) && !isObject)) return [];
      const roots = this.within(part);
      if (!isUsedAs(roots, "read")) return [];
      return [{ name, shape: this.inner(part), isOptional: this.has("partial") || mayBeAbsent(roots) }];
    });
    // Beside `width`, `length` is one more field. Alone, it is a sequence's.
    return slots.every(({ name }) => name === "length") ? [] : slots;
  }

  private within(...names: Part[]): Demand[] {
    return names.flatMap((name) => partsOf(this.demands, name));
  }

  private inner(...names: Part[]): Shape {
    const roots = this.within(...names);
    let shape: Shape | undefined;
    return roots.length === 0
      ? ANY
      : { kind: "named", resolve: () => (shape ??= shapeOf(roots, this.classes)) };
  }
}
