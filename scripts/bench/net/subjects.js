// A subject is some code, with slips that a safety net must catch and refactors that it must survive.
//
//   name, modules   what it is called, and the files that its user would pin
//   files | folder  its source: as { path: text }, or in a folder of ours
//   release         or else a published package, as name@version
//   packages        what it needs from npm, each as name@version
//   mocks           what its user would give to `pin --mock`
//   witnesses       { name: async (load) => value }, where `load` requires one of its files or packages
//   slips           each a change, with the `witness` that tells it from the original
//   refactors       each a change that no witness can tell from the original
//
// A change has a `name`, and any of: `edits` as [file, from, to], `files` or a `folder` to lay over the source, and `removes`.
const fs = require("node:fs");
const path = require("node:path");
const RELEASE_PAIRS = require("../release-pairs");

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

/** The older release is the subject, and the newer one its only slip. `changes` runs their witnesses. */
function releaseSubjects() {
  const { TUNED, HELD_OUT } = RELEASE_PAIRS;
  // Too few are new to `diff`, so the last of the others join them.
  const firstHeldOut = Math.floor((2 * (TUNED.length + HELD_OUT.length)) / 3);
  return [...TUNED, ...HELD_OUT].map(([name, old, now], index) => ({
    group: "releases",
    name: `${name}@${old}`,
    release: `${name}@${old}`,
    slips: [{ name: now, release: `${name}@${now}`, isHeldOut: index >= firstHeldOut }],
    refactors: [],
  }));
}

/**
 * A third is held out: nothing in the product may be changed on account of it. A small subject is held out whole.
 * There is only one application and one twin of each kind, so of those it is every third slip and refactor.
 * Add new subjects and changes at the end of their lists, so that this stays the same third.
 */
function allSubjects() {
  const places = new Map();
  const own = ownSubjects().map((subject) => {
    const place = places.set(subject.source, (places.get(subject.source) ?? 0) + 1).get(subject.source);
    const marked = (changes) =>
      changes.map((change, index) => ({
        ...change,
        isHeldOut: (subject.group === "pairs" ? place : index + 1) % 3 === 2,
      }));
    return { ...subject, slips: marked(subject.slips), refactors: marked(subject.refactors) };
  });
  return [...own, ...releaseSubjects()];
}

module.exports = { allSubjects, ownSubjects };
