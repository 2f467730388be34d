// Runs a script, and prints all that its caller could see. Users' approved files hold this text.
import type { Clues, Detail } from "../../core/clues";
import { messageOf, UserError } from "../../core/errors";
import { Describer } from "../../core/print/describe";
import { compactly, type Printed } from "../../core/print/printed";
import { attempt, classNameOf, isError, isObject, spyNameOf, Thrown } from "../../core/print/reflection";
import type { Rules } from "../../core/releases";
import { partsOf, variableOf, type Expression, type Step } from "../../core/script/script";
import { replyIn } from "../../core/script/replies";
import { spellStep } from "../../core/script/spell";
import { isLoadFailure } from "../loader/load-error";
import { nextTurn } from "../sandbox/realm";
import type { Recording } from "../sandbox/recording";
import { Interpreter, NoSuchName } from "./interpreter";
import type { LoadedCode } from "./loaded-code";
import { OF_A_MODULE, offerOf } from "./offers";
import { PassedFunctions } from "./passed-functions";
import type { Replies } from "./replies";

/** How long a step waits for its promise, on a clock that is virtual by default. */
const PATIENCE_MS = 600_000;
const MAX_ITEMS = 100_000;
const PENDING = Symbol("pending");

export interface Stage {
  readonly recording: Recording;
  readonly code: LoadedCode;
  readonly replies: Replies;
  readonly rules: Rules;
  /** Waits for what the code has started without awaiting it. */
  readonly catchUp: () => Promise<void>;
  readonly printedOnLoading: string;
  readonly keepsKeyOrder: boolean;
  readonly renamedClasses?: readonly string[];
  /** A search is listening. */
  readonly search?: { readonly clues: Clues; readonly detail?: Detail };
}

export class Transcript {
  private readonly interpreter: Interpreter;
  private readonly names = new Map<unknown, string>();
  /** How each variable's object looked when it was last shown. */
  private readonly looks = new Map<object, string>();
  private readonly parts: Expression[];
  /** Callbacks that no variable holds are named when they are first called. */
  private readonly callbacks = new Map<object, string>();
  private readonly passedFunctions = new PassedFunctions();

  constructor(
    private readonly subject: unknown,
    private readonly name: string,
    private readonly stage: Stage,
  ) {
    this.parts = stage.search?.detail ? partsOf(stage.replies.script) : [];
    this.interpreter = new Interpreter(subject, name, stage.code, {
      onCallback: (callback, parameters) => {
        stage.replies.noteArguments(parameters);
        stage.recording.noteCall(this.nameOfCallback(callback), parameters);
      },
      onRecord: (record, source) => this.watched(record, source),
      onFunction: (value) => stage.search && this.passedFunctions.add(value),
      load: () => stage.recording.print(stage.printedOnLoading),
    });
    stage.replies.evaluate = (expression) => this.interpreter.evaluate(expression);
  }

  async perform(): Promise<void> {
    const { search, code, replies } = this.stage;
    if (search?.detail === "full" && replies.script.every(replyIn))
      search.clues.exports = { ...offerOf(this.interpreter.offered, code, OF_A_MODULE), text: this.name };
    await this.takeSteps().finally(() => this.passedFunctions.stopWatching());
    if (search === undefined) return;
    const givenFunctions = replies.calleesGivenFunctions;
    for (const name of replies.asked)
      search.clues.asked.push([
        name,
        givenFunctions.includes(name.slice(0, -2)) ? "callback" : replies.takenForData.get(name),
      ]);
    // With types, a record has such a method only because they ask for one.
    const mimicsData = replies.mimicsData && !code.isTyped;
    search.clues.isUnreal = replies.takenForData.size > 0 || mimicsData || this.passedFunctions.becameText;
    search.clues.isMisuse ||= search.clues.isUnreal;
    search.clues.hasStrayed = replies.hasUnusedAnswers;
    search.clues.stoppedIn = this.stage.recording.stoppedIn;
  }

  private async takeSteps(): Promise<void> {
    const { search, code, replies } = this.stage;
    for (const [index, step] of replies.script.entries()) {
      this.say(`> ${spellStep(step)}`);
      if (replies.add(step)) continue;
      for (let count = 0; count < (step.times ?? 1); count++) {
        const result = await this.take(step);
        await this.stage.catchUp();
        await replies.settled();
        if (
          search?.detail === "full" &&
          result &&
          (this.names.get(result.value) ?? variableOf(step)) === variableOf(step)
        )
          search.clues.offers[index] = this.stage.recording.silently(() => offerOf(result.value, code));
        if (result === undefined && variableOf(step) !== undefined) return;
        if (result === undefined) break;
      }
    }
    await nextTurn();
    for (const [object, look] of this.looks) {
      const now = this.look(object);
      if (now !== look) this.say(`${this.names.get(object)} is now ${now}`);
    }
  }

  /** A parameter of a callback, a spy or an effect. */
  show(value: unknown): string {
    return this.look(value, true);
  }

  /** Gives nothing if the step threw, or never ended. */
  private async take(step: Step): Promise<{ value: unknown } | undefined> {
    const { interpreter } = this;
    const { value: expression, target } = step;
    let watched: [object, string, number][] = [];
    let value = attempt(() => {
      if (expression.kind !== "call") return interpreter.evaluate(expression);
      const parameters = expression.items.map((item) => interpreter.evaluate(item));
      watched = parameters.flatMap((each, at) =>
        isObject(each) && typeof each !== "function" && !this.names.has(each)
          ? [[each, this.look(each), at]]
          : [],
      );
      return interpreter.call(expression, parameters);
    });
    const isQuiet = isSetUp(step);
    const isPromise =
      !(value instanceof Thrown) &&
      isObject(value) &&
      typeof attempt(() => Reflect.get(value as object, "then")) === "function";
    if (isPromise) {
      if (!isQuiet) this.say("Promise");
      value = await settled(value as Promise<unknown>);
    }
    if (target && !(value instanceof Thrown) && value !== PENDING)
      value = attempt(() => interpreter.assign(target, value));

    if (value === PENDING) this.say("still pending");
    else if (value instanceof Thrown)
      this.say(`${isPromise ? "rejected" : "threw"} ${this.failure(value.error)}`);
    else if (!isQuiet && (isPromise || value !== undefined))
      this.say((isPromise ? "resolved " : "") + (await this.shown(value)));
    for (const [argument, before, at] of watched) {
      const now = this.look(argument);
      if (now !== before) this.say(`argument ${at + 1} is now ${now}`);
    }
    if (value === PENDING || value instanceof Thrown) return undefined;
    if (expression.kind === "call") this.stage.search?.clues.called.push(this.calleeOf(expression.path));
    this.remember(step, value);
    return { value };
  }

  /** A variable stands as its class, whatever it is called. */
  private calleeOf([first = "", ...keys]: readonly string[]): string {
    const owner = this.interpreter.variables.get(first);
    return [isObject(owner) ? `(${classNameOf(owner)})` : first, ...keys].join(".");
  }

  private remember(step: Step, value: unknown): void {
    const variable = variableOf(step);
    if (variable === undefined || !isObject(value) || this.names.has(value)) return;
    // A new instance is not shown at once, so its first look is of nothing.
    const isNew = step.value.kind === "call" && step.value.isNew;
    if (typeof value !== "function")
      this.looks.set(value, isNew ? this.look(value).replace(/ \{[^]*/, " {}") : this.look(value));
    this.names.set(value, variable);
  }

  private failure(error: unknown): string {
    if (error instanceof UserError || isLoadFailure(error)) throw error;
    const { search, code, recording, rules } = this.stage;
    const kind = error instanceof NoSuchName ? NoSuchName.kindOf(error) : undefined;
    if (kind === "export" || kind === "member")
      recording.missingName ??= {
        problem: messageOf(error),
        mayPass: kind === "member" && !rules.needsSoundScripts,
      };
    if (search) [search.clues.hasThrown, search.clues.missingName] = [true, recording.missingName?.problem];
    if (search && isError(error) && (error instanceof NoSuchName || code.isFromEngine(error)))
      search.clues.isMisuse = true;
    return compactly(recording.silently(() => this.describer().describeThrown(error)));
  }

  private async shown(value: unknown): Promise<string> {
    const describer = this.describer();
    const printed = this.stage.recording.silently(() => describer.describe(value));
    if (describer.mustWait) await settled(describer.readContents());
    return compactly(printed);
  }

  /** A look that changes nothing, as reading an iterator or a stream would. */
  private look(value: unknown, mayUseName = false): string {
    const describe = (): Printed => this.describer(mayUseName ? undefined : value, true).describe(value);
    return compactly(this.stage.recording.silently(describe));
  }

  private describer(unnamed?: unknown, isGentle = false): Describer {
    const { code, keepsKeyOrder, renamedClasses } = this.stage;
    let itself = unnamed;
    return new Describer({
      keepsKeyOrder,
      maxItems: MAX_ITEMS,
      labelOf: (className) => (renamedClasses?.includes(className) ? "[Renamed]" : className),
      isPrivate: (key, owner) => code.isPrivate(key, owner),
      messageOf: (error) => (code.isFromEngine(error) ? undefined : error.message),
      nameOf: (value) => {
        if (value === itself && !isIterator(value)) return (itself = undefined);
        const name = this.names.get(value) ?? (value === this.interpreter.main ? this.name : undefined);
        if (name !== undefined) return name;
        // Being called must not look like a change to the object that holds it.
        if (unnamed === undefined && this.callbacks.has(value)) return this.callbacks.get(value);
        if (value === globalThis) return "globalThis";
        // A function's own name may be a local's.
        if (typeof value === "function") return spyNameOf(value) ? undefined : "[Function]";
        return isGentle && isIterator(value) ? "[Iterator]" : undefined;
      },
    });
  }

  private nameOfCallback(callback: object): string {
    const count = this.callbacks.size + 1;
    if (!this.names.has(callback) && !this.callbacks.has(callback))
      this.callbacks.set(callback, count === 1 ? "callback" : `callback${count}`);
    return this.names.get(callback) ?? (this.callbacks.get(callback) as string);
  }

  /** Tells a search which fields the code looks for. */
  private watched(record: object, source: Expression): object {
    const { search, recording } = this.stage;
    const part = this.parts.indexOf(source);
    if (search === undefined || part < 0) return record;
    const { wanted } = search.clues;
    return new Proxy(record, {
      get(target, key, receiver): unknown {
        const isMissing = typeof key === "string" && !(key in target) && key !== "then" && !recording.isOver;
        if (isMissing && wanted.length < 100 && !wanted.some(([at, each]) => at === part && each === key))
          wanted.push([part, key]);
        return Reflect.get(target, key, receiver);
      },
    });
  }

  private say(line: string): void {
    this.stage.recording.printLine(line);
  }
}

/** A step whose value would only repeat what it says. */
function isSetUp({ target, value }: Step): boolean {
  if (value.kind === "call" && value.path.join() === "wait") return true;
  return target !== undefined && (value.kind !== "call" || value.isNew || value.path.join() === "spy");
}

function isIterator(value: object): boolean {
  return (
    typeof value !== "function" &&
    typeof attempt(() => Reflect.get(value, "next")) === "function" &&
    Symbol.iterator in value
  );
}

async function settled(promise: PromiseLike<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS, PENDING)));
  try {
    return await Promise.race([promise, patience]);
  } catch (error) {
    return new Thrown(error);
  } finally {
    clearTimeout(timer);
  }
}
