const { run } = require("../check-package/shell");

const SETTINGS = ["user.name=check", "user.email=check@example.com", "commit.gpgsign=false"];

/** Makes a folder a repository with one commit, for `assay diff` to compare with. */
async function commitAll(folder) {
  const commit = [...SETTINGS.flatMap((setting) => ["-c", setting]), "commit", "-qm", "Pin"];
  for (const words of [["init", "-q"], ["add", "."], commit]) await run(folder, ["git", ...words]);
}

module.exports = { commitAll };
