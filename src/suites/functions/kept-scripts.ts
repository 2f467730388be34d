// Versions 2 and 3 of `<stem>.inputs.json`, which `calls` reads. They differ only in the rules that their scripts run under.
// A change to the format needs a new version and a migration.
import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { isPlainObject, type JsonInput } from "../../core/json-input";
import type { Plan } from "../../core/plan";
import { SCRIPTS_VERSION } from "../../core/releases";
import { decodeTyped } from "../../core/saved-text";
import { EDGE_STEPS, resourceOf } from "../../core/script/edges";
import { readScript } from "../../core/script/read-script";
import { topicOf } from "../../core/script/script";
import { readIfPresent, writeAtomically } from "../../store/files";
import { collisionKey } from "../../store/names";
import { keptInputsFile } from "./kept-inputs";
import { parseStrictly } from "./strict-json";

interface KeptScripts {
  readonly version: number;
  /** The scripts of each case, by its name. */
  readonly cases: Map<string, JsonInput[]>;
}

export function readKeptScripts(stem: string): KeptScripts {
  const bytes = readIfPresent(keptInputsFile(stem));
  try {
    return bytes
      ? scriptsIn(parseStrictly(decodeTyped(bytes)))
      : { version: SCRIPTS_VERSION, cases: new Map() };
  } catch (error) {
    const name = path.basename(keptInputsFile(stem));
    throw new UserError(`${name} cannot be read: ${messageOf(error)}. Mend it, or restore it from git.`);
  }
}

/** Adds each script after those of its export. A damaged file is an error, and stays as it is. */
export function keepScripts(
  stem: string,
  inputs: readonly JsonInput[],
  { uses = [], settings: { edge } }: Plan,
): void {
  const { version, cases } = readKeptScripts(stem);
  const known = new Set([...cases.values()].flat());
  const added = [...new Set(inputs)].filter((input) => !known.has(input));
  if (added.length === 0) return;
  for (const input of added) {
    const script = readScript(JSON.parse(input));
    const topic =
      (edge && (resourceOf(script) ?? (edge === "program" && "run"))) ||
      topicOf(script, [...uses, ...(edge ? EDGE_STEPS[edge] : [])]);
    const name = [...cases.keys()].find((each) => collisionKey(each) === collisionKey(topic)) ?? topic;
    cases.set(name, [...(cases.get(name) ?? []), input]);
  }
  write(stem, { version, cases });
}

/** Puts a file's scripts under the rules of this release, each as `rewritten` has it. */
export function upgradeScripts(stem: string, rewritten: ReadonlyMap<JsonInput, JsonInput>): void {
  const cases = Array.from(readKeptScripts(stem).cases, ([name, scripts]): [string, JsonInput[]] => [
    name,
    scripts.map((input) => rewritten.get(input) ?? input),
  ]);
  write(stem, { version: SCRIPTS_VERSION, cases: new Map(cases) });
}

/** With no cases left, the file goes too. */
export function replaceScripts(stem: string, cases: KeptScripts["cases"]): void {
  if (cases.size === 0) fs.rmSync(keptInputsFile(stem));
  else write(stem, { version: readKeptScripts(stem).version, cases });
}

function write(stem: string, { version, cases }: KeptScripts): void {
  const entries = Array.from(
    cases,
    ([name, scripts]) => `    ${JSON.stringify(name)}: [\n${scripts.map(layOut).join(",\n")}\n    ]`,
  );
  writeAtomically(
    keptInputsFile(stem),
    `{\n  "version": ${version},\n  "scripts": {\n${entries.join(",\n")}\n  }\n}\n`,
  );
}

function layOut(input: JsonInput): string {
  const steps = (JSON.parse(input) as string[]).map((step) => JSON.stringify(step));
  return steps.length === 1
    ? `      [${steps.join()}]`
    : `      [\n        ${steps.join(",\n        ")}\n      ]`;
}

function scriptsIn(saved: unknown): KeptScripts {
  const { version, scripts, ...others } = isPlainObject(saved) ? saved : ({} as Record<string, unknown>);
  if (typeof version === "number" && version > SCRIPTS_VERSION)
    throw new Error(`its version, ${version}, needs a newer assay`);
  if (
    (version !== 2 && version !== SCRIPTS_VERSION) ||
    !isPlainObject(scripts) ||
    Object.keys(others).length > 0
  )
    throw new Error(
      `beside calls(), it must be { "version": ${SCRIPTS_VERSION}, "scripts": { "name": [["step", …], …] } }`,
    );
  const cases = Object.entries(scripts).map(([name, own]): [string, JsonInput[]] => {
    if (!Array.isArray(own) || own.length === 0)
      throw new Error(`"${name}" must be a list of at least one script`);
    return [name, own.map((steps, index) => inputOf(steps, `script ${index + 1} of "${name}"`))];
  });
  return { version, cases: new Map(cases) };
}

function inputOf(steps: unknown, place: string): JsonInput {
  try {
    readScript(steps);
    return JSON.stringify(steps);
  } catch (error) {
    throw new Error(`in ${place}, ${messageOf(error)}`, { cause: error });
  }
}
