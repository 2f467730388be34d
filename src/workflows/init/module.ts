import path from "node:path";
import type { Code } from "../../core/code/syntax";
import { relativeName } from "../../core/paths";
import { Sources } from "../../run/loader/sources";
import { scanProject } from "../../suites/project";
import { callsInto } from "./calls";
import { casesStyle, specifierFor, type FileStyle } from "./file-style";
import { createFile, leaveFile } from "./new-files";
import { protectMasters } from "./protect-masters";
import { readExports } from "./read-exports";
import { readModule, requireNoExit } from "./read-module";
import { addRunnerTest, FOLDER } from "./runner-test";
import type { Starter } from "./starter";
import { moduleStarter, scriptStarter } from "./starters";

export function initModule(root: string, name: string): Starter {
  const sources = new Sources({ root });
  const code = readModule(name, sources);
  const stem = stemFor(root, code.file);
  const style = casesStyle(root, code.file, code.program);
  const file = `${stem}.cases${style.extension}`;
  const { kind, text } = starterFor(code, name, path.join(root, file), style, sources);

  // A cases file in another language would share this one's approved files.
  const existing = scanProject(root).suiteFiles.find(({ id }) => id === stem);
  const cases = existing ? leaveFile(relativeName(root, existing.path)) : createFile(root, { file, text });
  const changes = [
    cases,
    ...addRunnerTest(root, path.join(root, file), style),
    ...protectMasters(root, ["*.approved.*"]),
  ];
  return { kind, changes, toEdit: cases.file, filter: cases.file };
}

function starterFor(
  code: Code,
  name: string,
  casesFile: string,
  style: FileStyle,
  sources: Sources,
): { kind: Starter["kind"]; text: string } {
  const specifier = specifierFor(code.file, casesFile, style);
  const exports = readExports(code.file, code.program, sources);
  const calls = exports ? callsInto(exports, path.parse(code.file).name) : [];
  if (calls.length === 0) {
    requireNoExit(code, name);
    return { kind: "script", text: scriptStarter(specifier, style) };
  }
  const isAssigned = code.program.body.some(({ type }) => type === "TSExportAssignment");
  return { kind: "module", text: moduleStarter({ specifier, isAssigned }, calls, style) };
}

/** Mirrors the module's folders, except for those in which `check` would not look. */
export function stemFor(root: string, module: string): string {
  const parts = relativeName(root, module)
    .replace(/^src\/|\.\w+$/g, "")
    .split("/")
    .map((part) => part.replace(/^\.+/, ""))
    .filter((part) => part !== "" && part !== "node_modules");
  return [FOLDER, ...parts].join("/");
}
