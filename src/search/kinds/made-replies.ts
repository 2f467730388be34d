// Makes up what a spy or a service answers.
import type { Expected } from "../../core/clues";
import type { Reply } from "../../core/script/replies";
import { call, construct, list, record, scalar, type Expression } from "../../core/script/script";
import { spell } from "../../core/script/spell";
import type { Chance } from "../chance";
import type { Knowledge } from "../knowledge";
import { ANY, resolved, type Shape, type Slot } from "../knowledge/shapes";
import { conforms } from "../values/conforms";

const TEXT: Shape = { kind: "string" };
const LIST: Shape = { kind: "list", of: ANY };
const STATUSES = [200, 200, 200, 201, 400, 401, 404, 429, 500];
const ERROR = call("errorOf", scalar("Error"), scalar("unavailable"), record([]));

/** A call of a spy, such as `db.find()`, or one of its fields, and what the code expects of it. */
export class Question {
  /** The data in its answer. */
  readonly slot: Slot;
  readonly isAsync: boolean;
  private readonly isCall: boolean;

  constructor(
    private readonly name: string,
    knowledge: Knowledge,
    private readonly expected?: Expected,
  ) {
    const [, owner, key = ""] = /(?:([\w$]+)\.)?([\w$]+)\W*$/.exec(name) ?? [];
    this.isCall = name.endsWith("()");
    const whole = resolved(
      (this.isCall && knowledge.signatures.resultOf(this.isRequest ? "json" : key, owner)) || ANY,
    );
    const isPromise = whole.kind === "instance" && whole.name === "Promise";
    const data = isPromise ? resolved(whole.of[0] ?? ANY) : whole;
    const shown = expected === "string" ? TEXT : expected === "list" ? LIST : ANY;
    this.isAsync =
      this.isCall && (name === "fetch()" || (!this.isRequest && (isPromise || knowledge.isAwaited(key))));
    this.slot = { name: this.isRequest ? "data" : key, shape: data.kind === "any" ? shown : data };
  }

  /** Whether the code uses its answer as data or as a promise, which another spy cannot stand for. */
  get needsReply(): boolean {
    return (
      this.isAsync ||
      this.expected !== undefined ||
      !/^(?:any|spy|function|constant)$/.test(this.slot.shape.kind)
    );
  }

  /** What a typical answer is made for. A method's name says little of its result, unless it looks something up. */
  get typicalSlot(): Slot {
    const { name, shape } = this.slot;
    const isUnknown =
      shape.kind === "any" ||
      (shape.kind === "either" && shape.options[0]?.kind === "boolean" && shape.options.at(-1) === ANY);
    if (!this.isCall || !isUnknown || this.isRequest) return this.slot;
    if (/^(?:find|get|load|fetch|read|open|lookup)/.test(name)) return { name: "record", shape: ANY };
    if (shape.kind !== "any") return this.slot;
    return { name: "result", shape: this.isAsync ? { kind: "constant", value: scalar(undefined) } : ANY };
  }

  answer(data: Expression, status = 200): Reply {
    if (this.expected === "callback") return this.callingBack(scalar(null), data);
    const [code, text] = [["status", scalar(status)] as const, call("JSON.stringify", data)];
    const response =
      this.name === "fetch()" ? construct("Response", text, record([code])) : record([code, ["body", text]]);
    const value = this.isRequest ? response : data;
    return { name: this.name, value: this.isAsync ? call("Promise.resolve", value) : value, callbacks: [] };
  }

  /** It fails as the real thing would. */
  failure(): Reply | undefined {
    if (this.expected === "callback") return this.callingBack(ERROR);
    const value = call(this.isAsync ? "Promise.reject" : "fail", ERROR);
    return this.isCall ? { name: this.name, value, callbacks: [] } : undefined;
  }

  anyReply(chance: Chance, make: (slot: Slot) => Expression): Reply {
    const failure = chance.is(0.2) ? this.failure() : undefined;
    const isKnown = !this.isCall || (this.slot.shape.kind !== "any" && chance.is(0.9));
    const plain = chance.one(record([]), record([]), list([record([])]), list([]), scalar(null), scalar(1));
    return failure ?? this.answer(isKnown || chance.is(0.3) ? make(this.slot) : plain, chance.pick(STATUSES));
  }

  /** Whether the real thing could answer so. */
  allows({ value, callbacks }: Reply): boolean {
    if (this.name === "fetch()") return isResponse(value);
    if (callbacks.length > 0 || this.isRequest) return true;
    const { shape } = this.slot;
    return conforms(value, this.isAsync ? { kind: "instance", name: "Promise", of: [shape] } : shape);
  }

  private get isRequest(): boolean {
    return /^(?:fetch\(\)$|https?\.request)/.test(this.name);
  }

  private callingBack(...items: Expression[]): Reply {
    const callbacks = [{ callee: this.name.slice(0, -2), index: 0, isLater: true, items }];
    return { name: this.name, value: scalar(undefined), callbacks };
  }
}

function isResponse(value: Expression): boolean {
  if (value.kind !== "call" || value.path[0] !== "Promise") return false;
  const [response] = value.items;
  // JSON has no way to say `undefined`.
  const isText = (body?: Expression): boolean =>
    body === undefined || (conforms(body, TEXT) && spell(body) !== "JSON.stringify(undefined)");
  return (
    value.path[1] === "reject" ||
    (response?.kind === "call" && response.path[0] === "Response" && isText(response.items[0]))
  );
}
