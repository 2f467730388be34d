// Loaded into a runner, which then takes our modules from the cache.
const fs = require("node:fs");
const Module = require("node:module");
const v8 = require("node:v8");
const { codeKeyOf, FILE, pathKeyOf, runModule } = require("./entries");

const { paths, texts, code } = v8.deserialize(fs.readFileSync(FILE));
const [resolve, load] = [Module._resolveFilename, Module._extensions[".js"]];

Module._resolveFilename = (...given) => paths.get(pathKeyOf(...given)) ?? resolve.apply(Module, given);

Module._extensions[".js"] = (module, filename) =>
  texts.has(filename)
    ? runModule(module, texts.get(filename), code.get(codeKeyOf(filename)))
    : load(module, filename);
