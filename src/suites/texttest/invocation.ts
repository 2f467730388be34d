import fs from "node:fs";
import path from "node:path";
import { relativeName } from "../../core/paths";
import { relocated, type Tree } from "../../run/versions/tree";
import { isFile } from "../../store/files";
import { commandIn } from "./command";
import { Environment } from "./environment";
import type { TextTest } from "./list-tests";
import { SuiteFiles } from "./suite-files";
import { numberIn, valuesOf, type Config } from "./syntax/config";
import { inheritOptions } from "./syntax/options";
import { refuse } from "./syntax/setting";
import type { Variables } from "./syntax/words";
import { testDataFor, type TestData } from "./test-data";
import type { Versions } from "./versions";

const SCHEMES = new Map([
  ["classic", { stdin: "input", stdout: "output", stderr: "errors" }],
  ["standard", { stdin: "stdin", stdout: "stdout", stderr: "stderr" }],
]);

/** All that a test's files say about running it in one sandbox. */
export interface Invocation {
  readonly app: string;
  readonly versions: Versions;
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
  const { root, app, lineage, folder } = test;
  const files = new SuiteFiles(test, tree);
  const environment = new Environment(test, files, tree, sandbox);
  const config = files.readConfig(environment.text);
  environment.follow(config);
  requireNoHooks(test, files, environment);
  const data = testDataFor(config, files, environment, sandbox);

  const optionsIn = (stem: string): string[] => {
    const lines = files
      .inherited(stem, environment.text)
      .filter(isFile)
      .map((file) => files.read(file));
    const joined = lines.flatMap((own) =>
      own.slice(0, 1).map(({ place }) => ({ place, value: own.map(({ value }) => value).join(" ") })),
    );
    return inheritOptions(joined.map((setting) => environment.expanded(setting))).map(environment.placed);
  };
  const env = environment.all;
  const { interpreters, executable, place } = commandIn({
    config,
    text: environment.text,
    words: environment.words,
    place: relativeName(root, path.join(lineage[0], `config.${app}`)),
    provided: data.flatMap(({ sources, target }) => (sources.some(isFile) ? target : [])),
    folders: [files.counterpartOf(lineage[0]), files.home],
    searchPath: env.PATH ?? env.Path ?? "",
  });
  // A program that only the working tree has would be today's on both sides.
  if (!fs.existsSync(relocated(tree, executable)) && relocated(tree, executable) !== executable)
    refuse({ place }, `the executable "${executable}" was not found in this tree`);

  const { stdin, ...streams } = schemeIn(config);
  const killTimeout = valuesOf(config, "kill_timeout").at(-1);
  const options = optionsIn("options");
  return {
    app,
    versions: files.versions,
    command: [
      ...interpreters.flatMap(({ name, words }) => [...words, ...optionsIn(`${name}_options`)]),
      executable,
      ...options,
    ],
    place,
    options,
    env,
    stdinFile: files.versions.filesFor([folder], stdin).findLast(isFile),
    streams,
    data,
    killTimeoutMs: (killTimeout && numberIn(killTimeout) * 1000) || undefined,
    config: config.map((entry) => ({ ...entry, value: environment.text(entry.value) })),
  };
}

/** Some files change how TextTest runs or judges a test, just by being there. */
function requireNoHooks({ root, folder }: TextTest, files: SuiteFiles, { text }: Environment): void {
  const changesVerdicts = (file: string): boolean =>
    files.read(file).some(({ value }) => /^(?:trigger_on_success|rerun_count)\s*[:=]\s*[1-9]/.test(value));
  const [hook] = [
    ...["testcustomize.py", "properties"].flatMap((stem) => files.inherited(stem, text)),
    ...files.versions.filesFor([folder], "usecase"),
    ...files.inherited("knownbugs", text).filter(isFile).filter(changesVerdicts),
  ].filter(isFile);
  if (hook !== undefined)
    refuse(
      { place: relativeName(root, hook) },
      `"${path.basename(hook)}" is not supported, and ignoring it might change the results`,
    );
}

function schemeIn(config: Config): { stdin: string; stdout: string; stderr: string } {
  const scheme = valuesOf(config, "filename_convention_scheme").at(-1) ?? { value: "classic", place: "" };
  return (
    SCHEMES.get(scheme.value) ??
    refuse(scheme, `the scheme is "classic" or "standard", not "${scheme.value}"`)
  );
}
