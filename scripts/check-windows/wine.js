// Sets up Windows's Node under Wine. It needs wine, x86_64-w64-mingw32-gcc and micromamba.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { run } = require("../check-package/shell");
const { serveGit } = require("./git-server");

const GCC = "x86_64-w64-mingw32-gcc";
const asWindowsPath = (file) => `Z:${file.replaceAll("/", "\\")}`;

/** Gives a way to run a script there, and a way to end Wine. */
async function startWine(scratch) {
  const [tools, prefix, mailbox] = ["node", "wine", "git"].map((name) => path.join(scratch, name));
  const variables = {
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    WINEPATH: asWindowsPath(tools),
  };
  const fetching = [
    "create",
    "--yes",
    "--prefix",
    tools,
    "--platform",
    "win-64",
    "--channel",
    "conda-forge",
    "nodejs=20",
  ];
  await Promise.all([
    run(scratch, ["micromamba", ...fetching], 0, { CONDA_OVERRIDE_WIN: "10" }),
    run(scratch, ["wine", "winecfg", "-v", "win10"], 0, variables),
  ]);
  const random = path.join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll");
  await run(__dirname, [GCC, "-shared", "-o", random, "process-prng.c", "-ladvapi32"]);
  await run(__dirname, [GCC, "-municode", "-o", path.join(tools, "git.exe"), "git.c"]);
  const git = serveGit(mailbox, prefix);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(?:npm_|NODE_)/i.test(name))),
    ...variables,
    GIT_CLIENT: asWindowsPath(path.join(__dirname, "git-client.js")),
    GIT_MAILBOX: asWindowsPath(mailbox),
  };
  return {
    /** Under Wine, Node cannot write to a pipe or a terminal of Linux's, so its output is passed on from a file. */
    async node(script, folder) {
      const log = path.join(scratch, "log");
      const output = fs.openSync(log, "w");
      const words = [path.join(tools, "node.exe"), ...[script, folder].map(asWindowsPath)];
      const [status] = await once(spawn("wine", words, { env, stdio: ["ignore", output, output] }), "exit");
      process.stdout.write(fs.readFileSync(log));
      return status;
    },
    async stop() {
      git.close();
      await run(scratch, ["wineserver", "--wait"], 0, variables);
    },
  };
}

module.exports = { startWine };
