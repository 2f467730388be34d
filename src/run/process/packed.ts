// Finding and reading our modules one by one is a fifth of a quick check's time. So the build also packs those that a
// process always needs into one file. They still go into Node's cache under their own names, so no other code can tell.
import Module, { createRequire } from "node:module";
import path from "node:path";

type Body = (exports: unknown, require: unknown, module: Module, file: string, folder: string) => void;

/** By path in `dist`: a module's body, and where each of its own imports leads. */
type Pack = Partial<Record<string, [Body, Partial<Record<string, string>>]>>;

const DIST = path.join(__dirname, "..", "..");

/** A `require` that takes a path in `dist`, and looks in the pack first. */
export function requireFrom(name: "command" | "runner"): (file: string) => unknown {
  const pack = require(path.join(DIST, "run", "packs", `${name}.js`)) as Pack;
  return function load(relative: string): unknown {
    const [file, packed] = [path.join(DIST, relative), pack[relative]];
    if (packed === undefined || file in require.cache) return require.cache[file]?.exports ?? require(file);
    const [body, imports] = packed;
    const own = (require.cache[file] = Object.assign(new Module(file), { filename: file }));
    let fromDisk: NodeJS.Require | undefined;
    const ownRequire = (specifier: string): unknown => {
      const target = Object.hasOwn(imports, specifier) ? imports[specifier] : undefined;
      return target === undefined ? (fromDisk ??= createRequire(file))(specifier) : load(target);
    };
    body.call(own.exports, own.exports, ownRequire, own, file, path.dirname(file));
    own.loaded = true;
    return own.exports;
  };
}
