const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const v8 = require("node:v8");
const vm = require("node:vm");

const ROOT = path.join(__dirname, "..", "..", "..");
const build = fs.readFileSync(path.join(ROOT, "dist", ".built"), "utf8");
const FILE = path.join(ROOT, "node_modules", ".cache", "runners", `${process.version}-${build}`);

/** V8 takes compiled code only under the flags that it was made with, and a search changes one. */
function codeKeyOf(filename) {
  return `${v8.cachedDataVersionTag()} ${filename}`;
}

function pathKeyOf(request, parent) {
  return `${parent?.filename} ${request}`;
}

function runModule(module, text, cachedData) {
  const { filename, exports, path: folder } = module;
  const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const script = new vm.Script(text, { filename, cachedData, importModuleDynamically });
  script.runInThisContext().call(exports, exports, Module.createRequire(filename), module, filename, folder);
  return script;
}

module.exports = { codeKeyOf, FILE, pathKeyOf, runModule };
