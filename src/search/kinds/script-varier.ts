// The ways to make a script from one that has run, by one change.
import {
  call,
  isCallOf,
  type Expression,
  named,
  namesUsedIn,
  partsOf,
  scalar,
  variableOf,
  type Script,
  type Step,
} from "../../core/script/script";
import { isOfDatabase } from "../../core/script/edges";
import { ARGUMENTS, replyIn, replyStep, type Reply } from "../../core/script/replies";
import type { Chance } from "../chance";
import type { Knowledge } from "../knowledge";
import type { Slot } from "../knowledge/shapes";
import type { Spot } from "../values/spots";
import { Maker, type ValueContext } from "../values/maker";
import { withoutIdleVariables } from "../values/simpler";
import { Varier } from "../values/varier";
import { Callees, slotAmong, type Callee, type Variable } from "./callees";
import { answeredLate, INSTANTS, longListLike } from "./habits";
import { Question } from "./made-replies";
import { isParameter, unusedName } from "../../core/script/names";
import { isSeed, membersOf, type Studied } from "./studied-script";
import { withSurrounding } from "./surroundings";

const MAX_LISTED = 300;

export class ScriptVarier {
  private readonly varier: Varier;
  private readonly surroundings: readonly string[];

  constructor(
    private readonly chance: Chance,
    private readonly knowledge: Knowledge,
    private readonly callees: Callees,
    private readonly maker: Maker,
  ) {
    this.varier = new Varier(chance, maker);
    // A library's variables mostly turn on logging, which would fill its transcripts.
    const isProgram =
      knowledge.surroundings.includes(ARGUMENTS) ||
      callees.exports.every(({ member }) => member.kind === "value");
    this.surroundings = isProgram ? knowledge.surroundings : [];
  }

  vary(studied: Studied): Script | undefined {
    const { chance, varier, knowledge, maker } = this;
    const { script, clues } = studied;
    const at = chance.is(0.4) ? script.length - 1 : chance.below(script.length);
    const [spots, context] = [studied.spots[at] ?? [], this.contextAt(studied, at)];
    const hasObjects = studied.variables.some((each) =>
      each?.offer?.members.some(({ kind }) => kind !== "value"),
    );
    return chance.among<Script>(
      [10, () => varier.vary(spots, context)],
      [3, () => varier.towardsOperand(spots, clues)],
      [4, () => this.withWantedField(studied)],
      [clues.asked.length > 0 ? 8 : 0, () => this.withReply(studied)],
      [
        this.surroundings.length > 0 ? 5 : 0,
        () =>
          withSurrounding(script, chance.pick(this.surroundings) ?? ARGUMENTS, { chance, maker, context }),
      ],
      [script.some(replyIn) ? 4 : 0, () => this.withOtherReply(studied)],
      [script.length > 1 ? 1.5 : 0, () => this.withSameObject(studied)],
      [0.3, () => this.withLongList(studied, at)],
      [
        knowledge.readsClock && !script.some(({ value }) => isCallOf(value, "setClock")) ? 2 : 0,
        () =>
          script.toSpliced(script.filter(isSeed).length, 0, {
            value: call("setClock", scalar(chance.pick(INSTANTS))),
          }),
      ],
      [2, () => this.withOtherArity(studied, at)],
      [hasObjects ? 10 : 0.7, () => this.withCallOnVariable(studied)],
      [1, () => this.withExport(studied)],
      [1, () => this.withOtherCallee(studied, at)],
      [hasObjects || knowledge.drawsAtRandom ? 2 : 0.1, () => this.withRepeat(script, at)],
      [hasObjects ? 3 : 0, () => this.withSecondStart(script)],
      [0.7, () => this.withSharedArgument(studied, at)],
      [
        0.5,
        () =>
          script.length > 1 && !variableOf(withoutIdleVariables(script)[at] as Step)
            ? script.toSpliced(at, 1)
            : undefined,
      ],
      [
        knowledge.drawsAtRandom ? 5 : 0,
        () => [
          { value: call("seedRandom", scalar(chance.below(1000))) },
          ...script.filter((step) => !isSeed(step)),
        ],
      ],
      [
        knowledge.waits ? 1 : 0,
        () => script.toSpliced(at + 1, 0, { value: call("wait", scalar(chance.one(10, 100, 1000, 60_000))) }),
      ],
    );
  }

  private withWantedField(studied: Studied): Script | undefined {
    const { wanted } = studied.clues;
    const hinted = wanted.filter(([, name]) => this.knowledge.usage.hints.keys.includes(name));
    const [part = -1, key = ""] =
      this.chance.pick(hinted.length > 0 && this.chance.is(0.5) ? hinted : wanted) ?? [];
    const source = partsOf(studied.script)[part];
    const at = studied.spots.findIndex((own) => own.some(({ value }) => value === source));
    const spot = studied.spots[at]?.find(({ value }) => value === source);
    return spot && this.varier.withField(spot, key, this.contextAt(studied, at));
  }

  private withReply(studied: Studied): Script {
    const { chance, maker, knowledge } = this;
    const [name = "", expected] = chance.pick(studied.clues.asked) ?? [];
    const make = (slot: Slot): Expression => maker.make(slot, this.contextAt(studied, 0), 1);
    const reply = new Question(name, knowledge, expected).anyReply(chance, make);
    return studied.script.toSpliced(
      studied.script.findIndex((step) => !isSeed(step) && !replyIn(step)),
      0,
      replyStep(reply),
    );
  }

  /** A collaborator answers otherwise, or late, or otherwise only the first time. */
  private withOtherReply(studied: Studied): Script | undefined {
    const { chance, maker, knowledge } = this;
    const { script } = studied;
    const step = chance.pick(script.filter(replyIn)) as Step;
    const [at, { name, callbacks }] = [script.indexOf(step), replyIn(step) as Reply];
    if (name.startsWith("process.") || isOfDatabase(name)) return undefined;
    const question = new Question(name, knowledge, callbacks.length > 0 ? "callback" : undefined);
    const other = question.anyReply(chance, (slot) => maker.make(slot, this.contextAt(studied, 0), 1));
    return chance.is(0.15)
      ? script.with(at, answeredLate(step))
      : script.toSpliced(at, chance.one(1, 1, 0), replyStep(other));
  }

  /** Code that compares objects needs the same one in two places. */
  private withSameObject({ script, spots }: Studied): Script | undefined {
    const isObject = ({ value }: Spot<Script>): boolean =>
      (value.kind === "record" || (value.kind === "call" && (value.isNew || isCallOf(value, "spy")))) &&
      namesUsedIn([{ value }]).every(
        (name) => !isParameter(name) && !script.some((step) => variableOf(step) === name),
      );
    const places = spots.flatMap((own, at) => own.filter(isObject).map((spot) => ({ spot, at })));
    const [first, second] = [this.chance.pick(places), this.chance.pick(places)];
    if (!first || !second || first.at === second.at) return undefined;
    const { value } = first.spot;
    if (isCallOf(value, "spy") && replyIn(script[second.at] as Step)) return undefined;
    const noun = value.kind === "call" && value.isNew ? (value.path.at(-1) ?? "") : "item";
    const name = unusedName(noun, new Set([...namesUsedIn(script), ...script.map(variableOf)]));
    const shared = first.spot
      .put(named(name))
      .with(second.at, second.spot.put(named(name))[second.at] as Step);
    return shared.toSpliced(Math.min(first.at, second.at), 0, { target: [name], value });
  }

  private withLongList({ spots }: Studied, at: number): Script | undefined {
    const { chance } = this;
    const spot = chance.pick((spots[at] ?? []).filter(({ value }) => value.kind === "list"));
    const count = Math.round(this.maker.scalars.number()) * chance.one(1, 1, 2) + chance.one(0, 1);
    const longer = count > 3 && count <= MAX_LISTED ? longListLike(spot?.value, count) : undefined;
    return longer && spot?.put(longer);
  }

  private withOtherArity(studied: Studied, at: number): Script | undefined {
    const [step, signature] = [studied.script[at], studied.signatures[at]];
    if (step?.value.kind !== "call" || signature === undefined) return undefined;
    const { items } = step.value;
    const { slots, isChecked } = signature;
    const mayGrow = items.length < slots.length + (slots.at(-1)?.isRest ? 5 : 0);
    const mayShrink = items.length > 0 && (!isChecked || slotAmong(slots, items.length - 1).isOptional);
    const others = this.chance.among(
      [
        mayGrow ? 4 : 0,
        () => [...items, this.maker.make(slotAmong(slots, items.length), this.contextAt(studied, at))],
      ],
      [mayShrink ? 1 : 0, () => items.slice(0, -1)],
    );
    return others && studied.script.with(at, { ...step, value: { ...step.value, items: others } });
  }

  private withCallOnVariable({ script, variables, neighbours }: Studied): Script | undefined {
    const { chance } = this;
    const known = variables.filter((each) => each !== undefined);
    const owner = chance.is(0.5) ? known[0] : chance.pick(known);
    const members = membersOf(owner);
    const after = variables.indexOf(owner) + 1;
    const at = chance.is(0.7) ? script.length : after + chance.below(script.length - after + 1);
    const steps = Array.from({ length: chance.one(1, 1, 1, 2, 3) }, () =>
      chance.among<Callee>(
        [12, () => chance.pick(members.filter(({ member }) => member.kind !== "value"))],
        [1, () => chance.pick(members)],
      ),
    ).flatMap((callee) =>
      callee ? this.callees.stepFor(callee, neighbours, variablesBefore(variables, at)) : [],
    );
    return steps.length === 0 ? undefined : script.toSpliced(at, 0, ...steps);
  }

  private withExport({ script, variables, neighbours }: Studied): Script | undefined {
    const [callee, at] = [
      this.anExport(),
      this.chance.is(0.6) ? script.length : this.chance.below(script.length),
    ];
    return (
      callee &&
      script.toSpliced(at, 0, this.callees.stepFor(callee, neighbours, variablesBefore(variables, at)))
    );
  }

  /** What suits one function often suits its neighbour. */
  private withOtherCallee({ script, variables, signatures }: Studied, at: number): Script | undefined {
    const step = withoutIdleVariables(script)[at];
    if (step?.value.kind !== "call" || step.target || signatures[at]?.isChecked !== false) return undefined;
    const { path } = step.value;
    const owner = variables.find((each) => each?.name === path[0]);
    const other = owner ? this.chance.pick(membersOf(owner)) : this.anExport();
    if (other === undefined || !/function|class/.test(other.member.kind)) return undefined;
    return script.with(at, {
      value: { ...step.value, path: other.path, isNew: other.member.kind === "class" },
    });
  }

  private withRepeat(script: Script, at: number): Script | undefined {
    const step = withoutIdleVariables(script)[at];
    if (step?.value.kind !== "call" || isSeed(step)) return undefined;
    if (step.target || this.chance.is(0.4))
      return script.toSpliced(this.chance.one(at + 1, script.length), 0, { value: step.value });
    const times = this.chance.one(
      2,
      3,
      5,
      9,
      10,
      18,
      20,
      50,
      300,
      (step.times ?? 3) + this.chance.one(1, -1),
      Math.round(this.maker.scalars.number()),
    );
    return times > 1 && times <= 2000 ? script.with(at, { ...step, times }) : undefined;
  }

  /** Making a second object shows what the two share. */
  private withSecondStart(script: Script): Script | undefined {
    const first = script.find((step) => variableOf(step) !== undefined && step.value.kind === "call");
    const after = script.indexOf(first as Step) + 1;
    const at = this.chance.one(script.length - 1, after + this.chance.below(script.length - after));
    return first && at > after ? script.toSpliced(at, 0, { value: first.value }) : undefined;
  }

  /** With a name, one object or callback can be given twice. */
  private withSharedArgument(
    { script, spots, variables, signatures }: Studied,
    at: number,
  ): Script | undefined {
    const spot = this.chance.pick(
      (spots[at] ?? []).filter(
        ({ value }) =>
          /list|record|callback/.test(value.kind) &&
          namesUsedIn([{ value }]).every((name) => !isParameter(name)),
      ),
    );
    if (spot === undefined || signatures[at]?.isChecked !== false) return undefined;
    const name = unusedName(
      spot.value.kind === "callback" ? "listener" : "item",
      new Set([...namesUsedIn(script), ...variables.map((each) => each?.name)]),
    );
    const shared = spot.put(named(name));
    const { value } = shared[at] as Step;
    const other = this.chance.pick(
      membersOf(variables.find((each) => "path" in value && each?.name === value.path[0])).filter(
        ({ member }) => member.kind === "function",
      ),
    );
    return [
      ...shared.toSpliced(at, 0, { target: [name], value: spot.value }),
      { value: value.kind === "call" && other ? { ...value, path: other.path } : value },
    ];
  }

  anExport(): Callee | undefined {
    const { exports } = this.callees;
    return this.chance.pick(
      exports.filter(
        ({ member, path }) => member.kind !== "value" && (path.length < 3 || this.chance.is(0.3)),
      ),
    );
  }

  private contextAt({ signatures, neighbours, variables }: Studied, at: number): ValueContext {
    return this.callees.contextFor(
      signatures[at]?.isChecked ?? false,
      neighbours,
      variablesBefore(variables, at),
    );
  }
}

function variablesBefore(variables: Studied["variables"], at: number): Variable[] {
  return variables.slice(0, at).filter((each) => each !== undefined);
}
