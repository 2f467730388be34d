// Puts a subject's source in a folder, as it is or with one change.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { writeFiles } = require("../../check-package/shell");
const { install } = require("../peers");

function addSource(project, { folder, files = {} }) {
  if (folder) fs.cpSync(folder, project, { recursive: true });
  writeFiles(project, files);
}

function layOut(project, subject) {
  writeFiles(project, { "package.json": { private: true }, ".gitignore": "node_modules\n" });
  addSource(project, subject);
  if (subject.packages === undefined) return;
  const words = subject.packages.join(" ");
  const name = `net-${createHash("sha1").update(words).digest("hex").slice(0, 8)}`;
  fs.symlinkSync(
    install(name, `--ignore-scripts --silent ${words}`),
    path.join(project, "node_modules"),
    "junction",
  );
}

function applyChange(project, change) {
  for (const file of change.removes ?? []) fs.rmSync(path.join(project, file), { recursive: true });
  addSource(project, change);
  for (const [file, from, to] of change.edits ?? []) {
    const parts = fs.readFileSync(path.join(project, file), "utf8").split(from);
    if (parts.length !== 2)
      throw new Error(`${change.name}: ${file} has ${parts.length - 1} of ${from}, and must have one`);
    writeFiles(project, { [file]: parts.join(to) });
  }
}

module.exports = { applyChange, layOut };
