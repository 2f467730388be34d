import type { Cases } from "../../core/cases";
import { SCRIPTED } from "../../core/plan";
import { running } from "../running";
import { scrubPaths } from "../scrub-paths";

export interface Calls extends Omit<Cases<string[]>, "run" | "combinations"> {
  /** What scripts call the module's default export, or the module itself. The default is `subject`. */
  readonly name?: string;
}

/** A line of a stack as V8 writes it, or Node's note of some that it has left out. */
const STACK_FRAME =
  /\n +(?:at [^\n]*?(?:(?:\.[cm]?[jt]sx?(?:\?\S*)?|node:[\w/]+|<anonymous>):\d+:\d+|<anonymous>|\(index \d+|\(native)\)?|\.\.\. \d+ lines matching cause stack trace \.\.\.)(?=,?$| \{$|["`],?$)/gm;

/** A logged error's stack names lines and functions, which any refactor moves. */
function withoutStackFrames(text: string): string {
  return text.replace(STACK_FRAME, "");
}

/** Declares a cases file whose inputs are scripts of calls to a module. `assay pin` writes them. */
export function calls(
  subject: unknown,
  { name = "subject", scrub = [], ...fields }: Calls = {},
): Cases<string[]> {
  const definition: Cases<string[]> = {
    effects: "contained",
    clock: "virtual",
    locale: "en-US",
    seed: (steps) => Number(/^seedRandom\((-?\d+)\)$/.exec(steps[0] ?? "")?.[1] ?? 1),
    ...fields,
    scrub: [withoutStackFrames, scrubPaths, ...scrub],
    run: () => running("calls()").perform?.(subject, name),
  };
  return Object.assign(definition, { [SCRIPTED]: true });
}
