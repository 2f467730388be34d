import { isBuiltin } from "node:module";
import path from "node:path";
import { importsPackage } from "../../core/code/imports";
import type { Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { isInstalled } from "../../run/loader/files";
import type { Sources } from "../../run/loader/sources";
import type { WatchedModule } from "../../run/record/job";
import type { Find } from "../../search/side";
import { filesBehind } from "./surroundings";

export interface Mock extends WatchedModule {
  /** The name of a package or of one of Node's modules. A project's own module has none. */
  readonly specifier?: string;
}

/** `--mock` may name a module as `code` imports it, or by its path. */
export function mockNamed(given: string, code: Code, sources: Sources): Mock {
  const here = path.join(sources.tree.root, "index.js");
  const asPath = given.startsWith(".") || path.isAbsolute(given) ? given : `./${given}`;
  const mock = mockFrom(given, code.file, sources) ?? mockFrom(asPath, here, sources);
  if (mock?.files.includes(code.file)) throw new UserError(`--mock ${given}: that is the module itself`);
  if (mock) return mock;
  // A package that is imported can be mocked without being installed.
  if (asPath !== given && code.source.includes(given))
    return { name: spyNameFor(given), specifier: given, files: [] };
  throw new UserError(`--mock ${given}: there is no such module`);
}

export function mockFrom(specifier: string, importer: string, sources: Sources): Mock | undefined {
  if (isBuiltin(specifier))
    return { name: spyNameFor(specifier), specifier, files: [specifier.replace(/^node:/, "")] };
  const files = (["require", "import"] as const).flatMap((condition) => {
    try {
      return sources.resolve(specifier, importer, condition).file;
    } catch {
      return [];
    }
  });
  const [file] = files;
  if (file === undefined) return undefined;
  const isPackage = isInstalled(file) && !specifier.startsWith(".");
  return {
    name: spyNameFor(isPackage ? specifier : file),
    specifier: isPackage ? specifier : undefined,
    files: [...new Set(files)],
  };
}

/** The module to mock, if contained effects stopped most of the calls: the outermost one that they went through. */
export function moduleToMock(finds: readonly Find[], module: string, root: string): string | undefined {
  const calls = finds.filter(
    ({ clues, names }) => clues.stoppedIn !== undefined || names?.some((name) => !/^[?.]|^load$/.test(name)),
  );
  const stopped = calls.flatMap(({ clues }) => (clues.stoppedIn ? [clues.stoppedIn] : []));
  if (stopped.length <= calls.length / 2) return undefined;
  const file = stopped
    .map((files) => files.findLast((each) => each !== module))
    .find((each) => each !== undefined);
  if (file === undefined || !path.isAbsolute(file)) return file;
  return isInstalled(file)
    ? /.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(file)?.[1]?.replace("\\", "/")
    : `./${relativeName(root, file)}`;
}

export function spyNameFor(module: string): string {
  const parts = module.replace(/^node:|\.[cm]?[jt]sx?$|\.json$/g, "").split(/[\\/]/);
  const own = parts.findLast((part) => !/^(?:index|client|promises|lib|src)$/.test(part)) ?? "module";
  return own.replace(/^\W+/, "").replace(/\W+(.?)/g, (_, next: string) => next.toUpperCase());
}

/** Those of the mocks that concern one module of many. */
export function mocksIn(given: readonly string[], code: Code, sources: Sources): Mock[] {
  const behind = filesBehind(sources.tree, code.file);
  return given
    .map((each) => mockNamed(each, code, sources))
    .filter(({ specifier, files }) =>
      behind.some((file) =>
        specifier
          ? importsPackage(sources.textOf(file), specifier)
          : file !== code.file && files.includes(file),
      ),
    );
}
