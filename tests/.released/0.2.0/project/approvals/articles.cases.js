const { calls, spy } = require("golden-assay");
const subject = require("../src/articles.js");

module.exports = calls(subject, { mock: { "../src/db.js": () => spy("db") } });
