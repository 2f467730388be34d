import { classNameOf, isObject } from "../../core/print/reflection";
import { nounFor, unusedName } from "../../core/script/names";
import { namesUsedIn, variableOf, type Expression, type Script, type Step } from "../../core/script/script";
import { spell } from "../../core/script/spell";
import type { Questions } from "./questions";

/** Writes down, as a script runs, a step for each question that a search puts to its objects. */
export class SpellingOut {
  private readonly steps: Step[][];
  private readonly taken: Set<string | undefined>;

  constructor(
    private readonly given: Script,
    private readonly questions: Questions,
    private readonly isName: (name: string) => boolean,
  ) {
    this.steps = given.map((step) => [step]);
    this.taken = new Set([...namesUsedIn(given), ...given.map(variableOf)]);
  }

  get script(): Script {
    return this.steps.flat();
  }

  /** A result that no variable holds gets one, and is asked at once. */
  onResult(index: number, value: unknown): void {
    const step = this.given[index] as Step;
    if (
      step.target ||
      step.times ||
      step.value.kind !== "call" ||
      !isObject(value) ||
      this.questions.stepsFor("it", value).length === 0
    )
      return;
    let name: string;
    do name = unusedName(nounFor(classNameOf(value), step.value), this.taken);
    while (this.isName(name));
    this.steps[index] = [{ ...step, target: [name] }, ...this.questions.stepsFor(name, value).map(asStep)];
  }

  /** A variable is asked at the end, unless the script's last steps have just done so. */
  onEnd(variable: string, value: unknown): void {
    const asked = this.questions.stepsFor(variable, value);
    const spelled = asked.map((each) => spell(each));
    const last = this.given.findLastIndex((step) => !spelled.includes(spell(step.value)));
    const done = this.given.slice(last + 1).map((step) => spell(step.value));
    this.steps.push(asked.filter((each) => !done.includes(spell(each))).map(asStep));
  }
}

function asStep(value: Expression): Step {
  return { value };
}
