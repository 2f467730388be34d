// The two ways to get the package. Each returns what a user would give to `npm install`.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { run } = require("./shell");

const root = path.join(__dirname, "..", "..");

async function tarball(scratch) {
  const { stdout } = await run(root, ["npm", "pack", "--json", "--pack-destination", scratch]);
  const [{ filename, files }] = JSON.parse(stdout);
  const isWanted = (file) =>
    /^(dist\/.*\.(m?js|d\.m?ts|css)|dist\/vendor\/LICENSE.*|src\/practice\/.*\/start\/.*|docs\/.*|package\.json|README\.md|LICENSE)$/.test(
      file,
    );
  const strays = files.map((file) => file.path).filter((file) => !isWanted(file) || file.includes(".test."));
  assert.deepEqual(strays, [], "The tarball holds files that users do not need");
  return path.join(scratch, filename);
}

/** Commits the working tree to a repository of its own, and leaves the checkout's alone. */
async function gitUrl(scratch) {
  const repository = path.join(scratch, "golden-assay.git");
  const git = ["git", "--git-dir", repository, "--work-tree", root];
  const settings = ["user.name=check", "user.email=check@example.com", "commit.gpgsign=false"];
  fs.mkdirSync(repository);
  await run(repository, ["git", "init", "--bare"]);
  await run(root, [...git, "add", "--all"]);
  await run(root, [...git, ...settings.flatMap((each) => ["-c", each]), "commit", "-qnm", "Working tree"]);
  return `git+${pathToFileURL(repository)}`;
}

module.exports = { gitUrl, tarball };
