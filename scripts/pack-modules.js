// Writes the files that src/run/process/packed.ts reads.
const fs = require("node:fs");
const path = require("node:path");

/** Each pack holds these, and all that they import as they load. */
const PACKS = {
  command: ["cli/start.js", "cli/run-program.js", "cli/check.js"],
  runner: ["run/process/runner-main.js", "index.js"],
};
const ANY_IMPORT = /\brequire\("(\.[^"]*)"\)/g;
const EAGER_IMPORT = /^(?:const|var) \w+ = (?:__import\w+\()?require\("(\.[^"]*)"\)/gm;
/** A packed module's `require` has no fields. */
const USES_MORE_OF_REQUIRE = /\brequire\.\w/;

function packOf(dist, entries) {
  const names = new Set(entries);
  const fields = [];
  for (const name of names) {
    const source = fs.readFileSync(path.join(dist, name), "utf8");
    const importsBy = (pattern) =>
      Array.from(source.matchAll(pattern), ([, specifier]) => {
        const base = path.posix.join(path.posix.dirname(name), specifier);
        return [
          specifier,
          [`${base}.js`, `${base}/index.js`].find((file) => fs.existsSync(path.join(dist, file))),
        ];
      });
    for (const [, target] of importsBy(EAGER_IMPORT)) if (target) names.add(target);
    if (USES_MORE_OF_REQUIRE.test(source)) continue;
    const imports = JSON.stringify(Object.fromEntries(importsBy(ANY_IMPORT)));
    // The brackets tell V8 to compile a function at once, and so to read it only once.
    fields.push(
      `"${name}": [(function (exports, require, module, __filename, __dirname) {\n${source}\n}), ${imports}]`,
    );
  }
  return `module.exports = {\n${fields.join(",\n")}\n};\n`;
}

module.exports = function packModules(dist) {
  fs.mkdirSync(path.join(dist, "run", "packs"));
  for (const [name, entries] of Object.entries(PACKS))
    fs.writeFileSync(path.join(dist, "run", "packs", `${name}.js`), packOf(dist, entries));
};
