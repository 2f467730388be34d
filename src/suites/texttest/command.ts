import path from "node:path";
import { valuesOf, type Config } from "./syntax/config";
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
  /** Where a relative path is looked for, before the PATH. */
  readonly folders: readonly string[];
  readonly searchPath: string;
  readonly text: (value: string) => string;
  readonly words: (setting: Setting) => string[];
}

export interface Command {
  readonly interpreter: readonly string[];
  readonly executable: string;
  readonly place: string;
}

export function commandIn(surroundings: Surroundings): Command {
  const { config, text, words, folders, searchPath } = surroundings;
  const locate = (name: string): string | undefined => findProgram(name, folders, searchPath);
  const setting = valuesOf(config, "executable").at(-1) ?? refuse(surroundings, "it names no executable");
  const name = text(setting.value);
  const given = valuesOf(config, "interpreter").at(-1);
  const [program, ...flags] = given ? words(given) : [];
  const candidates = program === undefined ? INFERRED.get(path.extname(name)) : [program];
  const interpreter = candidates?.map((candidate) => locate(candidate)).find(Boolean);
  if (candidates && !interpreter)
    refuse(given ?? setting, `the interpreter "${candidates[0]}" was not found`);

  const isJava = path.parse(interpreter ?? "").name === "java";
  const isJar = isJava && name.endsWith(".jar");
  const executable = locate(name) ?? (isJava && !isJar && JAVA_CLASS.test(name) ? name : undefined);
  return {
    interpreter: interpreter
      ? [interpreter, ...flags, ...(isJar && !flags.includes("-jar") ? ["-jar"] : [])]
      : [],
    executable: executable ?? refuse(setting, `the executable "${name}" was not found`),
    place: setting.place,
  };
}

export function findProgram(name: string, folders: readonly string[], searchPath = ""): string | undefined {
  const onPath = /[\\/]/.test(name) ? [] : searchPath.split(path.delimiter).filter(Boolean);
  const endings = process.platform === "win32" ? [".exe", ".com", ""] : [""];
  return [...folders, ...onPath]
    .flatMap((folder) => endings.map((ending) => path.resolve(folder, name + ending)))
    .find(isFile);
}
