// Runs a script, and prints all that its caller could see. Users' approved files hold this text.
import { fieldOf, messageOf, UserError } from "../../core/errors";
import { attempt, classNameOf, isObject, Thrown } from "../../core/print/reflection";
import { isCallOf, named, variableOf, type Step } from "../../core/script/script";
import { spellPath, spellStep } from "../../core/script/spell";
import type { Driver, Edge } from "../edges/edge";
import { isLoadFailure } from "../loader/load-error";
import { running } from "../running";
import { nextTurn } from "../sandbox/realm";
import type { Printout } from "../sandbox/printout";
import { Interpreter, NoSuchName } from "./interpreter";
import { Looks, type LookOptions, type Sketching } from "./looks";
import type { Replies } from "./replies";
import { ScriptWatcher, type Search } from "./script-watcher";
import { SpellingOut } from "./spelling-out";

/** How long a step waits for its promise, on a clock that is virtual by default. */
const PATIENCE_MS = 600_000;
/** A timer of 0 ms takes this long, and only puts something off. */
const NO_TIME_MS = 1;
const PENDING = Symbol("pending");

export interface Stage {
  readonly options: LookOptions;
  readonly edge?: Edge;
  readonly printout: Printout;
  /** Waits for what the code has started without awaiting it. */
  readonly catchUp: () => Promise<void>;
  readonly printedOnLoading: string;
  readonly sketches?: Sketching;
  /** A search is listening. */
  readonly search?: Search;
}

export class Transcript {
  readonly looks: Looks;
  private readonly interpreter: Interpreter;
  private readonly watcher?: ScriptWatcher;
  private readonly spellingOut?: SpellingOut;
  private driver?: Driver;
  /** The export that a step of an edge was last given. */
  private lastNamed = "";
  /** How each variable's object looked when it was made. */
  private readonly firstLooks = new Map<object, string>();

  constructor(
    subject: unknown,
    name: string,
    private readonly stage: Stage,
    private readonly replies: Replies,
  ) {
    const { search, printout, options, sketches } = stage;
    const watcher = (this.watcher = search && new ScriptWatcher(search, printout, replies, options.code));
    const looks = (this.looks = new Looks(options, printout, () => this.interpreter, sketches, watcher));
    const listeners: ConstructorParameters<typeof Interpreter>[3] = {
      onCallback: (callback, parameters) => {
        replies.noteArguments(parameters);
        printout.noteCall(looks.nameOfCallback(callback), parameters);
      },
      onMade: (callback) => looks.questions.callbacks.add(callback),
      onMissing: (owner, path) => {
        if (looks.isAsked(owner)) throw new NoSuchName(`there is no ${spellPath(path)}`, "member");
      },
      onRecord: (record, source) => watcher?.onRecord(record, source) ?? record,
      onFunction: (value) => watcher?.onFunction(value),
      load: () => printout.print(stage.printedOnLoading),
    };
    this.interpreter = new Interpreter(subject, name, options.code, listeners, options.fields.uses);
    replies.evaluate = (expression) => this.interpreter.evaluate(expression);
    const isName = (word: string): boolean =>
      !(attempt(() => this.interpreter.evaluate(named(word))) instanceof Thrown);
    if (search?.signs.clues && options.asking && options.rules.asksObjects)
      this.spellingOut = new SpellingOut(replies.script, looks.questions, isName);
  }

  async perform(): Promise<void> {
    const { interpreter, stage, watcher } = this;
    watcher?.onStart(() => interpreter.offered, interpreter.name, stage.options.fields.uses);
    this.driver = stage.edge?.driverFor({
      ...stage,
      replies: this.replies,
      clues: stage.search?.signs.clues,
      failure: (error) => this.failure(error),
      mark: (name = this.lastNamed) => watcher?.onSuccess(name),
      doubt: (flaw) => watcher?.onFlaw(flaw),
    });
    try {
      if (await this.takeSteps()) await this.showChanges();
    } finally {
      watcher?.onEnd();
      await this.driver?.end?.();
    }
    if (stage.search?.signs.clues) stage.search.signs.clues.spelledOut = this.spellingOut?.script;
  }

  /** Returns whether it came to the end, which it does not if a variable gets no value. */
  private async takeSteps(): Promise<boolean> {
    const { replies, looks } = this;
    const { sketches, catchUp, printout, options } = this.stage;
    const watchesVariables = options.rules.asksObjects && options.code.mentionsVariables;
    for (const [index, step] of replies.script.entries()) {
      this.say(sketches ? ">" : `> ${spellStep(step)}`);
      if (replies.add(step)) continue;
      const edgeStep = this.edgeStepFor(step);
      if (edgeStep) {
        const mayGoOn = await edgeStep();
        for (const read of printout.unread.splice(0)) await read();
        if (mayGoOn) continue;
        return false;
      }
      const variable = variableOf(step);
      for (let count = 0; count < (step.times ?? 1); count++) {
        const variables = watchesVariables ? { ...process.env } : undefined;
        const result = await this.take(step, index);
        await catchUp();
        if (replies.hasBeenAsked) await replies.settled();
        for (const read of printout.unread.splice(0)) await read();
        if (variables) this.showVariables(variables);
        if (result === undefined && variable !== undefined) return false;
        if (result === undefined) break;
        if ((looks.names.get(result.value) ?? variable) !== variable) continue;
        this.watcher?.onResult(index, result.value);
        if (this.spellingOut) printout.silently(() => this.spellingOut?.onResult(index, result.value));
      }
    }
    return true;
  }

  private edgeStepFor({ value, times = 1 }: Step): (() => Promise<boolean>) | undefined {
    const { driver, interpreter } = this;
    const name = value.kind === "call" ? value.path.join(".") : "";
    if (value.kind !== "call" || !driver || !Object.hasOwn(driver.steps, name)) return undefined;
    if (value.items[0]?.kind === "name") this.lastNamed = value.items[0].path.join(".");
    return async () => {
      try {
        for (let count = 1; count <= times; count++)
          await driver.steps[name]?.(...(interpreter.parametersOf(value) as never[]));
        driver.show?.();
        return !this.stage.printout.hasExited;
      } catch (error) {
        if (!(error instanceof NoSuchName)) throw error;
        this.say(messageOf(error));
        this.failure(error);
        return false;
      }
    };
  }

  private async showChanges(): Promise<void> {
    await nextTurn();
    for (const [object, look] of this.firstLooks) {
      const [name = "", now] = [this.looks.names.get(object), this.looks.ofState(object)];
      if (now !== look) this.say(`${name} is now ${now}`);
      if (this.spellingOut) this.stage.printout.silently(() => this.spellingOut?.onEnd(name, object));
    }
  }

  private showVariables(before: NodeJS.ProcessEnv): void {
    for (const name of Object.keys({ ...before, ...process.env }).sort())
      if (process.env[name] !== before[name])
        this.stage.printout.noteCall(`${spellPath(["process", "env", name])} =`, [process.env[name]]);
  }

  /** Gives nothing if the step threw, or never ended. */
  private async take(step: Step, index: number): Promise<{ value: unknown } | undefined> {
    const { interpreter, looks } = this;
    const { value: expression, target } = step;
    const watched: [argument: object, look: string, place: number][] = [];
    let value = attempt(() => {
      if (expression.kind !== "call") return interpreter.evaluate(expression);
      const parameters = interpreter.parametersOf(expression);
      parameters.forEach((each, at) => {
        if (isObject(each) && typeof each !== "function" && !looks.names.has(each) && !looks.isAsked(each))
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
      this.watcher?.onPromise(index);
      value = await this.timed(value as Promise<unknown>, isQuiet);
    }
    if (target && !(value instanceof Thrown) && value !== PENDING)
      value = attempt(() => interpreter.assign(target, value));

    const callee = "path" in expression ? (expression.path.at(-1) ?? "") : "";
    let shown: string | undefined;
    if (value === PENDING) this.say("still pending");
    else if (value instanceof Thrown)
      this.say(`${isPromise ? "rejected" : "threw"} ${this.failure(value.error)}`);
    else if (!isQuiet && (isPromise || value !== undefined))
      this.say((isPromise ? "resolved " : "") + (shown = await looks.ofResult(value, callee, settled)));
    for (const [argument, before, at] of watched) {
      const now = looks.ofState(argument);
      const isResult = argument === value && now === shown && this.stage.options.rules.asksObjects;
      if (now !== before) this.say(`argument ${at + 1} is now ${isResult ? "that result" : now}`);
    }
    if (value === PENDING || value instanceof Thrown) return undefined;
    if (expression.kind === "call") this.watcher?.onSuccess(this.calleeOf(expression.path));
    this.remember(step, value);
    return { value };
  }

  private async timed(promise: Promise<unknown>, isQuiet: boolean): Promise<unknown> {
    const started = running("A script").now();
    const value = await settled(promise);
    const ms = running("A script").now() - started;
    if (this.stage.options.rules.asksObjects && !isQuiet && value !== PENDING && ms > NO_TIME_MS)
      this.say(`${ms} ms later`);
    return value;
  }

  /** A variable stands as its class, whatever it is called. */
  private calleeOf(path: readonly string[]): string {
    const owner = this.interpreter.variables.get(path[0] ?? "");
    return (isObject(owner) ? path.with(0, `(${classNameOf(owner)})`) : path).join(".");
  }

  private remember(step: Step, value: unknown): void {
    const { looks } = this;
    const variable = variableOf(step);
    if (variable === undefined || !isObject(value) || looks.names.has(value)) return;
    const { rules, fields } = this.stage.options;
    const isNew = step.value.kind === "call" && step.value.isNew;
    // What the script builds from other modules is an argument, and only a change to it is of interest.
    const isArgument =
      step.value.kind === "call" && Object.hasOwn(fields.uses ?? {}, step.value.path[0] ?? "");
    if (typeof value !== "function" && !(isArgument && looks.isAsked(value))) {
      const look = looks.ofState(value);
      // A new instance is not shown at once, so its first look is of nothing.
      const isUnseen = isNew && !isArgument && !(rules.asksObjects && look.endsWith("{…}"));
      this.firstLooks.set(
        value,
        !isUnseen ? look : this.stage.sketches ? "" : look.replace(/ \{[^]*/, " {}"),
      );
    }
    looks.names.set(value, variable);
  }

  private failure(error: unknown): string {
    if (error instanceof UserError || isLoadFailure(error)) throw error;
    const { printout, options } = this.stage;
    const kind = error instanceof NoSuchName ? NoSuchName.kindOf(error) : undefined;
    if (kind === "export" || kind === "member")
      printout.missingName ??= {
        problem: messageOf(error),
        mayPass: kind === "member" && !options.rules.needsSoundScripts,
      };
    this.watcher?.onFailure(error);
    // Each client has an error of its own for a failed request. Any other error is the code's.
    const tellsOf = (failure: string): unknown => failure && fieldOf(error, "message")?.includes(failure);
    return this.replies.requestFailures.some(tellsOf) ? "the request's failure" : this.looks.ofThrown(error);
  }

  private say(line: string): void {
    this.stage.printout.printLine(line);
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
