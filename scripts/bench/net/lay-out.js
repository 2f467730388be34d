// Puts a subject's source in a folder, as it is or with one change.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { writeFiles } = require("../../check-package/shell");
const { TESTS } = require("../packages");
const { install } = require("../peers");

/** Gives the folder in which they are installed. */
function linkPackages(project, packages) {
  const words = packages.join(" ");
  const name = `net-${createHash("sha1").update(words).digest("hex").slice(0, 8)}`;
  const modules = install(name, `--ignore-scripts --prefer-offline --silent ${words}`);
  fs.symlinkSync(modules, path.join(project, "node_modules"), "junction");
  return modules;
}

/** A published package, without its tests, takes the place of all that was there. */
function replaceWith(project, release) {
  for (const name of fs.readdirSync(project).filter((each) => !each.startsWith(".git")))
    fs.rmSync(path.join(project, name), { recursive: true });
  const folder = path.join(linkPackages(project, [release]), release.split("@")[0]);
  for (const name of fs
    .readdirSync(folder)
    .filter((each) => !TESTS.test(each) && !/^(?:\.git|node_modules$)/.test(each)))
    fs.cpSync(path.join(folder, name), path.join(project, name), { recursive: true });
}

function addSource(project, { release, folder, files = {} }) {
  if (release) replaceWith(project, release);
  if (folder) fs.cpSync(folder, project, { recursive: true });
  writeFiles(project, files);
}

function layOut(project, subject) {
  writeFiles(project, { "package.json": { private: true }, ".gitignore": "node_modules\n" });
  addSource(project, subject);
  if (subject.packages?.length > 0) linkPackages(project, subject.packages);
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
