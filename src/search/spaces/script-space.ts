// Inputs that are scripts of calls to a module.
import type { Clues, Offer } from "../../core/clues";
import type { JsonInput } from "../../core/json-input";
import { readScript } from "../../core/script/read-script";
import {
  call,
  isHelper,
  named,
  namesUsedIn,
  partsOf,
  scalar,
  variableOf,
  withChild,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import { replyIn, replyStep } from "../../core/script/replies";
import { scriptToInput } from "../../core/script/spell";
import type { Chance } from "../chance";
import type { Space } from "../explorer";
import type { Knowledge } from "../knowledge";
import { ANY } from "../knowledge/shapes";
import type { Signature } from "../knowledge/signatures";
import { Maker, type Setting } from "../values/maker";
import { withoutIdleVariables } from "../values/simpler";
import { spotsIn, type Spot } from "../values/spots";
import { Varier } from "../values/varier";
import { Callees, slotAmong, type Callee, type Variable } from "./callees";
import { replyFor } from "./made-replies";
import { isParameter, nounFor, unusedName } from "../../core/script/names";

const MAX_STEPS = 14;
const MAX_LENGTH = 1200;
const MAX_EXAMPLES = 150;

/** A script that has run, with what its steps called and gave. Each result that could be used has a name. */
interface Studied {
  readonly script: Script;
  readonly clues: Clues;
  readonly variables: readonly (Variable | undefined)[];
  readonly signatures: readonly (Signature | undefined)[];
  readonly spots: readonly (readonly Spot<Script>[])[];
  readonly neighbours: readonly Expression[];
}

export class ScriptSpace implements Space {
  readonly seeds: JsonInput[];
  readonly callees: Callees;
  private readonly maker: Maker;
  private readonly varier: Varier;

  constructor(
    private readonly chance: Chance,
    private readonly knowledge: Knowledge,
    exports: Offer,
    stored: readonly JsonInput[],
  ) {
    this.maker = new Maker(chance, knowledge.usage);
    this.varier = new Varier(chance, this.maker);
    this.callees = new Callees(chance, knowledge, this.maker, exports, exports.text ?? "subject");
    const firsts = this.callees.exports.flatMap((callee): Step[] => {
      const step = this.callees.stepFor(callee, [], []);
      const { value } = step;
      if (value.kind !== "call" || this.callees.signatureOf(callee.member).isChecked) return [step];
      return [[], ...this.callees.examplesFor(callee).slice(0, MAX_EXAMPLES)].map((items) => ({
        value: { ...value, items },
      }));
    });
    const examples = this.callees.exports.flatMap((callee) => this.callees.examplesFor(callee).flat());
    for (const value of examples) this.maker.remember("", value);
    this.seeds = [...stored, ...[{ value: call("load") }, ...firsts].map((step) => scriptToInput([step]))];
  }

  fresh(): JsonInput | undefined {
    const callee = this.anExport();
    return this.inputOf(callee ? [this.callees.stepFor(callee, [], [])] : undefined);
  }

  learn(input: JsonInput, clues: Clues): () => JsonInput | undefined {
    const studied = this.study(readScript(JSON.parse(input)), clues);
    const { scalars } = this.maker;
    this.callees.meet(clues.offers);
    for (const pattern of clues.patterns) scalars.addPattern(...pattern);
    for (const [left, right] of clues.operands) if (left === undefined) scalars.mention(right);
    for (const offer of clues.offers) if (offer?.text) scalars.proven.add(offer.text);
    if (!clues.isMisuse && !clues.hasThrown && !clues.offers.at(-1)?.isRefusal) {
      const standsAlone = (value: Expression): boolean =>
        namesUsedIn([{ value }]).every(
          (name) => studied.variables.every((each) => each?.name !== name) && !isParameter(name),
        );
      for (const { slot, value } of studied.spots.flat())
        if (standsAlone(value)) this.maker.remember(slot.name, value);
      for (const { value } of studied.script)
        if (value.kind === "call" && !isHelper(value.path[0]) && value.items.every(standsAlone))
          this.callees.remember(value.path, value.items);
    }
    return () => this.inputOf(this.vary(studied), input.length);
  }

  private study(given: Script, clues: Clues): Studied {
    const taken = new Set([
      ...namesUsedIn(given),
      ...given.map(variableOf),
      ...this.callees.exports.map(({ path }) => path[0]),
    ]);
    const variables = given.map((step, index): Variable | undefined => {
      const offer = clues.offers[index];
      const isUsable =
        offer?.className !== undefined && !step.target && !step.times && step.value.kind === "call";
      const name =
        variableOf(step) ?? (isUsable ? unusedName(nounFor(offer.className, step.value), taken) : undefined);
      return name === undefined ? name : { name, offer };
    });
    const script = given.map((step, index) =>
      variables[index] ? { ...step, target: [variables[index].name] } : step,
    );
    const reachable = [...this.callees.exports, ...variables.flatMap(membersOf)];
    const signatures = script.map(({ value }) => {
      const callee =
        value.kind === "call" ? reachable.find(({ path }) => path.join() === value.path.join()) : undefined;
      return callee && this.callees.signatureOf(callee.member);
    });
    const spots = script.map((step, at) => {
      const put = (value: Expression): Script => script.with(at, { ...step, value });
      const { value } = step;
      if (value.kind !== "call")
        return value.kind === "name"
          ? []
          : spotsIn({ value, slot: { name: step.target?.at(-1) ?? "", shape: ANY }, put }).slice(
              variableOf(step) ? 1 : 0,
            );
      if (replyIn(step)) return spotsIn({ value, slot: { name: "", shape: ANY }, put }).slice(1);
      if (!signatures[at]) return [];
      return value.items.flatMap((item, index) =>
        spotsIn({
          value: item,
          slot: slotAmong(signatures[at]?.slots ?? [], index),
          put: (other) => put(withChild(value, index, other)),
        }),
      );
    });
    return {
      script,
      clues,
      variables,
      signatures,
      spots,
      neighbours: partsOf(script).filter(({ kind }) => kind === "scalar"),
    };
  }

  private vary(studied: Studied): Script | undefined {
    const { chance, varier, knowledge } = this;
    const { script, clues } = studied;
    const at = chance.is(0.4) ? script.length - 1 : chance.below(script.length);
    const [spots, setting] = [studied.spots[at] ?? [], this.settingAt(studied, at)];
    const hasObjects = studied.variables.some((each) =>
      each?.offer?.members.some(({ kind }) => kind !== "value"),
    );
    return chance.among<Script>(
      [10, () => varier.vary(spots, setting)],
      [3, () => varier.towardsOperand(spots, clues)],
      [4, () => this.withWantedField(studied)],
      [clues.asked.length > 0 ? 8 : 0, () => this.withReply(studied)],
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
    return spot && this.varier.withField(spot, key, this.settingAt(studied, at));
  }

  private withReply(studied: Studied): Script {
    const { chance, maker, knowledge } = this;
    const [name = "", takesCallback = false] = chance.pick(studied.clues.asked) ?? [];
    const reply = replyFor(name, takesCallback, chance, maker, knowledge, this.settingAt(studied, 0));
    return studied.script.toSpliced(
      studied.script.findIndex((step) => !isSeed(step) && !replyIn(step)),
      0,
      replyStep(reply),
    );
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
        () => [...items, this.maker.make(slotAmong(slots, items.length), this.settingAt(studied, at))],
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

  private anExport(): Callee | undefined {
    const { exports } = this.callees;
    return this.chance.pick(
      exports.filter(
        ({ member, path }) => member.kind !== "value" && (path.length < 3 || this.chance.is(0.3)),
      ),
    );
  }

  private settingAt({ signatures, neighbours, variables }: Studied, at: number): Setting {
    return this.callees.settingFor(
      signatures[at]?.isChecked ?? false,
      neighbours,
      variablesBefore(variables, at),
    );
  }

  private inputOf(script: Script | undefined, parentLength = 0): JsonInput | undefined {
    // A collaborator that answered by calling the module could go round for ever.
    const namesInReplies = namesUsedIn(script?.filter(replyIn) ?? []);
    if (this.callees.exports.some(({ path }) => namesInReplies.includes(path[0] ?? ""))) return undefined;
    const input =
      script && script.filter((step) => !replyIn(step)).length <= MAX_STEPS && !script.slice(1).some(isSeed)
        ? scriptToInput(withoutIdleVariables(script))
        : undefined;
    return input !== undefined && input.length <= Math.max(MAX_LENGTH, parentLength + 50) ? input : undefined;
  }
}

function membersOf(variable: Variable | undefined): Callee[] {
  return variable?.offer?.members.map((member) => ({ member, path: [variable.name, ...member.path] })) ?? [];
}

function variablesBefore(variables: Studied["variables"], at: number): Variable[] {
  return variables.slice(0, at).filter((each) => each !== undefined);
}

function isSeed({ value }: Step): boolean {
  return value.kind === "call" && value.path.join() === "seedRandom";
}
