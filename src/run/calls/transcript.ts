// Runs a script, and prints all that its caller could see. Users' approved files hold this text.
import { messageOf, UserError } from "../../core/errors";
import { attempt, classNameOf, isObject, Thrown } from "../../core/print/reflection";
import type { Rules } from "../../core/releases";
import { isCallOf, variableOf, type Step } from "../../core/script/script";
import { spellStep } from "../../core/script/spell";
import { isLoadFailure } from "../loader/load-error";
import { nextTurn } from "../sandbox/realm";
import { Interpreter, NoSuchName } from "./interpreter";
import { Looks, type LookOptions } from "./looks";
import type { Replies } from "./replies";
import { ScriptWatcher, type Search } from "./script-watcher";

/** How long a step waits for its promise, on a clock that is virtual by default. */
const PATIENCE_MS = 600_000;
const PENDING = Symbol("pending");

export interface Stage extends LookOptions {
  readonly rules: Rules;
  /** Waits for what the code has started without awaiting it. */
  readonly catchUp: () => Promise<void>;
  readonly printedOnLoading: string;
  /** A search is listening. */
  readonly search?: Search;
}

export class Transcript {
  readonly looks: Looks;
  private readonly interpreter: Interpreter;
  private readonly watcher?: ScriptWatcher;
  /** How each variable's object looked when it was made. */
  private readonly firstLooks = new Map<object, string>();

  constructor(
    subject: unknown,
    private readonly name: string,
    private readonly stage: Stage,
    private readonly replies: Replies,
  ) {
    const { search, recording, code } = stage;
    const watcher = (this.watcher = search && new ScriptWatcher(search, recording, replies, code));
    this.looks = new Looks(stage, { value: () => this.interpreter.main, name }, (className) =>
      watcher?.onMasked(className),
    );
    this.interpreter = new Interpreter(subject, name, code, {
      onCallback: (callback, parameters) => {
        replies.noteArguments(parameters);
        recording.noteCall(this.looks.nameOfCallback(callback), parameters);
      },
      onRecord: (record, source) => watcher?.onRecord(record, source) ?? record,
      onFunction: (value) => watcher?.onFunction(value),
      load: () => recording.print(stage.printedOnLoading),
    });
    replies.evaluate = (expression) => this.interpreter.evaluate(expression);
  }

  async perform(): Promise<void> {
    this.watcher?.onStart(() => this.interpreter.offered, this.name);
    try {
      await this.takeSteps();
    } finally {
      this.watcher?.onEnd();
    }
  }

  private async takeSteps(): Promise<void> {
    const { replies } = this;
    const { sketches, catchUp } = this.stage;
    for (const [index, step] of replies.script.entries()) {
      this.say(sketches ? ">" : `> ${spellStep(step)}`);
      if (replies.add(step)) continue;
      const variable = variableOf(step);
      for (let count = 0; count < (step.times ?? 1); count++) {
        const result = await this.take(step);
        await catchUp();
        if (replies.hasBeenAsked) await replies.settled();
        if (result === undefined && variable !== undefined) return;
        if (result === undefined) break;
        if ((this.looks.names.get(result.value) ?? variable) === variable)
          this.watcher?.onResult(index, result.value);
      }
    }
    await nextTurn();
    for (const [object, look] of this.firstLooks) {
      const now = this.looks.ofState(object);
      if (now !== look) this.say(`${this.looks.names.get(object)} is now ${now}`);
    }
  }

  /** Gives nothing if the step threw, or never ended. */
  private async take(step: Step): Promise<{ value: unknown } | undefined> {
    const { interpreter, looks } = this;
    const { value: expression, target } = step;
    const watched: [argument: object, look: string, place: number][] = [];
    let value = attempt(() => {
      if (expression.kind !== "call") return interpreter.evaluate(expression);
      const parameters = expression.items.map((item) => interpreter.evaluate(item));
      parameters.forEach((each, at) => {
        if (isObject(each) && typeof each !== "function" && !looks.names.has(each))
          watched.push([each, looks.ofState(each), at]);
      });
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
      this.say((isPromise ? "resolved " : "") + (await looks.ofResult(value, settled)));
    for (const [argument, before, at] of watched) {
      const now = looks.ofState(argument);
      if (now !== before) this.say(`argument ${at + 1} is now ${now}`);
    }
    if (value === PENDING || value instanceof Thrown) return undefined;
    if (expression.kind === "call") this.watcher?.onSuccess(this.calleeOf(expression.path));
    this.remember(step, value);
    return { value };
  }

  /** A variable stands as its class, whatever it is called. */
  private calleeOf(path: readonly string[]): string {
    const owner = this.interpreter.variables.get(path[0] ?? "");
    return (isObject(owner) ? path.with(0, `(${classNameOf(owner)})`) : path).join(".");
  }

  private remember(step: Step, value: unknown): void {
    const variable = variableOf(step);
    if (variable === undefined || !isObject(value) || this.looks.names.has(value)) return;
    if (typeof value !== "function") {
      // A new instance is not shown at once, so its first look is of nothing.
      const isNew = step.value.kind === "call" && step.value.isNew;
      const look = isNew && this.stage.sketches ? "" : this.looks.ofState(value);
      this.firstLooks.set(value, isNew ? look.replace(/ \{[^]*/, " {}") : look);
    }
    this.looks.names.set(value, variable);
  }

  private failure(error: unknown): string {
    if (error instanceof UserError || isLoadFailure(error)) throw error;
    const { recording, rules } = this.stage;
    const kind = error instanceof NoSuchName ? NoSuchName.kindOf(error) : undefined;
    if (kind === "export" || kind === "member")
      recording.missingName ??= {
        problem: messageOf(error),
        mayPass: kind === "member" && !rules.needsSoundScripts,
      };
    this.watcher?.onFailure(error);
    return this.looks.ofThrown(error);
  }

  private say(line: string): void {
    this.stage.recording.printLine(line);
  }
}

/** A step whose value would only repeat what it says. */
function isSetUp({ target, value }: Step): boolean {
  if (isCallOf(value, "wait")) return true;
  return target !== undefined && (value.kind !== "call" || value.isNew || isCallOf(value, "spy"));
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
