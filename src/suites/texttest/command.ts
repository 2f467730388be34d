import path from "node:path";
import { entriesIn, valuesOf, type Config } from "./syntax/config";
import { refuse, type Setting } from "./syntax/setting";
import { isFile } from "../../store/files";

const INFERRED = new Map([
  [".py", ["python3", "python"]],
  [".rb", ["ruby"]],
  [".jar", ["java"]],
]);
const JAVA_CLASS = /^[\w$]+(?:\.[\w$]+)*$/;

interface Surroundings {
  readonly config: Config;
  /** The place of the config file as a whole. */
  readonly place: string;
  /** The test's data in its sandbox, which comes before any other program of the same name. */
  readonly provided: readonly string[];
  /** Where a relative path is looked for, before the PATH. */
  readonly folders: readonly string[];
  readonly searchPath: string;
  readonly text: (value: string) => string;
  readonly words: (setting: Setting) => string[];
}

export interface Command {
  /** Each has its own options file, named after it. */
  readonly interpreters: readonly { readonly name: string; readonly words: readonly string[] }[];
  readonly executable: string;
  readonly place: string;
}

export function commandIn(surroundings: Surroundings): Command {
  const { config, text, words, provided, folders, searchPath } = surroundings;
  const locate = (name: string): string | undefined =>
    provided.find((file) => file === path.resolve(path.dirname(file), name) || file === name) ??
    findProgram(name, folders, searchPath);
  const setting = valuesOf(config, "executable").at(-1) ?? refuse(surroundings, "it names no executable");
  const name = text(setting.value);
  const several = new Map(entriesIn(config, "interpreters").map((entry) => [entry.key, entry]));
  const given =
    several.size > 0 ? [...several] : [["interpreter", valuesOf(config, "interpreter").at(-1)] as const];
  const interpreters = given.flatMap(([own, entry]) => {
    const [program, ...flags] = entry ? words(entry) : [];
    const candidates =
      program === undefined
        ? INFERRED.get(path.extname(name))
        : program === "ttpython"
          ? INFERRED.get(".py")
          : [program];
    if (candidates === undefined) return [];
    const found =
      candidates.map(locate).find(Boolean) ??
      refuse(entry ?? setting, `the interpreter "${candidates[0]}" was not found`);
    const isJar = isJava(found) && name.endsWith(".jar") && !flags.includes("-jar");
    return {
      name: own,
      words: [found, ...(program === "ttpython" ? ["-u"] : []), ...flags, ...(isJar ? ["-jar"] : [])],
    };
  });
  const isClass =
    interpreters.some((each) => each.words.some(isJava)) && !name.endsWith(".jar") && JAVA_CLASS.test(name);
  const executable =
    locate(name) ?? (isClass ? name : refuse(setting, `the executable "${name}" was not found`));
  return { interpreters, executable, place: setting.place };
}

function isJava(program: string): boolean {
  return path.parse(program).name === "java";
}

export function findProgram(name: string, folders: readonly string[], searchPath = ""): string | undefined {
  const onPath = /[\\/]/.test(name) ? [] : searchPath.split(path.delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe", ".com", ".cmd", ".bat", ""] : [""];
  return [...folders, ...onPath]
    .flatMap((folder) => endings.map((ending) => path.resolve(folder, name + ending)))
    .find(isFile);
}
