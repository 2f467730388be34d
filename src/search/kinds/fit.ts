// Whether a script uses the code as a caller could, and how to make it plainer without losing that.
import { readScript } from "../../core/script/read-script";
import { replyIn } from "../../core/script/replies";
import {
  childrenOf,
  isCallOf,
  partsOf,
  variableOf,
  type Call,
  type Expression,
  type Script,
} from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import type { GeneratedInput } from "../inputs";
import type { Knowledge } from "../knowledge";
import { ANY, resolved } from "../knowledge/shapes";
import type { Signature } from "../knowledge/signatures";
import type { ObservedInput } from "../side";
import { mayFill } from "../values/conforms";
import { simplerScripts } from "../values/simpler";
import { spotsIn, type Spot } from "../values/spots";
import { Typical } from "../values/typical";
import { STRANGE, Weights } from "../values/weight";
import { slotAmong, type Callees } from "./callees";
import { Question } from "./made-replies";

export class Fit {
  readonly weights: Weights;
  private readonly loose = new Set<string | undefined>();
  private readonly questions = new Map<string, Question>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly callees: Callees,
    familiar: readonly Script[],
  ) {
    for (const { slot, value } of familiar.flatMap((script) => this.spotsOf(script)))
      if (value.kind === "scalar") knowledge.usage.noteWritten(slot.name, value.value);
    // Where the project's own calls do not fit, it is our idea of the types that is wrong.
    for (const part of familiar.flatMap((script) => this.misfitsAmong(script)))
      if (!callees.signaturesFor(part).some(({ isChecked }) => isChecked)) this.loose.add(part.path.at(-1));
    const values = [...knowledge.usage.values.values(), ...[...knowledge.examples.values()].flat()].flat();
    const parts = partsOf([...familiar.flat(), ...values.map((value) => ({ value }))]);
    this.weights = new Weights(new Set(parts.map((part) => part.kind === "scalar" && part.value)));
  }

  /** How many of its calls and replies lie outside what the code declares, or plainly relies on. */
  misfitsIn(script: Script): number {
    return this.misfitsAmong(script).filter(({ path }) => !this.loose.has(path.at(-1))).length;
  }

  private misfitsAmong(script: Script): Call[] {
    const data = new Map(script.map((step) => [variableOf(step), step.value] as const));
    const valueOf = (item?: Expression): Expression | undefined =>
      (item?.kind === "name" && item.path.length === 1 && data.get(item.path[0])) || item;
    const allows = ({ items }: Call, { slots, needed = [] }: Signature): boolean =>
      Array.from({ length: Math.max(items.length, needed.length) }, (_, at) => slotAmong(slots, at)).every(
        ({ shape, isOptional }, at) => mayFill(valueOf(items[at]), shape, isOptional),
      );
    const isMisfit = (part: Expression): part is Call => {
      if (part.kind !== "call") return false;
      const reply = replyIn({ value: part });
      if (reply) return !this.questionFor(reply.name).allows(reply);
      if (part.path[0] === "JSON")
        return partsOf(partsOf([{ value: part }]).map((each) => ({ value: valueOf(each) ?? each }))).some(
          (each) => each.kind === "callback" || isCallOf(each, "spy"),
        );
      if (part.items.some((each) => this.answersTooSoon(valueOf(each) ?? each) || this.isUnawaited(each)))
        return true;
      const typed = this.callees
        .signaturesFor(part)
        .filter(({ slots }) => slots.some(({ shape }) => shape !== ANY));
      return typed.length > 0 && !typed.some((signature) => allows(part, signature));
    };
    return partsOf(script).filter(isMisfit);
  }

  /** Whether some call gives more arguments than its function knows of. */
  hasExtraArguments(script: Script): boolean {
    return partsOf(script).some((part) => {
      const signatures = part.kind === "call" ? this.callees.signaturesFor(part) : [];
      const isTooFew = ({ slots }: Signature): boolean =>
        !slots.at(-1)?.isRest && slots.length < childrenOf(part).length;
      return signatures.length > 0 && signatures.every(isTooFew);
    });
  }

  /** An argument that calls an async function is a promise, which nothing would wait for. */
  private isUnawaited(item: Expression): boolean {
    return item.kind === "call" && this.callees.signaturesFor(item).some(({ isAsync }) => isAsync);
  }

  /** Whether a record has a method that the code awaits, and that gives no promise. */
  private answersTooSoon(value: Expression): boolean {
    const isPromise = (body: Expression): boolean =>
      body.kind === "call" && /^(?:Promise|wait)$/.test(body.path[0] ?? "");
    const fields = value.kind === "record" ? value.fields : [];
    return fields.some(
      ([key, field]) =>
        field.kind === "callback" && !isPromise(field.body) && this.questionFor(`${key}()`).isAsync,
    );
  }

  /** Whether no spy stood in for data, or for a promise. */
  isAnswered({ names = [] }: ObservedInput): boolean {
    return !names.some((name) => name.startsWith("?") && this.questionFor(name.slice(1)).needsReply);
  }

  /** The scripts that are easier to read by one change, and fit no worse. */
  plainer({ input }: GeneratedInput, isChecked: boolean): GeneratedInput[] {
    const script = readScript(JSON.parse(input));
    const [weight, misfits] = [this.weightOf(script), this.misfitsIn(script)];
    const simpler = simplerScripts(input, isChecked, "of the same kinds").map(
      (each) => each.script as Script,
    );
    const [shorter, others] = [
      simpler.filter((each) => each.length < script.length),
      simpler.filter((each) => each.length === script.length),
    ];
    return [...shorter, ...this.withOrdinaryValues(script), ...others]
      .filter((each) => this.weightOf(each) < weight && this.misfitsIn(each) <= misfits)
      .map((each) => this.inputOf(each));
  }

  inputOf(script: Script): GeneratedInput {
    return { input: scriptToInput(script), script, weight: this.weightOf(script) };
  }

  /** An argument that is left out is as hard to understand as a strange one. */
  private weightOf(script: Script): number {
    const lacking = script.map(({ value }) => {
      const [{ slots = [] } = {}] = value.kind === "call" ? this.callees.signaturesFor(value) : [];
      return Number(slots[0] !== undefined && !slots[0].isOptional && childrenOf(value).length === 0);
    });
    return this.weights.of(script) + STRANGE * lacking.reduce((sum, each) => sum + each, 0);
  }

  private withOrdinaryValues(script: Script): Script[] {
    const typical = new Typical(this.knowledge.usage, { knows: () => false, instanceOf: () => undefined }, 0);
    return this.spotsOf(script).flatMap(({ value, slot, put }) => {
      if (value.kind !== "scalar" || !this.weights.isStrange(value.value)) return [];
      const kind = typeof value.value;
      const isOpen =
        /^(?:any|either)$/.test(resolved(slot.shape).kind) && (kind === "string" || kind === "number");
      return [put(typical.valueFor(isOpen ? { ...slot, shape: { kind } } : slot, 1))];
    });
  }

  private spotsOf(script: Script): Spot<Script>[] {
    return script.flatMap((step, at) => {
      const { value } = step;
      const put = (other: Expression): Script => script.with(at, { ...step, value: other });
      return spotsIn(
        { value, slot: { name: "", shape: ANY }, put },
        (own) => this.callees.signaturesFor(own)[0]?.slots,
      );
    });
  }

  private questionFor(name: string): Question {
    if (!this.questions.has(name)) this.questions.set(name, new Question(name, this.knowledge));
    return this.questions.get(name) as Question;
  }
}
