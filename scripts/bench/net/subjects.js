// A subject is some code, with slips that a safety net must catch and refactors that it must survive.
//
//   name, modules   what it is called, and the files that its user would pin
//   files | folder  its source: as { path: text }, or in a folder of ours
//   packages        what it needs from npm, each as name@version
//   mocks           what its user would give to `pin --mock`
//   witnesses       { name: async (load) => value }, where `load` requires one of its files or packages
//   slips           each a change, with the `witness` that tells it from the original
//   refactors       each a change that no witness can tell from the original
//
// A change has a `name`, and any of: `edits` as [file, from, to], `files` or a `folder` to lay over the source, and `removes`.
const fs = require("node:fs");
const path = require("node:path");

const inFolder = (name) => {
  const folder = path.join(__dirname, name);
  return fs.existsSync(folder)
    ? fs
        .readdirSync(folder)
        .sort()
        .map((entry) => path.join(folder, entry))
    : [];
};

/** The subjects that we wrote. Each knows the file that defines it, so that another process can find its witnesses. */
function ownSubjects() {
  const sources = {
    pairs: inFolder("pairs"),
    apps: inFolder("apps")
      .map((folder) => path.join(folder, "subject.js"))
      .filter((file) => fs.existsSync(file)),
    twins: inFolder("twins")
      .map((folder) => path.join(folder, "subject.js"))
      .filter((file) => fs.existsSync(file)),
  };
  return Object.entries(sources).flatMap(([group, files]) =>
    files.flatMap((source) =>
      [require(source)].flat().map((subject) => ({ slips: [], refactors: [], ...subject, group, source })),
    ),
  );
}

module.exports = { ownSubjects };
