// conda-forge's Node runs under Wine, but no git for Windows is at hand. So Linux's own does its work, on the same files.
// That Node cannot open a socket under Wine 8, so the commands come as files too.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

function answerTo({ cwd, words, env, input }, prefix) {
  const onLinux = (word) =>
    word.replace(/\b([A-Z]):[\\/](.*)/i, (_, drive, rest) =>
      path.join(
        fs.realpathSync(path.join(prefix, "dosdevices", `${drive.toLowerCase()}:`)),
        rest.replaceAll("\\", "/"),
      ),
    );
  const variables = Object.entries(env).map(([name, value]) => [name, onLinux(value)]);
  const { status, stdout, stderr } = spawnSync("git", words.map(onLinux), {
    cwd: onLinux(cwd),
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...Object.fromEntries(variables) },
    input,
    encoding: "utf8",
  });
  return { status, stdout: words.includes("rev-parse") ? stdout.replace(/^\//gm, "Z:/") : stdout, stderr };
}

/** Answers each request that git-client.js leaves in the folder, until the result is closed. */
function serveGit(mailbox, prefix) {
  fs.mkdirSync(mailbox);
  return fs.watch(mailbox, (_, name) => {
    const [request, file] = [name, path.parse(name).name].map((each) => path.join(mailbox, each));
    if (!name.endsWith(".request") || !fs.existsSync(request)) return;
    fs.writeFileSync(file, JSON.stringify(answerTo(JSON.parse(fs.readFileSync(request, "utf8")), prefix)));
    fs.rmSync(request);
    fs.renameSync(file, `${file}.answer`);
  });
}

module.exports = { serveGit };
