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
  isHelper,
  namesUsedIn,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import type { Chance } from "../chance";
import type { Find } from "../corpus";
import { asExample, type GeneratedInput } from "../inputs";
import { knowledgeOf, type Knowledge } from "../knowledge";
import type { Side } from "../side";
import { Surface } from "../surface";
import { Maker } from "../values/maker";
import { simplerScripts, withoutIdleVariables } from "../values/simpler";
import { Callees } from "./callees";
import type { InputKind, OpenSpace, Space } from "./input-kind";
import { ScriptVarier } from "./script-varier";
import { isSeed, study } from "./studied-script";

const MAX_STEPS = 14;
const MAX_LENGTH = 1200;
const MAX_EXAMPLES = 150;
/** A longer transcript is more than anyone would review. */
const MAX_TRANSCRIPT = 6000;
const OFFERS_AT_A_TIME = 30;

/** `isChecked` keeps shrinking to changes that no type could forbid. */
export function scriptsOfCalls(isChecked: boolean): InputKind {
  return {
    home: "scripts",
    openSpace,
    simpler: ({ input }) => inChunks(simplerScripts(input, isChecked), OFFERS_AT_A_TIME),
  };
}

/** What a module offers, and how many steps it takes to load. It may need the replies of some `script` for that. */
export async function exportsOf(
  { suite, version }: Side,
  script = suite.cases[0]?.inputs[0] ?? "[]",
): Promise<Offer & { readonly steps: number }> {
  const input = scriptToInput(openingRepliesOf(readScript(JSON.parse(script))));
  const options = { limitMs: suite.runner.timeoutMs, purpose: "learn" } as const;
  const [{ clues, crash, steps = 0 } = {}] = await suite.observe(version, [input], options);
  if (clues?.exports !== undefined) return { ...clues.exports, steps };
  throw new UserError(`${suite.file.id}: ${crash?.reason ?? "its exports could not be listed"}`);
}

const openSpace: OpenSpace = async ({ sides, steered, chance, changed, loading }) => {
  const { suite, version } = sides.after;
  const only = sides.before === sides.after ? exportsOf(sides.after, loading) : undefined;
  const listing = bothAtOnce((side) => only ?? exportsOf(sides[side]));
  const knowledge = knowledgeOf(version.tree, steered, changed);
  const [offers, surface] = [await listing, new Surface(knowledge.signatures)];
  const stored = suite.examples.flatMap(({ inputs }) => inputs);
  const space = new ScriptSpace(
    chance,
    knowledge,
    only ? offers.after : surface.sharedExports(offers),
    stored,
  );
  return Object.assign(space, {
    // A recorded script may be longer, and its variations with it.
    maxSize: loading ? Infinity : Math.max(MAX_TRANSCRIPT, ...stored.map(({ length }) => 3 * length)),
    stepsOfLoading: offers.after.steps,
    sharedMembers: (members: Both<Offer>) => surface.sharedMembers(members),
    exportChanges: () => surface.changes,
  });
};

class ScriptSpace implements Omit<Space, "maxSize"> {
  readonly seeds: GeneratedInput[];
  readonly callables: string[];
  private readonly callees: Callees;
  private readonly maker: Maker;
  private readonly varier: ScriptVarier;

  constructor(chance: Chance, knowledge: Knowledge, exports: Offer, stored: readonly JsonInput[]) {
    this.maker = new Maker(chance, knowledge.usage);
    this.callees = new Callees(chance, knowledge, this.maker, exports, exports.text ?? "subject");
    this.varier = new ScriptVarier(chance, knowledge, this.callees, this.maker);
    this.callables = this.callees.exports.flatMap(({ path, member }) =>
      member.kind === "value" ? [] : path.join("."),
    );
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
    this.seeds = [
      ...stored,
      ...[{ value: call("load") }, ...firsts].map((step) => scriptToInput([step])),
    ].map(asExample);
  }

  readonly breaksTypes = (input: JsonInput): boolean => this.callees.breaksTypes(input);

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
    return () => this.inputOf(this.varier.vary(studied), input.length);
  }

  private inputOf(varied: Script | undefined, parentLength = 0): GeneratedInput | undefined {
    if (!varied || !hasRealSurroundings(varied) || varied.findLastIndex(isSeed) > 0) return undefined;
    const replies = varied.filter(replyIn);
    // A collaborator that answered by calling the module could go round for ever.
    const isExport = (name: string): boolean => this.callees.exports.some(({ path }) => path[0] === name);
    if (varied.length - replies.length > MAX_STEPS || namesUsedIn(replies).some(isExport)) return undefined;
    const script = withoutIdleVariables(varied);
    const input = scriptToInput(script);
    return input.length <= Math.max(MAX_LENGTH, parentLength + 50) ? { input, script } : undefined;
  }
}
