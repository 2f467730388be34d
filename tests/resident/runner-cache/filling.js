// Loaded into a runner, which then sends all that it has resolved and compiled along with each answer.
const Module = require("node:module");
const { codeKeyOf, pathKeyOf, runModule } = require("./entries");

const [paths, texts, scripts] = [new Map(), new Map(), new Map()];
const [resolve, compile, send] = [Module._resolveFilename, Module.prototype._compile, process.send];

Module._resolveFilename = (...given) => {
  const filename = resolve.apply(Module, given);
  paths.set(pathKeyOf(...given), filename);
  return filename;
};

Module.prototype._compile = function (source, filename, format) {
  if (format === "module") return compile.call(this, source, filename, format);
  texts.set(filename, Module.wrap(source));
  scripts.set(filename, runModule(this, texts.get(filename)));
};

process.send = (message) => {
  const code = Array.from(scripts, ([filename, script]) => [codeKeyOf(filename), script.createCachedData()]);
  return send.call(process, { ...message, cache: { paths, texts, code } });
};
