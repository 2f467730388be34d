const { calls } = require("golden-assay");
const subject = require("../src/query.js");

module.exports = calls(subject);
