import fs from "node:fs";
import path from "node:path";
import { numberIn, valuesOf, type Config } from "./syntax/config";
import { inheritOptions } from "./syntax/options";
import { refuse, type Setting } from "./syntax/setting";
import { expand, splitWords, withEnvironment, type Variables } from "./syntax/words";
import { relocated, relocatedValue, type Tree } from "../../run/versions/tree";
import { isFile } from "../../store/files";
import { isInside, relativeName } from "../../core/paths";
import { commandIn } from "./command";
import type { TextTest } from "./list-tests";
import { readConfig, readSettings } from "./suite-files";

const SCHEMES = new Map([
  ["classic", { stdin: "input", stdout: "output", stderr: "errors" }],
  ["standard", { stdin: "stdin", stdout: "stdout", stderr: "stderr" }],
]);

export interface TestData {
  readonly source: string;
  readonly isLinked: boolean;
}

/** All that a test's files say about running it in one sandbox. */
export interface Invocation {
  readonly command: readonly string[];
  /** The `file:line` that names the executable. */
  readonly place: string;
  readonly options: readonly string[];
  readonly env: Variables;
  readonly stdinFile?: string;
  readonly streams: { readonly stdout: string; readonly stderr: string };
  readonly data: readonly TestData[];
  readonly killTimeoutMs?: number;
  /** With its variables expanded. */
  readonly config: Config;
}

/** Options and input are the test's own. The rest is the tree's, where it has it. */
export function invocationOf(test: TextTest, tree: Tree, sandbox: string): Invocation {
  const { root, app, lineage } = test;
  const counterpartOf = (file: string): string =>
    isInside(file, root) ? path.join(tree.root, path.relative(root, file)) : relocated(tree, file);
  const [top] = lineage;
  const paths: Variables = {
    TEXTTEST_HOME: counterpartOf(path.resolve(process.env.TEXTTEST_HOME || root)),
    TEXTTEST_ROOT: counterpartOf(top),
    TEXTTEST_SANDBOX: sandbox,
  };
  // The paths go in last, so that a space or a backslash in them never splits a word.
  const marks = Object.fromEntries(Object.keys(paths).map((name) => [name, `\0${name}\0`]));
  const settled = (text: string): string =>
    text.replace(/\0(\w+)\0((?:\/\.\.(?=\/|$))*)/g, (_mark, name: string, up: string) => {
      const folder = paths[name] ?? "";
      // An old tree may lack the suite's folder, and `..` cannot pass through what is not there.
      return up === "" || fs.existsSync(folder) ? folder + up : path.join(folder, up);
    });
  const own = (file: string): string => (fs.existsSync(counterpartOf(file)) ? counterpartOf(file) : file);
  const inherited = (...names: string[]): string[] =>
    lineage.flatMap((folder) => names.map((name) => path.join(folder, name)));
  const filesOf = (stem: string): string[] => inherited(stem, `${stem}.${app}`);

  const environment = filesOf("environment")
    .map(own)
    .filter(isFile)
    .flatMap((file) => readSettings(file, counterpartOf(root)));
  const variables = withEnvironment({ ...process.env, ...marks }, environment);
  const placed = (word: string): string => relocatedValue(tree, settled(word));
  const text = (value: string): string => placed(expand(value, variables));
  const optionsIn = (stem: string): string[] =>
    inheritOptions(
      filesOf(stem)
        .filter(isFile)
        .flatMap((file) => joined(readSettings(file, root), variables)),
    ).map(placed);

  const config = inherited(`config.${app}`)
    .map(own)
    .filter(isFile)
    .flatMap((file) => readConfig(file, counterpartOf(root), text));
  const { interpreter, executable, place } = commandIn({
    config,
    text,
    place: relativeName(root, path.join(top, `config.${app}`)),
    folders: [counterpartOf(top), settled(marks.TEXTTEST_HOME ?? "")],
    searchPath: placed(variables.PATH ?? variables.Path ?? ""),
    words: (setting) => splitWords({ ...setting, value: expand(setting.value, variables) }).map(placed),
  });
  // A program that only the working tree has would be today's on both sides.
  if (!fs.existsSync(relocated(tree, executable)) && relocated(tree, executable) !== executable) {
    refuse({ place }, `the executable "${executable}" was not found in this tree`);
  }
  const { stdin, ...streams } = schemeIn(config);
  const dataIn = (key: "copy_test_path" | "link_test_path"): TestData[] =>
    valuesOf(config, key).flatMap(({ value }) => {
      const source = lineage
        .map((folder) => own(path.resolve(folder, text(value))))
        .findLast((file) => fs.existsSync(file));
      return source === undefined ? [] : [{ source, isLinked: key === "link_test_path" }];
    });
  const killTimeout = valuesOf(config, "kill_timeout").at(-1);
  const options = optionsIn("options");
  return {
    command: [
      ...interpreter,
      ...(interpreter.length > 0 ? optionsIn("interpreter_options") : []),
      executable,
      ...options,
    ],
    place,
    options,
    env: Object.fromEntries(
      Object.entries({ ...variables, PWD: sandbox }).map(([name, value]) => [name, value && placed(value)]),
    ),
    stdinFile: inherited(`${stdin}.${app}`).findLast(isFile),
    streams,
    data: [...dataIn("link_test_path"), ...dataIn("copy_test_path")],
    killTimeoutMs: (killTimeout && numberIn(killTimeout) * 1000) || undefined,
    config: config.map((entry) => ({ ...entry, value: text(entry.value) })),
  };
}

function joined(lines: readonly Setting[], variables: Variables): Setting[] {
  return lines
    .slice(0, 1)
    .map(({ place }) => ({ place, value: expand(lines.map(({ value }) => value).join(" "), variables) }));
}

function schemeIn(config: Config): { stdin: string; stdout: string; stderr: string } {
  const scheme = valuesOf(config, "filename_convention_scheme").at(-1) ?? { value: "classic", place: "" };
  return (
    SCHEMES.get(scheme.value) ??
    refuse(scheme, `the scheme is "classic" or "standard", not "${scheme.value}"`)
  );
}
