// The projects that are made on Linux, and then used on Windows.
const PRICE = `const fs = require("fs"), path = require("path");
exports.price = (kg) => {
  fs.writeFileSync(path.join(__dirname, "last.txt"), String(kg));
  return kg > 20 ? 12 : 5;
};
`;

/** cmd, PowerShell or Git Bash would each take some of these for its own. */
const AWKWARD = [
  "two words",
  "%PATH%",
  "$HOME",
  'say "hi"',
  "a&b",
  "a,b",
  "it's",
  "back`tick!",
  "café",
  "(1)^2",
];

const SHOP = {
  "package.json": {},
  "src/price.js": PRICE,
  "src/label.ts":
    "export const label = (name: string, count: number): string => `${count} × ${name.trim()}\\n`;\n",
  "src/rate.js": "exports.rate = (zone) => (zone === 'home' ? 1 : 2);\n",
  "visit.js": `console.log(require("./src/rate").rate("home"), require("./src/rate").rate("away"));\n`,
  "word.json": `"old"`,
  "names.cases.js": `module.exports = { run: () => require("./word.json"), examples: ${JSON.stringify(Object.fromEntries(AWKWARD.map((name) => [name, 1])))} };\n`,
  "direct.cases.js": `module.exports = { run: (n) => require("fs").writeSync(1, "line " + n + "\\n"), examples: { a: 1, b: 2, c: 3 } };\n`,
};

module.exports = { AWKWARD, SHOP };
