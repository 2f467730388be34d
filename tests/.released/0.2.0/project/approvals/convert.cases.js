const { calls } = require("golden-assay");
const subject = require("../src/convert.js");

module.exports = calls(subject);
