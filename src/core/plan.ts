import type { Cases } from "./cases";
import { UserError } from "./errors";
import { variantSuffixOf } from "./fields";
import { isPlainObject, toJsonInput, type JsonInput } from "./json-input";
import { MAX_COMBINATIONS } from "./limits";
import type { Release } from "./releases";
import type { Database, EdgeName } from "./script/edges";

/** Marks the definition that `calls` makes, and holds its `ScriptFields`. */
export const SCRIPTED = Symbol.for("golden-assay.scripted");

/** An input is a JSON value for `run`, or a script of calls to a module. */
export type InputKindName = "json" | "script";

export interface PlannedCase {
  readonly name: string;
  /** A labelled case's text has an entry for each input. Any other case has one input. */
  readonly labelled: boolean;
  /** Its entries are labelled by number, since each spells out its own input. */
  readonly isNumbered?: boolean;
  readonly inputs: readonly JsonInput[];
}

/** The conditions that a cases file sets for its inputs. */
export interface Settings
  extends
    Pick<
      Cases<unknown>,
      "now" | "clock" | "locale" | "cwd" | "environment" | "isolation" | "effects" | "env" | "tolerance"
    >,
    Surroundings {
  readonly seed?: number | "by input";
  /** The modules that it replaces. */
  readonly mocks?: readonly string[];
  /** The default is JSON. */
  readonly inputKind?: InputKindName;
  /** The user's own names of secrets, and their patterns between slashes. */
  readonly secrets?: readonly string[];
  /** Run and print as this earlier release did. */
  readonly release?: Release;
  /** The names under which a transcript is to show some classes, since the version that it is compared with has renamed them. */
  readonly renamedClasses?: Readonly<Record<string, string>>;
  /** The version that it is compared with sends its requests by another client. */
  readonly sendsAlike?: boolean;
  /** A search has objects asked these without any step saying so. */
  readonly asking?: Asking;
  /** A search keeps an application loaded from one batch to the next, and runs every input lean. */
  readonly staysLoaded?: boolean;
}

/** An application, or an ORM, takes far longer to load than an input takes to run. */
export function isSlowToLoad({ edge, databases = [] }: Surroundings = {}): boolean {
  return edge !== undefined || databases.length > 0;
}

/** What `calls` must know before the code loads. */
export interface Surroundings {
  /** How the scripts drive the code, if not by calling it. */
  readonly edge?: EdgeName;
  /** The drivers that are to answer from the scripts' replies. */
  readonly databases?: readonly Database[];
  /** For a file that the code needs and git ignores, the one to read in its place. Both are named from the cases file's folder. */
  readonly files?: Readonly<Record<string, string>>;
}

/** What an object with methods may be asked: its getters and public fields but for `never`, and these `methods`. */
export interface Asking {
  readonly methods: readonly string[];
  readonly never: readonly string[];
}

/** What `calls` is told beside the fields of any cases file. */
export interface ScriptFields extends Surroundings {
  /** More of the project's classes, enums and modules, which scripts may name. */
  readonly uses?: Readonly<Record<string, unknown>>;
  /** The classes whose instances are shown with all their fields, whatever methods they gain. */
  readonly data?: readonly string[];
  /** For a field or a function, the name of the enum that its number belongs to. */
  readonly enums?: Readonly<Record<string, string>>;
}

export function scriptFieldsOf(definition: Cases<unknown>): ScriptFields & { readonly subject?: unknown } {
  return (Reflect.get(definition, SCRIPTED) ?? {}) as ScriptFields;
}

/** What a cases file asks for, as plain data. */
export interface Plan {
  readonly cases: readonly PlannedCase[];
  readonly extension?: string;
  readonly exactLineEndings: boolean;
  readonly hasGenerator: boolean;
  readonly variantSuffix: string;
  /** The names in its `uses`. */
  readonly uses?: readonly string[];
  readonly settings: Settings;
}

/** `release` is the one whose rules its scripts keep, if it has any. */
export function planOf(definition: Cases<unknown>, release?: Release): Plan {
  const examples = Object.entries(definition.examples ?? {}).map(([name, input]) => ({
    name,
    labelled: false,
    inputs: [toJsonInput(input, `examples.${name}`)],
  }));
  const grids = Object.entries(definition.combinations ?? {}).map(([name, grid]) => ({
    name,
    labelled: true,
    inputs: everyCombination(grid, `combinations.${name}`),
  }));
  const { edge, databases, files } = scriptFieldsOf(definition);
  const scripts =
    SCRIPTED in definition ? ({ inputKind: "script", release, edge, databases, files } as const) : undefined;
  if (examples.length + grids.length === 0 && !scripts)
    throw new UserError("it has no examples and no combinations");
  return {
    cases: [...examples, ...grids],
    extension: definition.extension,
    exactLineEndings: definition.lineEndings === "exact",
    uses: Object.keys(scriptFieldsOf(definition).uses ?? {}),
    variantSuffix: variantSuffixOf(definition),
    hasGenerator: definition.inputs !== undefined,
    settings: {
      ...settingsOf(definition),
      ...scripts,
      mocks: definition.mock && Object.keys(definition.mock),
    },
  };
}

function settingsOf({
  seed,
  now,
  clock,
  locale,
  cwd,
  environment,
  isolation,
  effects,
  env,
  secrets,
  tolerance,
}: Partial<Cases<unknown>>): Settings {
  return {
    seed: typeof seed === "function" ? "by input" : seed,
    now,
    clock,
    locale,
    cwd,
    environment,
    isolation,
    effects,
    env,
    secrets: secrets?.map(String),
    tolerance,
  };
}

function everyCombination(grid: unknown, place: string): JsonInput[] {
  if (!isPlainObject(grid) || Object.keys(grid).length === 0) {
    throw new UserError(`${place} must be an object with an array of values for each field`);
  }
  const columns = Object.entries(grid).map(([field, values]) => {
    if (!Array.isArray(values) || values.length === 0) {
      throw new UserError(`${place}.${field} must be an array of at least one value`);
    }
    return Array.from(
      values,
      (value, index) => `${JSON.stringify(field)}:${toJsonInput(value, `${place}.${field}[${index}]`)}`,
    );
  });
  if (columns.reduce((count, column) => count * column.length, 1) > MAX_COMBINATIONS) {
    throw new UserError(`${place} is over the limit of 100,000 combinations in a grid`);
  }
  return columns
    .reduce((rows, column) => rows.flatMap((row) => column.map((field) => `${row},${field}`)))
    .map((row) => `{${row}}`);
}
