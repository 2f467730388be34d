const { calls } = require("golden-assay");
const subject = require("../src/till.js");

module.exports = calls(subject);
