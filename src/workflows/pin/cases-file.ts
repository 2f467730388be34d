// The few lines that `pin` writes for a module.
import fs from "node:fs";
import path from "node:path";
import type { Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { readSource } from "../../run/loader/files";
import { relativeName } from "../../core/paths";
import type { Surroundings } from "../../core/plan";
import { isUsableName } from "../../core/script/names";
import type { Use } from "../../search/knowledge/scenes";
import { scanProject } from "../../suites/project";
import { casesStyle, specifierFor, type FileStyle } from "../init/file-style";
import { stemFor } from "../init/module";
import { callsStarter } from "../init/starters";
import type { Mock } from "./mocks";
import type { Needs } from "./surroundings";
import type { Supplies } from "./variables";

export interface PinnedFile {
  /** From the project's root. */
  readonly file: string;
  /** Its text, if it is yet to be written. */
  readonly textWith?: (found: Found) => string;
  readonly style: FileStyle;
}

/** What a new cases file turns out to need. */
export interface Found extends Supplies {
  readonly uses: readonly Use[];
  readonly enums: Readonly<Record<string, string>>;
  readonly data?: readonly string[];
}

export interface CasesFields extends Needs {
  readonly mocks: readonly Mock[];
  readonly now?: string;
  readonly secrets: readonly string[];
}

/** A cases file that `pin` wrote for this module stays as it is. Any other keeps its name to itself. */
export function casesFileFor(
  root: string,
  code: Code,
  { mocks, now, secrets, ...needs }: CasesFields,
): PinnedFile {
  const style = casesStyle(root, code.file, code.program);
  const { suiteFiles } = scanProject(root);
  for (let count = 1; ; count++) {
    const stem = stemFor(root, code.file) + (count === 1 ? "" : `-${count}`);
    const file = `${stem}.cases${style.extension}`;
    const specifier = specifierFor(code.file, path.join(root, file), style);
    const spies = mocks.map(
      ({ name, specifier, files }) =>
        [specifier ?? specifierFor(files[0] ?? "", path.join(root, file), style), name] as const,
    );
    const existing = suiteFiles.find(({ id }) => id.toLowerCase() === stem.toLowerCase());
    const text = existing && readSource(existing.path);
    if (
      existing &&
      text?.includes("calls(") &&
      ['"', "'"].some((quote) => text.includes(quote + specifier + quote))
    ) {
      const name = relativeName(root, existing.path);
      const [missing, spy] = spies.find(([mock]) => !text.includes(mock)) ?? [];
      const unlisted = secrets.find((secret) => !text.includes(secret.replace(/^\/(.*)\/\w*$/s, "$1")));
      if (missing === undefined && unlisted === undefined) return { file: name, style };
      const advice = missing
        ? `Add this to its fields, and import spy: mock: { "${missing}": () => spy("${spy}") }`
        : `Add ${unlisted} to its secrets field.`;
      throw new UserError(`${name} exists, and is never rewritten. ${advice}`);
    }
    if (existing || (count < 100 && holdsOtherInputs(path.join(root, `${stem}.inputs.json`)))) continue;
    const isAssigned = code.program.body.some(({ type }) => type === "TSExportAssignment");
    const fields = {
      name: nameFor(code),
      now,
      secrets,
      spies,
      ...surroundingsFor(needs, path.join(root, file)),
    };
    return {
      file,
      style,
      textWith: (found) => {
        const uses = found.uses.map((use) => ({
          ...use,
          specifier: use.package ?? specifierFor(use.file, path.join(root, file), style),
        }));
        return callsStarter({ specifier, isAssigned }, { ...fields, ...found, uses }, style);
      },
    };
  }
}

export function surroundingsFor(
  { edge, databases, files }: Needs,
  casesFile: string,
): Surroundings & { name?: undefined } {
  const named = files?.map(
    (pair) => pair.map((file) => relativeName(path.dirname(casesFile), file)) as [string, string],
  );
  // Only a component or a hook is named in a script.
  return {
    edge,
    databases,
    files: named && Object.fromEntries(named),
    ...(edge && edge !== "react" && { name: undefined }),
  };
}

function holdsOtherInputs(file: string): boolean {
  return fs.existsSync(file) && !readSource(file).includes('"scripts"');
}

/** Only a module that may be one function, or one object, needs a name. */
export function nameFor({ file, source }: Code): string | undefined {
  const own =
    /(?:export default|module\.exports\s*=|export\s*=)\s*(?:async\s+)?(?:(?:function\*?|class)\s+)?([A-Za-z]\w*)\s*(?:[;({]|extends|$)/m.exec(
      source,
    )?.[1];
  if (own !== undefined && isUsableName(own) && own !== "require" && own !== "factory") return own;
  if (!/export default|\bexports\s*=\s*[^{\s]/.test(source)) return undefined;
  const parts = file
    .replace(/\.\w+$/, "")
    .split(path.sep)
    .filter((part) => !/^(?:index|main|src|lib|dist)$/.test(part));
  const name = (parts.at(-1) ?? "").replace(/[^a-z\d]+(.?)/gi, (_, next: string) => next.toUpperCase());
  return isUsableName(name) ? name : undefined;
}
