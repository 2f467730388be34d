import type { Cases } from "../../core/cases";
import { UserError } from "../../core/errors";
import { isPlainObject } from "../../core/json-input";
import { SCRIPTED, type ScriptFields, type Surroundings } from "../../core/plan";
import { DATABASES, EDGE_STEPS } from "../../core/script/edges";
import { running } from "../running";
import { scrubPaths } from "../scrub-paths";

export interface Calls extends Omit<Cases<string[]>, "run" | "combinations">, ScriptFields {
  /** What scripts call the module's default export, or the module itself. The default is `subject`. */
  readonly name?: string;
}

/** A line of a stack as V8 writes it, or Node's note of some that it has left out. */
const STACK_FRAME =
  /\n(?:stderr:)? +(?:at [^\n]*?(?:(?:\.[cm]?[jt]sx?(?:\?\S*)?|node:[\w/]+|<anonymous>):\d+:\d+|<anonymous>|\(index \d+|\(native)\)?|\.\.\. \d+ lines matching cause stack trace \.\.\.)(?=,?$| \{$|["`],?$)/gm;

/** A logged error's stack names lines and functions, which any refactor moves. */
function withoutStackFrames(text: string): string {
  return text.replace(STACK_FRAME, "");
}

/** Declares a cases file whose inputs are scripts of calls to a module. `assay pin` writes them. */
export function calls(
  subject: unknown,
  {
    name = "subject",
    scrub = [],
    uses = {},
    data = [],
    enums = {},
    edge,
    databases,
    files,
    ...fields
  }: Calls = {},
): Cases<string[]> {
  if (!isPlainObject(uses)) throw new UserError("uses must be an object, like { Product }");
  if (!Array.isArray(data))
    throw new UserError('data must be an array of the names of classes, like ["Item"]');
  if (!isPlainObject(enums)) throw new UserError('enums must be an object, like { unit: "ProductUnit" }');
  requireValid({ edge, databases, files }, fields.effects);
  const definition: Cases<string[]> = {
    effects: "contained",
    clock: "virtual",
    locale: "en-US",
    seed: (steps) => Number(/^seedRandom\((-?\d+)\)$/.exec(steps[0] ?? "")?.[1] ?? 1),
    environment: edge === "react" ? "jsdom" : undefined,
    ...fields,
    scrub: [withoutStackFrames, scrubPaths, ...scrub],
    run: () => running("calls()").perform?.(subject, name),
  };
  return Object.assign(definition, { [SCRIPTED]: { subject, uses, data, enums, edge, databases, files } });
}

function requireValid({ edge, databases, files }: Surroundings, effects?: string): void {
  if (edge !== undefined && !Object.hasOwn(EDGE_STEPS, edge))
    throw new UserError('edge must be "http", "react" or "program"');
  const names: readonly unknown[] = DATABASES;
  if (
    databases !== undefined &&
    !(Array.isArray(databases) && databases.every((each) => names.includes(each)))
  )
    throw new UserError(`databases must be an array of some of ${DATABASES.join(", ")}`);
  if (
    files !== undefined &&
    !(isPlainObject(files) && Object.values(files).every((each) => typeof each === "string"))
  )
    throw new UserError('files must be an object, like { "../config.json": "../config.example.json" }');
  if (effects === "real" && (edge ?? databases ?? files))
    throw new UserError("edge, databases and files need contained effects");
}
