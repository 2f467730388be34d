// The source of the files that `init` starts a project with.
import type { Surroundings } from "../../core/plan";
import { ownSecretsIn } from "../../core/secrets/cleaner";
import type { Call } from "./calls";
import type { FileStyle } from "./file-style";
import { asText } from "./new-files";
import { placeholdersFor, type Parameter } from "./parameters";
import { fieldAccess, literal, objectKey } from "./spelling";

const MAX_IN_A_LINE = 3;

/** How a cases file reaches the module. */
interface Subject {
  readonly specifier: string;
  /** TypeScript's `export =`, which has an import of its own. */
  readonly isAssigned: boolean;
  /** The one export that stands for the module. */
  readonly member?: string;
}

export function moduleStarter(subject: Subject, calls: readonly Call[], style: FileStyle): string {
  const typed = (annotation: string): string => (style.isTyped ? annotation : "");
  const constructs = calls.some(({ method }) => method);
  const inputType = `type Input = { call: string; ${constructs ? "newArgs?: unknown[]; " : ""}args: unknown[] };`;
  return asText([
    importOf("cases", "golden-assay", style),
    subjectImport(subject, style),
    "",
    ...(style.isTyped ? [inputType, ""] : []),
    `const calls${typed(": Record<string, (input: Input) => unknown>")} = {`,
    ...calls.map((call) => `  ${objectKey(call.name)}: ${callerOf(call, style)},`),
    "};",
    "",
    `${exportOf(style)} cases({`,
    `  run: async (input${typed(": Input")}) => {`,
    `    const result = await calls[input.call]${typed("?.")}(input);`,
    "    // A function that returns nothing may have changed its arguments.",
    "    return result === undefined ? { args: input.args } : result;",
    "  },",
    "  // Give each call real arguments, as JSON values. Copy a line to add an example.",
    "  examples: {",
    ...calls.map(exampleOf),
    "  },",
    "});",
  ]);
}

/** A script does its work as it loads, so it is loaded inside `run`, where its output is kept. */
export function scriptStarter(specifier: string, style: FileStyle): string {
  const load = style.syntax === "import" && !style.isTyped ? "await import" : "require";
  return asText([
    importOf("cases", "golden-assay", style),
    "",
    // TypeScript refuses to `import()` a file that is not a module.
    ...(style.isTyped ? ["declare const require: (file: string) => unknown;", ""] : []),
    `${exportOf(style)} cases({`,
    "  run: async () => {",
    `    ${load}(${literal(specifier)});`,
    '    return "";',
    "  },",
    "  examples: { output: null },",
    "});",
  ]);
}

interface CallsFields extends Surroundings {
  readonly environment?: string;
  readonly name?: string;
  readonly now?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Names, and patterns between slashes. */
  readonly secrets?: readonly string[];
  readonly spies?: readonly (readonly [specifier: string, name: string])[];
  /** `exported` is an export's name, "default", or "*" for the whole module. */
  readonly uses?: readonly { readonly name: string; readonly specifier: string; readonly exported: string }[];
  readonly data?: readonly string[];
  readonly enums?: Readonly<Record<string, string>>;
}

export function callsStarter(
  subject: Subject,
  {
    name,
    now,
    env = {},
    secrets = [],
    spies = [],
    uses = [],
    data = [],
    enums = {},
    edge,
    databases,
    files = {},
    environment,
  }: CallsFields,
  style: FileStyle,
): string {
  const mocks = spies.map(([specifier, spy]) => `${literal(specifier)}: () => spy(${literal(spy)})`);
  const [variables = [], members = [], examples = []] = [env, enums, files].map((each) =>
    Object.entries(each).map(([key, value]) => `${objectKey(key)}: ${literal(value)}`),
  );
  const { names, patterns } = ownSecretsIn(secrets);
  const hidden = [...names.map(literal), ...patterns.map(String)];
  const written = [
    ...(name === undefined ? [] : [`name: ${literal(name)}`]),
    ...(edge === undefined ? [] : [`edge: ${literal(edge)}`]),
    ...(databases === undefined ? [] : [`databases: [${databases.map(literal).join(", ")}]`]),
    ...(environment === undefined ? [] : [`environment: ${literal(environment)}`]),
    ...(examples.length === 0 ? [] : [`files: { ${examples.join(", ")} }`]),
    ...(uses.length === 0 ? [] : [`uses: { ${uses.map((each) => each.name).join(", ")} }`]),
    ...(data.length === 0 ? [] : [`data: [${data.map(literal).join(", ")}]`]),
    ...(members.length === 0 ? [] : [`enums: { ${members.join(", ")} }`]),
    ...(now === undefined ? [] : [`now: ${literal(now)}`]),
    ...(variables.length === 0
      ? []
      : [
          variables.length > MAX_IN_A_LINE
            ? `env: {\n${variables.map((each) => `    ${each},\n`).join("")}  }`
            : `env: { ${variables.join(", ")} }`,
        ]),
    ...(hidden.length === 0 ? [] : [`secrets: [${hidden.join(", ")}]`]),
    ...(mocks.length === 0 ? [] : [`mock: { ${mocks.join(", ")} }`]),
  ];
  const fields =
    written.length > 1
      ? `, {\n${written.map((field) => `  ${field},\n`).join("")}}`
      : written.map((field) => `, { ${field} }`).join("");
  // A program does its work as it loads, so each script loads it.
  const program = `() => ${style.syntax}(${literal(subject.specifier)})`;
  const given =
    edge === "program"
      ? program
      : fieldAccess("subject", subject.member === undefined ? [] : [subject.member]);
  return asText([
    importOf(mocks.length > 0 ? "calls, spy" : "calls", "golden-assay", style),
    ...(edge === "program" ? [] : [subjectImport(subject, style)]),
    ...uses.map((each) => useImport(each, style)),
    "",
    `${exportOf(style)} calls(${given}${fields});`,
  ]);
}

export function runnerStarter(runner: string, folder: string, style: FileStyle): string {
  // A plain path, unlike `__dirname` and `import.meta`, works however a runner compiles the file.
  const place = style.syntax === "require" ? "__dirname" : literal(folder);
  return asText([importOf("testCases", `golden-assay/${runner}`, style), "", `testCases(${place});`]);
}

function importOf(name: string, from: string, { syntax }: FileStyle): string {
  return syntax === "import"
    ? `import { ${name} } from "${from}";`
    : `const { ${name} } = require("${from}");`;
}

function subjectImport({ specifier, isAssigned }: Subject, { syntax }: FileStyle): string {
  if (isAssigned) return `import subject = require(${literal(specifier)});`;
  return syntax === "import"
    ? `import * as subject from ${literal(specifier)};`
    : `const subject = require(${literal(specifier)});`;
}

function useImport(
  { name, specifier, exported }: NonNullable<CallsFields["uses"]>[number],
  { syntax }: FileStyle,
): string {
  if (syntax === "require")
    return `const ${name} = ${fieldAccess(`require(${literal(specifier)})`, exported === "*" ? [] : [exported])};`;
  const binding =
    exported === "default"
      ? name
      : exported === "*"
        ? `* as ${name}`
        : `{ ${exported === name ? name : `${exported} as ${name}`} }`;
  return `import ${binding} from ${literal(specifier)};`;
}

function exportOf({ syntax }: FileStyle): string {
  return syntax === "import" ? "export default" : "module.exports =";
}

function callerOf({ kind, path, method }: Call, { isTyped }: FileStyle): string {
  const value = fieldAccess("subject", path);
  const spread = (list: string, type: string, callee: string): string =>
    isTyped ? `...(${list} as ${type}<typeof ${callee}>)` : `...${list}`;
  const construct = (list: string): string => `new ${value}(${spread(list, "ConstructorParameters", value)})`;
  if (method) {
    const callee = fieldAccess("instance", [method.name]);
    return [
      "async ({ newArgs, args }) => {",
      `    const instance = ${construct("newArgs")};`,
      `    return { returned: await ${callee}(${spread("args", "Parameters", callee)}), instance };`,
      "  }",
    ].join("\n");
  }
  return {
    function: `({ args }) => ${value}(${spread("args", "Parameters", value)})`,
    class: `({ args }) => ${construct("args")}`,
    data: `() => ${value}`,
    unknown: `({ args }) => (typeof ${value} === "function" ? Reflect.apply(${value}, subject, args) : ${value})`,
  }[kind];
}

function exampleOf({ name, parameters, method }: Call): string {
  const lists: [string, readonly Parameter[]][] = method
    ? [
        ["newArgs", parameters],
        ["args", method.parameters],
      ]
    : [["args", parameters]];
  const fields = lists.map(([field, list]) => `${field}: ${literal(placeholdersFor(list))}`);
  const legend = lists.flatMap(([, list]) => list.map((parameter) => parameter.name)).join(", ");
  return `    ${objectKey(name)}: { call: ${literal(name)}, ${fields.join(", ")} },${legend && ` // ${legend}`}`;
}
