// A project's optional `assay.config.js`.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Config } from "../../core/cases";
import { messageOf, UserError } from "../../core/errors";
import { configIn } from "../../core/fields";
import type { Loader } from "../loader/loader";
import { hostRealm } from "../sandbox/realm";

const NAMES = ["js", "ts", "mjs", "cjs"].map((ending) => `assay.config.${ending}`);

const loadedApart = new Map<string, Config>();

/** The nearest above a cases or test file, as far up as the top of its package or repository. */
export function configFileFor(file: string): string | undefined {
  // Anyone can write to the temporary folder.
  const shared = [os.tmpdir(), path.parse(file).root];
  for (
    let folder = path.dirname(file);
    !shared.includes(folder) && folder !== path.dirname(folder);
    folder = path.dirname(folder)
  ) {
    const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
    const [name, other] = NAMES.filter(has);
    if (other !== undefined) throw new UserError(`${folder} has both ${name} and ${other}. Delete one.`);
    if (name !== undefined) return path.join(folder, name);
    if (has("package.json") || has(".git")) break;
  }
  return undefined;
}

/** Our loader takes it in with each load of the code. Under a test runner it is read once, by a loader of its own. */
export function configAt(file: string, loader?: Loader): Config {
  const name = path.basename(file);
  if (loader?.require) return configIn(loader.require(file), name);
  if (!loadedApart.has(file)) loadedApart.set(file, configIn(loadApart(file), name));
  return loadedApart.get(file) as Config;
}

function loadApart(file: string): unknown {
  // Jest's `require` cannot load our compiler, so this is Node's own.
  const fromNode = hostRealm.process.getBuiltinModule("node:module").createRequire(__filename);
  const { FreshLoader } = fromNode("../loader/loader") as typeof import("../loader/loader");
  const { Sources } = fromNode("../loader/sources") as typeof import("../loader/sources");
  const quiet = (): void => undefined;
  try {
    const sources = new Sources({ root: path.dirname(file) });
    return new FreshLoader(file, sources, { onImport: quiet, onBuiltin: quiet }).require(file);
  } catch (error) {
    throw new UserError(`${path.basename(file)} failed to load: ${messageOf(error)}`);
  }
}
