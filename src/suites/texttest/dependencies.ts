import path from "node:path";
import { linkTargetOf } from "../../store/files";
import { parseStoredFile } from "../../store/names";
import type { SuiteFile } from "../found-files";
import type { Dependencies } from "../suite";
import type { Invocation } from "./invocation";

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** A program's sources cannot be known, so this is a guess. Following every file would follow what it writes, too. */
export function dependenciesOf({ prefix }: SuiteFile, invocations: readonly Invocation[]): Dependencies {
  const named = new Set(invocations.flatMap(({ command }) => command).map((word) => path.normalize(word)));
  const targets = [...named]
    .filter((word) => path.isAbsolute(word) && linkTargetOf(word) !== word)
    .map(linkTargetOf);
  const programs = invocations.map(
    ({ command, options }) => command[command.length - options.length - 1] ?? "",
  );
  const endings = new Set(programs.map((program) => path.extname(program)).filter(Boolean));
  const isScript = programs.some((program) => SCRIPT.test(program));
  const isRelated = (file: string): boolean =>
    file.startsWith(prefix) ||
    named.has(file) ||
    targets.includes(file) ||
    endings.has(path.extname(file)) ||
    (isScript && SCRIPT.test(file));
  return { files: targets, include: (file) => parseStoredFile(file) === undefined && isRelated(file) };
}
