// The format of these files is a promise to users: a change to it needs a new version and a migration.
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { isPlainObject, toJsonInput, type JsonInput } from "../../core/json-input";
import { SCRIPTS_VERSION } from "../../core/releases";
import { decodeTyped } from "../../core/saved-text";
import { readIfPresent, writeAtomically } from "../../store/files";
import { parseStrictly } from "./strict-json";

/** The name of the case that runs a cases file's kept inputs. */
export const KEPT_CASE = "found";
const VERSION = 1;

export function keptInputsFile(stem: string): string {
  return `${stem}.inputs.json`;
}

export function readKeptInputs(stem: string): JsonInput[] {
  const bytes = readIfPresent(keptInputsFile(stem));
  if (bytes === undefined) return [];
  try {
    return inputsIn(parseStrictly(decodeTyped(bytes)));
  } catch (error) {
    const name = path.basename(keptInputsFile(stem));
    throw new UserError(`${name} cannot be read: ${messageOf(error)}. Mend it, or restore it from git.`);
  }
}

/** Adds to those already kept. A damaged file is an error, and stays as it is. */
export function keepInputs(stem: string, inputs: readonly JsonInput[]): void {
  const lines = [...new Set([...readKeptInputs(stem), ...inputs])].map((input) => `    ${input}`);
  writeAtomically(
    keptInputsFile(stem),
    `{\n  "version": ${VERSION},\n  "inputs": [\n${lines.join(",\n")}\n  ]\n}\n`,
  );
}

function inputsIn(saved: unknown): JsonInput[] {
  const { version, inputs, ...others } = isPlainObject(saved) ? saved : ({} as Record<string, unknown>);
  if (typeof version === "number" && version > SCRIPTS_VERSION)
    throw new Error(`its version, ${version}, needs a newer assay`);
  if (version !== VERSION && "scripts" in others)
    throw new Error("it holds scripts, which only calls() runs");
  if (version !== VERSION || !Array.isArray(inputs) || Object.keys(others).length > 0) {
    throw new Error(`it must be { "version": ${VERSION}, "inputs": […] }`);
  }
  return inputs.map((input, index) => toJsonInput(input, `inputs[${index}]`));
}
