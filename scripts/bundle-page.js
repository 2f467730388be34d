// The script and the style sheet that go into every HTML report.
const path = require("node:path");
const { buildSync } = require("esbuild");

module.exports = function bundlePage(dist) {
  const source = path.join(__dirname, "..", "src", "report", "html");
  buildSync({
    entryPoints: { browser: path.join(source, "browser", "index.ts"), style: path.join(source, "style.css") },
    outdir: path.join(dist, "report", "html"),
    bundle: true,
    minifyWhitespace: true,
  });
};
