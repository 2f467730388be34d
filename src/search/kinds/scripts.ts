// Inputs that are scripts of calls to a module.
import { bothAtOnce, type Both } from "../../core/both";
import type { Offer } from "../../core/clues";
import { UserError } from "../../core/errors";
import { inChunks } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { isMisuse } from "../../core/observation";
import { isParameter } from "../../core/script/names";
import { readScript } from "../../core/script/read-script";
import { hasRealSurroundings, openingRepliesOf, replyIn } from "../../core/script/replies";
import {
  call,
  isCallOf,
  isHelper,
  namesUsedIn,
  type Expression,
  type Script,
  partsOf,
} from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import type { Chance } from "../chance";
import type { Answers } from "../edges/answers";
import { asExample, type GeneratedInput } from "../inputs";
import { knowledgeOf, type Knowledge } from "../knowledge";
import { scenesFor } from "../knowledge/scenes";
import type { Find, ObservedInput, Side } from "../side";
import { Surface } from "../surface";
import { exoticFor } from "../values/exotic";
import { Maker } from "../values/maker";
import { simplerScripts, withoutIdleVariables } from "../values/simpler";
import { Callees, type Offered } from "./callees";
import { Fit } from "./fit";
import type { InputKind, OpenSpace, RunInFull, Space } from "./input-kind";
import { Openings } from "./openings";
import { narrowedTo, targetsAmong } from "./script-targets";
import { ScriptVarier } from "./script-varier";
import { isSeed, study } from "./studied-script";

const MAX_STEPS = 14;
const MAX_LENGTH = 1200;
const MAX_ITEMS = 2100;
const MAX_EXAMPLES = 150;
/** A longer transcript is more than anyone would review. */
const MAX_TRANSCRIPT = 6000;
const OFFERS_AT_A_TIME = 30;

/** `isChecked` keeps shrinking to changes that no type could forbid. */
export function scriptsOfCalls(isChecked: boolean): InputKind {
  return {
    home: "scripts",
    openSpace: (setting) => openSpace(setting, isChecked),
    simpler: ({ input }) => inChunks(simplerScripts(input, isChecked), OFFERS_AT_A_TIME),
  };
}

/** What a module offers, and how many steps it takes to load. It may need the replies of some `script` for that. */
export async function exportsOf(
  { suite, version }: Side,
  script = suite.cases[0]?.inputs[0] ?? "[]",
): Promise<Offered & { readonly steps: number }> {
  const input = scriptToInput(openingRepliesOf(readScript(JSON.parse(script))));
  const options = { limitMs: suite.runner.timeoutMs, purpose: "learn" } as const;
  const [{ clues, crash, steps = 0 } = {}] = await suite.observe(version, [input], options);
  if (clues?.exports !== undefined) return { ...clues.exports, uses: clues.uses, steps };
  throw new UserError(`${suite.file.id}: ${crash?.reason ?? "its exports could not be listed"}`);
}

async function openSpace(setting: Parameters<OpenSpace>[0], isChecked: boolean): Promise<Space> {
  const { sides, steered, chance, changed, loading, module, focus, only } = setting;
  const { suite, version } = sides.after;
  const lone = sides.before === sides.after ? exportsOf(sides.after, loading) : undefined;
  const listing = bothAtOnce((side) => lone ?? exportsOf(sides[side]));
  const knowledge = knowledgeOf(version.tree, steered, changed, sides.before.version.tree);
  const [offers, surface] = [await listing, new Surface(knowledge.signatures)];
  const offered = lone ? offers.after : { ...surface.sharedExports(offers), uses: offers.after.uses };
  const stored = suite.examples.flatMap(({ inputs }) => inputs);
  const isShared = (script: Script): boolean =>
    partsOf(script).every(
      (part) => !("path" in part) || !surface.changes.some(({ name }) => part.path.includes(name)),
    );
  const scenes = (module ? scenesFor(version.tree, module, offered.text ?? "subject", focus) : [])
    .map(({ script }) => script)
    .filter(isShared);
  const { settings } = suite;
  const answers = settings.databases?.length
    ? (require("../edges/workshop") as typeof import("../edges/workshop")).dataOf(
        version.tree,
        steered.map(({ code }) => code),
        knowledge,
        settings,
      ).answers
    : undefined;
  // Two versions may differ on an odd input, which is worth knowing. No master should hold one.
  const space = new ScriptSpace(chance, knowledge, narrowedTo(only, offered), {
    stored,
    scenes,
    isStrict: lone !== undefined,
    answers,
  });
  const { fit, callees } = space;
  const old = lone
    ? space
    : new ScriptSpace(chance, knowledge, offers.before, { stored: [], scenes, isStrict: false });
  const isExotic = exoticFor([...steered.map(({ code }) => code.source), ...scenes.map(scriptToInput)]);
  const judged = (test: (script: Script) => boolean): ((input: JsonInput) => boolean) => {
    const known = new Map<JsonInput, boolean>();
    return (input) =>
      known.get(input) ?? (known.set(input, test(readScript(JSON.parse(input)))).get(input) as boolean);
  };
  return Object.assign(space, {
    // A recorded script may be longer, and its variations with it.
    maxSize: loading ? Infinity : Math.max(MAX_TRANSCRIPT, ...stored.map(({ length }) => 3 * length)),
    stepsOfLoading: offers.after.steps,
    targets: targetsAmong(callees.exports, only),
    open: (run: RunInFull) => new Openings(knowledge, callees, fit, run, answers).open(scenes),
    plainer: (input: GeneratedInput) => inChunks(fit.plainer(input, isChecked), OFFERS_AT_A_TIME),
    breaksTypes: judged(
      (script) =>
        old.fit.hasExtraArguments(script) || (fit.misfitsIn(script) > 0 && old.fit.misfitsIn(script) > 0),
    ),
    isExotic: judged(isExotic),
    isAnswered: (observed: ObservedInput) => fit.isAnswered(observed),
    twice({ input }: GeneratedInput) {
      const script = readScript(JSON.parse(input));
      return fit.inputOf([...script, ...script.slice(-1).map(({ value }) => ({ value }))]);
    },
    sharedMembers(members: Both<Offer>) {
      old.callees.meet([members.before]);
      return surface.sharedMembers(members);
    },
    exportChanges: () => surface.changes,
  });
}

interface Beginnings {
  readonly stored: readonly JsonInput[];
  readonly scenes: readonly Script[];
  /** It makes no script that fits the code worse than the one that it came from. */
  readonly isStrict: boolean;
  readonly answers?: Answers;
}

class ScriptSpace implements Omit<Space, "maxSize"> {
  readonly seeds: GeneratedInput[];
  readonly callees: Callees;
  readonly fit: Fit;
  private readonly maker: Maker;
  private readonly varier: ScriptVarier;
  private readonly isStrict: boolean;
  private readonly answers?: Answers;

  constructor(
    private readonly chance: Chance,
    knowledge: Knowledge,
    offered: Offered,
    { stored, scenes, isStrict, answers }: Beginnings,
  ) {
    const usualMethods = new Set(
      partsOf(scenes.flat()).map((part) => ("path" in part ? part.path[1] : undefined)),
    );
    [this.isStrict, this.answers] = [isStrict, answers];
    this.maker = new Maker(chance, knowledge.usage);
    this.callees = new Callees(chance, knowledge, this.maker, offered, usualMethods);
    this.varier = new ScriptVarier(chance, knowledge, this.callees, this.maker);
    this.fit = new Fit(knowledge, this.callees, scenes);
    const firsts = this.callees.exports.flatMap((callee): (GeneratedInput | undefined)[] => {
      const step = this.callees.stepFor(callee, [], []);
      const { value } = step;
      if (value.kind !== "call" || this.callees.signatureOf(callee.member).isChecked)
        return [this.inputOf([step])];
      const examples = this.callees.examplesFor(callee).slice(0, MAX_EXAMPLES);
      const written = examples.map((items) => this.fit.inputOf([{ value: { ...value, items } }]));
      return [this.inputOf([{ value: { ...value, items: [] } }]), ...written];
    });
    const examples = this.callees.exports.flatMap((callee) => this.callees.examplesFor(callee).flat());
    for (const value of examples) this.maker.remember("", value);
    const loading = scriptToInput([{ value: call("load") }]);
    this.seeds = [...[...stored, loading].map(asExample), ...firsts.filter((each) => each !== undefined)];
  }

  fresh(): GeneratedInput | undefined {
    const callee = this.varier.anExport();
    return callee && this.inputOf([this.callees.stepFor(callee, [], [])]);
  }

  learn(find: Find): () => GeneratedInput | undefined {
    const { input, clues } = find;
    const studied = study(readScript(JSON.parse(input)), clues, this.callees);
    const { scalars } = this.maker;
    this.callees.meet(clues.offers);
    for (const pattern of clues.patterns) scalars.addPattern(...pattern);
    for (const [left, right] of clues.operands) if (left === undefined) scalars.mention(right);
    for (const offer of clues.offers) if (offer?.text) scalars.proven.add(offer.text);
    if (!isMisuse(find) && !find.hasThrown && !clues.offers.at(-1)?.isRefusal) {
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
    const parent = {
      length: input.length,
      steps: studied.script.length,
      misfits: this.fit.misfitsIn(studied.script),
    };
    const { answers, chance } = this;
    const { script } = studied;
    const answered = answers
      ? [answers.completed(script, clues), ...answers.denials(script), ...answers.failures(script, clues)]
      : [];
    return () =>
      this.inputOf(answers && chance.is(0.2) ? chance.pick(answered) : this.varier.vary(studied), parent);
  }

  private inputOf(
    varied: Script | undefined,
    parent = { length: 0, steps: 0, misfits: 0 },
  ): GeneratedInput | undefined {
    if (!varied || !hasRealSurroundings(varied) || varied.findLastIndex(isSeed) > 0) return undefined;
    const replies = varied.filter(replyIn);
    // A collaborator that answered by calling the module could go round for ever.
    const isExport = (name: string): boolean => this.callees.exports.some(({ path }) => path[0] === name);
    const isTooLong =
      varied.length - replies.length > Math.max(MAX_STEPS, Math.min(parent.steps + 2, 2 * MAX_STEPS));
    if (partsOf(varied).some(isHugeList)) return undefined;
    if (isTooLong || namesUsedIn(replies).some(isExport)) return undefined;
    if (this.isStrict && this.fit.misfitsIn(varied) > parent.misfits) return undefined;
    const made = this.fit.inputOf(withoutIdleVariables(varied));
    return made.input.length <= Math.max(MAX_LENGTH, parent.length + 50) ? made : undefined;
  }
}

function isHugeList(part: Expression): boolean {
  const count = isCallOf(part, "listOf") ? part.items[0] : undefined;
  return count?.kind === "scalar" && Number(count.value) > MAX_ITEMS;
}
