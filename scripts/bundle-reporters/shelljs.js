// The three calls that the reporters make on shelljs, whose `exec` starts a file of its own and so cannot be bundled.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

exports.exec = (command) => spawnSync(command, { shell: true, encoding: "utf8" });
exports.ls = (file) => (fs.existsSync(file) ? [file] : []);
exports.find = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
