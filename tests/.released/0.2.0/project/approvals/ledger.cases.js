const { calls } = require("golden-assay");
const subject = require("../src/ledger.js");

module.exports = calls(subject);
