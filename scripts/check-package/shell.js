const { execFile } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

// Under `npm run`, these would point a nested npm back at the checkout.
const CHECKOUT_SETTINGS = /^(npm_(package_|lifecycle_|command$|config_local_prefix$)|GIT_|NODE_PATH$)/i;
const environment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !CHECKOUT_SETTINGS.test(name)),
);

/** Runs a program in a folder, and fails with its output unless it exits as expected. */
function run(cwd, [program, ...words], expectedStatus = 0, variables = {}) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  const parameters = shell ? words.map((word) => `"${word}"`) : words;
  const options = { cwd, env: { ...environment, ...variables }, shell, maxBuffer: Infinity };
  return new Promise((resolve, reject) => {
    execFile(program, parameters, options, (error, stdout, stderr) => {
      const status = error === null ? 0 : error.code;
      if (status === expectedStatus) return resolve({ stdout, stderr });
      reject(new Error(`${program} ${words.join(" ")} exited with ${status}:\n${stdout}${stderr}`));
    });
  });
}

function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof contents === "string" ? contents : JSON.stringify(contents));
  }
}

module.exports = { run, writeFiles };
