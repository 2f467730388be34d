const fs = require("node:fs");
const path = require("node:path");

const PRACTICE = path.join(__dirname, "../../../../src/practice");

/**
 * An exercise's tangled program as a subject. Its refactors are in `half-way/` and `clean/`, and its slips are edits
 * to the clean code. `removes` lists the files that the clean code does without.
 */
function twin(folder, { entry, removes = [], witnesses, slips }) {
  const name = path.basename(folder);
  const start = path.join(PRACTICE, name, "start/src");
  const files = fs
    .readdirSync(start)
    .map((file) => [`src/${file}`, fs.readFileSync(path.join(start, file), "utf8")]);
  const clean = { folder: path.join(folder, "clean"), removes };
  return {
    name,
    modules: [entry],
    files: Object.fromEntries(files),
    witnesses,
    slips: Object.entries(slips).map(([slip, edit]) => ({ name: slip, ...clean, edits: [edit] })),
    refactors: [
      { name: "half-way", folder: path.join(folder, "half-way") },
      { name: "clean", ...clean },
    ],
  };
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Every list of this length that can be made of the choices. */
const sequences = (choices, length) =>
  length === 0
    ? [[]]
    : sequences(choices, length - 1).flatMap((rest) => choices.map((last) => [...rest, last]));

module.exports = { range, sequences, twin };
