// What recording costs the recorded program, and what 100,000 calls leave to review.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { writeFiles } = require("../check-package/shell");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");
const FILES = {
  "db.js":
    "exports.find = async (id) => (id % 7 === 0 ? null : { id, kg: id % 40, zone: id % 3 ? 'home' : 'abroad' });",
  "price.js": `const db = require("./db");
    exports.price = async (id) => {
      const parcel = await db.find(id);
      if (!parcel) return null;
      if (id === 99_999) return "free";
      return (parcel.kg > 20 ? 12 : 5) * (parcel.zone === "abroad" ? 2 : 1);
    };`,
  "main.js": `const { price } = require("./price");
    (async () => {
      const started = performance.now();
      for (let id = 1; id <= process.argv[2]; id++) await price(id);
      console.log(JSON.stringify({ ms: performance.now() - started, mib: process.resourceUsage().maxRSS / 1024 }));
    })();`,
};

function runIn(words) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-"));
  try {
    writeFiles(cwd, FILES);
    const started = performance.now();
    const [first] = execFileSync(process.execPath, words, { cwd, encoding: "utf8" }).split("\n");
    const inputs = path.join(cwd, "approvals", "price.inputs.json");
    const stored = fs.existsSync(inputs) ? fs.readFileSync(inputs, "utf8") : "";
    return { ...JSON.parse(first), wholeMs: performance.now() - started, stored };
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

async function record() {
  const recording = (calls) =>
    runIn([MAIN, "record", "price.js", "--mock", "./db", "--", process.execPath, "main.js", calls]);
  const [bare, few, many] = [runIn(["main.js", "100000"]), recording("20000"), recording("100000")];
  return {
    results: [
      { label: "100,000 calls, not recorded", ...bare },
      { label: "20,000 calls, recorded", ...few },
      { label: "100,000 calls, recorded", ...many },
      { label: "the whole command, with choosing", ms: many.wholeMs },
    ],
    targets: [
      { what: "lines in the inputs file", value: many.stored.split("\n").length, atMost: 200 },
      { what: "rare calls lost", value: Number(!many.stored.includes("99999")), atMost: 0 },
      { what: "memory at 100,000 calls, over that at 20,000", value: many.mib / few.mib, atMost: 1.5 },
    ],
  };
}

module.exports = { record };
