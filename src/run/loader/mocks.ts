// Modules that a cases file replaces. The real ones are never loaded.
import { isBuiltin } from "node:module";
import { UserError } from "../../core/errors";
import type { Condition, Resolved } from "./resolve";
import type { Sources } from "./sources";

const PREFIX = "mock:";

/** The specifier under which the cases file replaces this module, if it does. */
export function mockOf({ file }: Pick<Resolved, "file">): string | undefined {
  return file.startsWith(PREFIX) ? file.slice(PREFIX.length) : undefined;
}

/** The same sources, in which each of these modules resolves to a name that no file has. */
export function withMocks(sources: Sources, casesFile: string, specifiers: readonly string[]): Sources {
  const byName = new Map(
    specifiers.flatMap((specifier) =>
      namesOf(specifier, casesFile, sources).map((name) => [name, specifier]),
    ),
  );
  const resolve = (specifier: string, importer: string, condition: Condition): Resolved => {
    const mock =
      byName.get(plainName(specifier)) ?? byName.get(sources.resolve(specifier, importer, condition).file);
    return mock === undefined
      ? sources.resolve(specifier, importer, condition)
      : { file: PREFIX + mock, query: "", isNative: true };
  };
  return Object.assign(Object.create(sources) as Sources, {
    resolve,
    get: (resolved: Resolved) => sources.get(resolved),
  });
}

/** A package is known by its name too, so it need not be installed. */
function namesOf(specifier: string, casesFile: string, sources: Sources): string[] {
  const files = (["import", "require"] as const).flatMap((condition) => {
    try {
      return sources.resolve(specifier, casesFile, condition).file;
    } catch {
      return [];
    }
  });
  if (!specifier.startsWith(".")) return [plainName(specifier), ...files];
  if (files.length > 0) return files;
  throw new UserError(`mock names "${specifier}", and the cases file could not import that`);
}

function plainName(specifier: string): string {
  return isBuiltin(specifier) ? specifier.replace(/^node:/, "") : specifier;
}
