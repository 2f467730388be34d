// The result that lists the files which a test created, changed and deleted. Its wording is the format that users' suites hold.
import fs from "node:fs";
import path from "node:path";
import { entriesFor, matchesWildcard, valuesOf, type Config } from "./syntax/config";
import { namesIn } from "./versions";

interface Listing {
  readonly states: Map<string, string>;
  readonly ignored: string[];
}

/** Call this before a test runs. What it returns then gives the catalogue, if the config asks for one. */
export function cataloguerFor(config: Config, sandbox: string, app: string): () => string | undefined {
  if (valuesOf(config, "create_catalogues").at(-1)?.value !== "true") return () => undefined;
  const before = listingOf(config, sandbox, app).states;
  return () => {
    const { states: after, ignored } = listingOf(config, sandbox, app);
    const created = [...after.keys()].filter((file) => !before.has(file));
    const deleted = [...before.keys()].filter((file) => !after.has(file));
    const edited = [...after.keys()].filter(
      (file) => before.has(file) && before.get(file) !== after.get(file),
    );
    const section = (heading: string, files: readonly string[], others: readonly string[] = []): string => {
      const parents = new Set([...files, ...others].map((file) => path.dirname(file)));
      const shown = files.filter((file) => !parents.has(file));
      return shown.length === 0
        ? ""
        : `${heading}:\n${treeOf(shown.map((file) => path.relative(sandbox, file)))}`;
    };
    const text =
      section("The following new files/directories were created", created) +
      section("\nThe following existing files/directories changed their contents", edited, [
        ...created,
        ...deleted,
        ...ignored,
      ]) +
      section("\nThe following existing files/directories were deleted", deleted);
    return text || "No files or directories were created, edited or deleted.\n";
  };
}

/** At the top, entries come by name. Below it, a folder's files come before its folders. */
function listingOf(config: Config, sandbox: string, app: string): Listing {
  const listing: Listing = { states: new Map(), ignored: [] };
  for (const name of namesIn(sandbox).filter((each) => !each.endsWith(`.${app}`))) {
    const patterns = entriesFor(config, "test_data_ignore", name).map(({ value }) => value);
    const visit = (file: string): void => {
      if (patterns.some((pattern) => matchesWildcard(path.basename(file), pattern)))
        return void listing.ignored.push(file);
      const status = fs.lstatSync(file, { bigint: true });
      listing.states.set(file, status.isSymbolicLink() ? fs.readlinkSync(file) : String(status.mtimeNs));
      const inside = status.isDirectory() ? namesIn(file).map((each) => path.join(file, each)) : [];
      const isFolder = (each: string): number => Number(fs.lstatSync(each).isDirectory());
      inside.sort((a, b) => isFolder(a) - isFolder(b)).forEach(visit);
    };
    visit(path.join(sandbox, name));
  }
  return listing;
}

function treeOf(files: readonly string[]): string {
  const paths = files.map((file) => ["<Test Directory>", ...file.split(path.sep)]);
  const lines = paths.flatMap((parts, index) => {
    const firstNew = parts.findIndex((part, depth) => part !== paths[index - 1]?.[depth]);
    return parts.map((part, depth) => `${"----".repeat(depth)}${part}\n`).slice(firstNew);
  });
  return lines.join("");
}
