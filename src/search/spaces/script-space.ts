// Inputs that are scripts of calls to a module.
import type { Clues, Offer } from "../../core/clues";
import type { JsonInput } from "../../core/json-input";
import { readScript } from "../../core/script/read-script";
import {
  call,
  isHelper,
  namesUsedIn,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import { hasRealSurroundings, replyIn } from "../../core/script/replies";
import { scriptToInput } from "../../core/script/spell";
import type { Chance } from "../chance";
import type { Space } from "../explorer";
import type { Knowledge } from "../knowledge";
import { Maker } from "../values/maker";
import { withoutIdleVariables } from "../values/simpler";
import { Callees } from "./callees";
import { isParameter } from "../../core/script/names";
import { isSeed, study } from "./studied-script";
import { ScriptVarier } from "./script-varier";

const MAX_STEPS = 14;
const MAX_LENGTH = 1200;
const MAX_EXAMPLES = 150;

export class ScriptSpace implements Space {
  readonly seeds: JsonInput[];
  readonly callees: Callees;
  private readonly maker: Maker;
  private readonly varier: ScriptVarier;

  constructor(chance: Chance, knowledge: Knowledge, exports: Offer, stored: readonly JsonInput[]) {
    this.maker = new Maker(chance, knowledge.usage);
    this.callees = new Callees(chance, knowledge, this.maker, exports, exports.text ?? "subject");
    this.varier = new ScriptVarier(chance, knowledge, this.callees, this.maker);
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
    const callee = this.varier.anExport();
    return this.inputOf(callee ? [this.callees.stepFor(callee, [], [])] : undefined);
  }

  learn(input: JsonInput, clues: Clues): () => JsonInput | undefined {
    const studied = study(readScript(JSON.parse(input)), clues, this.callees);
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
    return () => this.inputOf(this.varier.vary(studied), input.length);
  }

  private inputOf(script: Script | undefined, parentLength = 0): JsonInput | undefined {
    if (script && !hasRealSurroundings(script)) return undefined;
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
