// Writes the scripts that a caller would write first.
import type { Member } from "../../core/clues";
import { unusedName } from "../../core/script/names";
import { replyIn, replyStep } from "../../core/script/replies";
import {
  childrenOf,
  isCallOf,
  isLabel,
  list,
  named,
  scalar,
  partsOf,
  record,
  withChild,
  type Call,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import type { Find } from "../side";
import type { Knowledge } from "../knowledge";
import { ANY } from "../knowledge/shapes";
import { conforms } from "../values/conforms";
import { Typical } from "../values/typical";
import type { Callee, Callees } from "./callees";
import { Question } from "./made-replies";

const MAX_BUILDERS = 2;
const MAX_NESTING = 4;
const MAX_ADDED_FIELDS = 4;

/** One script in the making. What its calls need is set up before them. */
export class Draft {
  readonly steps: Step[];
  private readonly taken: Set<string | undefined>;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly callees: Callees,
    start: Script = [],
  ) {
    this.steps = [...start];
    this.taken = new Set([
      ...start.map(({ target }) => target?.[0]),
      ...callees.exports.map(({ path }) => path[0]),
    ]);
  }

  /** Odd turns give the optional arguments too. */
  add(callee: Callee, turn: number): this {
    const value = this.callOf(callee, turn, 0);
    this.steps.push({ value });
    return this;
  }

  /** Gives the last step's result a name. */
  name(noun: string): string {
    const [last, name] = [this.steps.pop() as Step, unusedName(noun, this.taken)];
    this.steps.push({ ...last, target: last.target ?? [name] });
    return last.target?.[0] ?? name;
  }

  /** Puts a few different things into an object. */
  fill(variable: string, methods: readonly Member[], turn: number, depth = 0): this {
    // What a service saves goes to its spy, and is not there for later calls.
    const hasSpy = partsOf(this.steps).some((part) => isCallOf(part, "spy"));
    const keeps = (member: Member): boolean => !hasSpy || !this.knowledge.signatures.of(member)[0]?.isAsync;
    for (const member of methods
      .filter((each) => this.callees.isBuilder(each) && keeps(each))
      .slice(0, MAX_BUILDERS))
      for (const own of [turn, turn + 1]) {
        const value = this.callOf({ member, path: [variable, ...member.path] }, own, depth);
        this.steps.push({ value });
      }
    return this;
  }

  /** The same script, with what its run has shown to be missing: the fields that were sought, and replies. */
  mended({ clues, flaw, hasThrown }: Find, turn: number): Script {
    const [typical, parts] = [this.typicalFor(turn, 0), partsOf(this.steps)];
    const hasFailed = flaw !== undefined || hasThrown === true || turn % 2 === 1;
    const wanted = hasFailed
      ? clues.wanted.filter(([, key]) => key !== "toJSON").slice(0, MAX_ADDED_FIELDS)
      : [];
    const filled = (part: Expression): Expression => {
      const whole = childrenOf(part).reduce(
        (own, child, at) => (isLabel(part, at) ? own : withChild(own, at, filled(child))),
        part,
      );
      const keys = new Set(
        wanted.flatMap(([at, key]) => (parts[at] === part && /^[a-z]\w*$/i.test(key) ? key : [])),
      );
      const added = [...keys].map((name) => [name, typical.valueFor({ name, shape: ANY }, 1)] as const);
      return whole.kind === "record" ? record([...whole.fields, ...added]) : whole;
    };
    const steps = this.steps.splice(0).map((step) => ({ ...step, value: filled(step.value) }));
    const unanswered = clues.asked
      .map(([name, expected]) => [name, new Question(name, this.knowledge, expected)] as const)
      .filter(([name, { needsReply, slot }]) => {
        const leadsOn =
          slot.shape.kind === "spy" || clues.asked.some(([other]) => other.startsWith(`${name}.`));
        return needsReply || (flaw !== undefined && !leadsOn);
      });
    // A reply brings its own fields.
    const replies = unanswered
      .filter(
        ([name]) =>
          !unanswered.some(([outer, { slot }]) => name.startsWith(`${outer}.`) && slot.shape.kind !== "spy"),
      )
      .map(([, question]) => replyStep(question.answer(typical.valueFor(question.typicalSlot, 1))));
    // The code has refused what it was last told, as it does when a name is taken.
    const isRefused = hasThrown && !flaw && replies.length === 0;
    const given = steps
      .filter(replyIn)
      .map((step) => (isRefused && replyIn(step)?.name === clues.lastReply ? this.denied(step) : step));
    return [...given, ...replies, ...this.steps, ...steps.filter((step) => !replyIn(step))];
  }

  /** The same reply, but that there is nothing of the kind. */
  private denied(step: Step): Step {
    const question = new Question(replyIn(step)?.name ?? "", this.knowledge);
    const nothing = [scalar(false), scalar(null), list([]), scalar(0)].find((each) =>
      conforms(each, question.slot.shape),
    );
    return nothing && replyIn(step)?.callbacks.length === 0 ? replyStep(question.answer(nothing)) : step;
  }

  private callOf({ path, member }: Callee, turn: number, depth: number): Call {
    const signatures = this.knowledge.signatures.of(member);
    const { slots = [], needed = [] } = signatures[(turn >> 1) % signatures.length] ?? {};
    const least = Math.max(
      needed.length,
      Number(slots[0]?.isOptional !== true),
      slots[0]?.isRest || member.kind === "class" ? 1 : 0,
    );
    const plain = slots.findLastIndex(({ isOptional }) => !isOptional) + 1;
    const usual = turn % 2 === 1 ? slots.length : turn % 4 === 0 ? Math.max(least, plain) : least;
    // An object within an object gets only what it needs, or a user's friends would have friends.
    const count = depth > 1 && member.kind === "class" ? plain : usual;
    const typical = this.typicalFor(turn, depth);
    const items = slots
      .slice(0, count)
      .flatMap((slot) => (slot.isRest ? (slot.name === "" && slots.length > 1 ? [] : [slot, slot]) : [slot]))
      .map((slot) => typical.valueFor(slot));
    return { kind: "call", path, isNew: member.kind === "class", items };
  }

  private typicalFor(turn: number, depth: number): Typical {
    let made = 0;
    const instanceOf = (className: string): Expression | undefined => {
      const callee = this.callees.classNamed(className);
      if (callee === undefined || depth >= MAX_NESTING) return undefined;
      const [value, methods] = [this.callOf(callee, turn + made++, depth + 1), callee.member.methods ?? []];
      if (depth > 1 || !methods.some((each) => this.callees.isBuilder(each))) return value;
      this.steps.push({ value });
      const name = this.name(className);
      this.fill(name, methods, turn, depth + 2);
      return named(name);
    };
    return new Typical(this.knowledge.usage, { knows: (name) => this.callees.knows(name), instanceOf }, turn);
  }
}
