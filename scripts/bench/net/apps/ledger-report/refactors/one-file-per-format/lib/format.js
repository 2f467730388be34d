const formats = require("./formats");

function render(report, format = "table") {
  const write = formats.get(format) ?? formats.get("table");
  return `${write(report)}\n`;
}

module.exports = { render };
