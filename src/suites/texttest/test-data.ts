// The files that a test finds in its sandbox.
import fs from "node:fs";
import path from "node:path";
import { isFolder } from "../../store/files";
import type { Environment } from "./environment";
import type { SuiteFiles } from "./suite-files";
import { entriesIn, valuesOf, type Config } from "./syntax/config";

/** A partial copy only saves time, so a whole one serves for it. */
const KEYS = ["copy_test_path", "copy_test_path_merge", "partial_copy_test_path", "link_test_path"] as const;

export interface TestData {
  /** Several are merged. */
  readonly sources: readonly string[];
  readonly target: string;
  readonly isLinked: boolean;
}

/** Also points each variable that names some data at the sandbox's copy. */
export function testDataFor(
  config: Config,
  files: SuiteFiles,
  environment: Environment,
  sandbox: string,
): TestData[] {
  const data = KEYS.flatMap((key) =>
    valuesOf(config, key).flatMap(({ value }) => {
      const name = path.normalize(environment.text(value)).replace(/[\\/]$/, "");
      if (name === "." || (value.startsWith("$") && name === value)) return [];
      const all = (path.isAbsolute(name) ? [name] : files.inherited(name, environment.text, value)).map(
        (file) => files.own(file),
      );
      const sources = (key === "copy_test_path_merge" ? all : all.slice(-1)).filter((file) =>
        fs.existsSync(file),
      );
      const variable =
        /^\$\{?(\w+)\}?$/.exec(value)?.[1] ??
        entriesIn(config, "test_data_environment").findLast((entry) => entry.key === value)?.value;
      return {
        sources,
        target: path.join(sandbox, path.basename(name)),
        isLinked: key === "link_test_path",
        variable,
      };
    }),
  );
  for (const { variable, target } of data) if (variable !== undefined) environment.setPath(variable, target);
  environment.putSandboxFirstIn("PATH");
  if (data.some(({ target }) => target.endsWith(".py"))) environment.putSandboxFirstIn("PYTHONPATH");
  if (data.some(({ target }) => /\.(?:jar|class)$/.test(target))) environment.putSandboxFirstIn("CLASSPATH");
  return data;
}

export function provide({ sources, target, isLinked }: TestData): void {
  const nearest = sources.at(-1);
  // Copying into a link would change the suite's own files.
  if (nearest === undefined || fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  // Windows lets few users make links.
  if (isLinked && process.platform !== "win32")
    return fs.existsSync(target) ? undefined : fs.symlinkSync(nearest, target);
  // Of merged folders the nearest has the last word, and merged files are joined.
  for (const source of isFolder(nearest) ? sources.toReversed() : sources) {
    if (!isFolder(source) && fs.existsSync(target)) fs.appendFileSync(target, fs.readFileSync(source));
    else copyMissing(source, target);
  }
}

/** Links are followed, so that nothing in the copy leads back to the original. */
function copyMissing(source: string, target: string, ancestors: readonly string[] = []): void {
  const status = fs.statSync(source, { throwIfNoEntry: false });
  if (status === undefined || ancestors.includes(fs.realpathSync(source))) return;
  if (status.isDirectory() && (isFolder(target) || !fs.existsSync(target))) {
    fs.mkdirSync(target, { recursive: true });
    for (const name of fs.readdirSync(source))
      copyMissing(path.join(source, name), path.join(target, name), [...ancestors, fs.realpathSync(source)]);
  } else if (status.isFile() && !fs.existsSync(target)) {
    fs.copyFileSync(source, target);
    fs.chmodSync(target, status.mode | 0o200);
  } else return;
  fs.utimesSync(target, status.atime, status.mtime);
}
