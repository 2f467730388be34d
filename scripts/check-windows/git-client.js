// Under Wine: has git-server.js run a command of git's, and answers as git.exe would.
const fs = require("node:fs");
const path = require("node:path");

const words = process.argv.slice(2);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("GIT_")));
const input = words.includes("--stdin") ? fs.readFileSync(0, "utf8") : "";
const file = path.join(process.env.GIT_MAILBOX, crypto.randomUUID());
fs.writeFileSync(file, JSON.stringify({ cwd: process.cwd(), words, env, input }));
fs.renameSync(file, `${file}.request`);

setInterval(() => {
  if (!fs.existsSync(`${file}.answer`)) return;
  const { status, stdout, stderr } = JSON.parse(fs.readFileSync(`${file}.answer`, "utf8"));
  fs.writeFileSync(1, stdout);
  fs.writeFileSync(2, stderr);
  process.exit(status);
}, 10);
