const fs = require("node:fs");
const { InputError } = require("./errors");

async function readText(file) {
  const stream = file === "-" ? process.stdin : fs.createReadStream(file);
  stream.setEncoding("utf8");
  let text = "";
  try {
    for await (const chunk of stream) text += chunk;
  } catch (err) {
    throw new InputError(`cannot read ${file} (${err.code})`);
  }
  return text;
}

async function writeText(file, text) {
  if (file) await fs.promises.writeFile(file, text);
  else process.stdout.write(text);
}

module.exports = { readText, writeText };
