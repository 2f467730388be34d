#!/usr/bin/env node
const { main } = require("../lib/cli");

if (require.main === module) {
  main(process.argv.slice(2)).then((code) => {
    process.exitCode = code;
  });
}

module.exports = { main };
