// Version 2 of `<stem>.inputs.json`, which `calls` reads. A change to its format needs a new version and a migration.
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { isPlainObject, type JsonInput } from "../../core/json-input";
import { decodeTyped } from "../../core/saved-text";
import { readScript } from "../../core/script/read-script";
import { topicOf } from "../../core/script/script";
import { readIfPresent, writeAtomically } from "../../store/files";
import { collisionKey } from "../../store/names";
import { keptInputsFile } from "./kept-inputs";

const VERSION = 2;

/** The scripts of each case, by its name. */
export function readKeptScripts(stem: string): Map<string, JsonInput[]> {
  const bytes = readIfPresent(keptInputsFile(stem));
  try {
    return new Map(bytes && scriptsIn(JSON.parse(decodeTyped(bytes))));
  } catch (error) {
    const name = path.basename(keptInputsFile(stem));
    throw new UserError(`${name} cannot be read: ${messageOf(error)}. Mend it, or restore it from git.`);
  }
}

/** Adds each script after those of its export. A damaged file is an error, and stays as it is. */
export function keepScripts(stem: string, inputs: readonly JsonInput[]): void {
  const cases = readKeptScripts(stem);
  const known = new Set([...cases.values()].flat());
  const added = [...new Set(inputs)].filter((input) => !known.has(input));
  if (added.length === 0) return;
  for (const input of added) {
    const topic = topicOf(readScript(JSON.parse(input)));
    const name = [...cases.keys()].find((each) => collisionKey(each) === collisionKey(topic)) ?? topic;
    cases.set(name, [...(cases.get(name) ?? []), input]);
  }
  const entries = Array.from(
    cases,
    ([name, scripts]) => `    ${JSON.stringify(name)}: [\n${scripts.map(layOut).join(",\n")}\n    ]`,
  );
  writeAtomically(
    keptInputsFile(stem),
    `{\n  "version": ${VERSION},\n  "scripts": {\n${entries.join(",\n")}\n  }\n}\n`,
  );
}

function layOut(input: JsonInput): string {
  const steps = (JSON.parse(input) as string[]).map((step) => JSON.stringify(step));
  return steps.length === 1
    ? `      [${steps.join()}]`
    : `      [\n        ${steps.join(",\n        ")}\n      ]`;
}

function scriptsIn(saved: unknown): [string, JsonInput[]][] {
  const { version, scripts, ...others } = isPlainObject(saved) ? saved : ({} as Record<string, unknown>);
  if (typeof version === "number" && version > VERSION)
    throw new Error(`its version, ${version}, needs a newer assay`);
  if (version !== VERSION || !isPlainObject(scripts) || Object.keys(others).length > 0)
    throw new Error(
      `beside calls(), it must be { "version": ${VERSION}, "scripts": { "name": [["step", …], …] } }`,
    );
  return Object.entries(scripts).map(([name, own]) => {
    if (!Array.isArray(own) || own.length === 0)
      throw new Error(`"${name}" must be a list of at least one script`);
    return [name, own.map((steps, index) => inputOf(steps, `script ${index + 1} of "${name}"`))];
  });
}

function inputOf(steps: unknown, place: string): JsonInput {
  try {
    readScript(steps);
    return JSON.stringify(steps);
  } catch (error) {
    throw new Error(`in ${place}, ${messageOf(error)}`, { cause: error });
  }
}
