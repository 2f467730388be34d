// Gathers what a search wants to know of a script's run. None of it reaches the transcript.
import { fieldOf } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { isMisuse, type Flaw, type Purpose, type Signs } from "../../core/observation";
import { isError } from "../../core/print/reflection";
import { replyIn } from "../../core/script/replies";
import { partsOf, type Expression } from "../../core/script/script";
import type { Printout } from "../sandbox/printout";
import { NoSuchName } from "./interpreter";
import type { LoadedCode } from "./loaded-code";
import { OF_A_MODULE, offerOf } from "./offers";
import { PassedFunctions } from "./passed-functions";
import type { Replies } from "./replies";

const MAX_WANTED = 100;
const MAX_WANTED_NAMES = 8;

export interface Search {
  readonly signs: Signs;
  readonly purpose?: Purpose;
}

export class ScriptWatcher {
  private readonly names: string[] = [];
  private readonly wanted: [part: number, key: string][];
  private readonly passedFunctions = new PassedFunctions();
  private readonly parts = lazy(() => partsOf(this.replies.script));

  constructor(
    private readonly search: Search,
    private readonly printout: Printout,
    private readonly replies: Replies,
    private readonly code: LoadedCode,
  ) {
    this.wanted = search.signs.clues?.wanted ?? [];
  }

  /** A script with no call is how a search asks for the exports. */
  onStart(offered: () => unknown, name: string, uses: object = {}): void {
    const { clues } = this.search.signs;
    if (!clues || !this.replies.script.every(replyIn)) return;
    clues.exports = { ...offerOf(offered(), this.code, OF_A_MODULE), text: name };
    clues.uses = offerOf(uses, this.code, OF_A_MODULE);
  }

  /** Gives the record back, in a form that notes which fields the code looks for in vain. */
  onRecord(record: object, source: Expression): object {
    const { wanted, printout, parts, search } = this;
    if (search.purpose === undefined || search.purpose === "scout") return record;
    return new Proxy(record, {
      get(target, key, receiver): unknown {
        const isMissing = typeof key === "string" && !(key in target) && key !== "then" && !printout.isOver;
        const part = isMissing && wanted.length < MAX_WANTED ? parts().indexOf(source) : -1;
        if (part >= 0 && !wanted.some(([at, each]) => at === part && each === key))
          wanted.push([part, key as string]);
        return Reflect.get(target, key, receiver);
      },
    });
  }

  onFunction(value: object): void {
    this.passedFunctions.add(value);
  }

  onSuccess(callee: string): void {
    this.names.push(callee);
  }

  onFlaw(flaw: Flaw): void {
    if (!isMisuse(this.search.signs)) this.search.signs.flaw = flaw;
  }

  onResult(step: number, value: unknown): void {
    const { clues } = this.search.signs;
    if (clues) clues.offers[step] = this.printout.silently(() => offerOf(value, this.code));
  }

  onMasked(className: string): void {
    (this.search.signs.maskedClasses ??= []).push(className);
  }

  onPromise(step: number): void {
    this.search.signs.clues?.promises.push(step);
  }

  onDataClass(className: string): void {
    this.search.signs.clues?.dataClasses.push(className);
  }

  /** Text that is not JSON is something that callers really meet. */
  onEngineError({ name }: Error): void {
    if (name !== "SyntaxError") this.search.signs.flaw = "misuse";
  }

  onFailure(error: unknown): void {
    const { signs } = this.search;
    if (signs.clues) signs.clues.failure = isError(error) ? `${error.name}: ${error.message}` : undefined;
    signs.hasThrown = true;
    if (this.printout.missingName) signs.missingName = this.printout.missingName.problem;
    if (error instanceof NoSuchName || isWrongArgumentToNode(error)) signs.flaw = "misuse";
    else if (isError(error) && this.code.isFromEngine(error)) this.onEngineError(error);
  }

  onEnd(): void {
    const { replies, names } = this;
    const { signs } = this.search;
    this.passedFunctions.stopWatching();
    // With types, a record has such a method only because they ask for one.
    const mimicsData = replies.mimicsData && !this.code.isTyped;
    if (replies.takenForData.size > 0 || mimicsData || this.passedFunctions.becameText) signs.flaw = "unreal";
    for (const name of replies.asked) names.push(`?${name}`);
    // Where it failed for want of a field, having asked for that field is progress too.
    for (const [, key] of signs.flaw ? this.wanted.slice(0, MAX_WANTED_NAMES) : [])
      if (/^[a-z]\w*$/i.test(key)) names.push(`.${key}`);
    signs.names = names;
    if (signs.clues === undefined) return;
    const givenFunctions = replies.calleesGivenFunctions;
    for (const name of replies.asked)
      signs.clues.asked.push([
        name,
        givenFunctions.includes(name.slice(0, -2)) ? "callback" : replies.takenForData.get(name),
      ]);
    signs.clues.lastReply = replies.latest;
    signs.clues.hasStrayed = replies.hasUnusedAnswers;
    signs.clues.stoppedIn = this.printout.stoppedIn;
  }
}

function isWrongArgumentToNode(error: unknown): boolean {
  return isError(error) && fieldOf(error, "code") === "ERR_INVALID_ARG_TYPE";
}
