// On Windows: uses the installed package, on checkouts with CRLF line ends whose masters were made elsewhere.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { AWKWARD } = require("./samples");

const [, , top] = process.argv;
const MAIN = path.join(top, "node_modules", "golden-assay", "dist", "cli", "main.js");
const shop = path.join(top, "shop");

function run(cwd, [program, ...words], expected = 0, options = {}) {
  const log = path.join(top, "output.txt");
  const output = fs.openSync(log, "w");
  const { status, error } = spawnSync(program, words, { cwd, stdio: ["ignore", output, output], ...options });
  fs.closeSync(output);
  const printed = fs.readFileSync(log, "utf8");
  assert.equal(
    status,
    expected,
    `${[program, ...words].join(" ")} exited with ${status}:\n${error ?? printed}`,
  );
  return printed;
}

const assay = (cwd, words, expected) => run(cwd, [process.execPath, MAIN, ...words], expected);

/** The file is as it was once `work` is done. */
function withEdit(file, from, to, work) {
  const text = fs.readFileSync(file, "utf8");
  assert.ok(text.includes(from), `${file} lacks ${from}`);
  fs.writeFileSync(file, text.replace(from, to));
  try {
    work();
  } finally {
    fs.writeFileSync(file, text);
  }
}

const CHECKS = {
  "the engines' masters": () =>
    assert.match(assay(path.join(top, "engines"), ["check", "--timeout", "60"]), /^(\d+) cases: \1 same$/m),

  "masters that were pinned elsewhere"() {
    assert.match(fs.readFileSync(path.join(shop, "src", "price.js"), "utf8"), /\r\n/);
    assay(shop, ["check"]);
    withEdit(path.join(shop, "src", "price.js"), "12", "13", () =>
      assert.match(assay(shop, ["check", "price"], 1), /- 12\n.*\+ 13/),
    );
    assert.ok(!fs.existsSync(path.join(shop, "src", "last.txt")));
  },

  strength: () => assert.match(assay(shop, ["strength", "label", "--runs", "50"]), /0 holes/),

  "diff, at the top and in a folder"() {
    const file = path.join(shop, "src", "rate.js");
    withEdit(file, "=== 'home' ? 1 : 2", "!== 'home' ? 2 : 1", () =>
      assay(shop, ["diff", "--changed", "--runs", "100"]),
    );
    withEdit(file, ": 2", ": 3", () =>
      assert.match(assay(path.dirname(file), ["diff", "--runs", "100"], 1), /- 2\n.*\+ 3/),
    );
  },

  "record, through a batch file"() {
    fs.writeFileSync(path.join(shop, "visit.cmd"), "@node visit.js\r\n");
    assert.match(assay(shop, ["record", "src\\rate.js", "--", ".\\visit.cmd"]), /Recorded 2 calls/);
    assay(shop, ["approve", "rate"]);
    assay(shop, ["check", "rate"]);
  },

  "a TextTest suite that starts a batch file"() {
    fs.mkdirSync(path.join(shop, "batch", "first"), { recursive: true });
    const files = {
      "config.app": "executable:greet",
      "testsuite.app": "first",
      "greet.bat": "@echo hello %1",
      "first/options.app": "Ada",
    };
    for (const [name, text] of Object.entries(files))
      fs.writeFileSync(path.join(shop, "batch", name), `${text}\r\n`);
    assert.match(assay(shop, ["check", "batch/first"], 1), /hello "?Ada/);
  },

  "each copied command, pasted into cmd"() {
    withEdit(path.join(shop, "word.json"), "old", "new", () => {
      assay(shop, ["check", "names", "--html", "page.html"], 1);
      const page = fs.readFileSync(path.join(shop, "page.html"), "utf8").replace(/.*<main>/s, "");
      const commands = Array.from(page.matchAll(/<code>assay (approve .*?)<\/code>/g), ([, line]) =>
        line.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
      );
      assert.equal(commands.length, AWKWARD.length);
      for (const [at, line] of commands.entries()) {
        run(shop, [`node "${MAIN}" ${line}`], 0, { shell: true });
        const pending = fs.readdirSync(shop).filter((name) => /^names.*received/.test(name));
        assert.equal(pending.length, AWKWARD.length - at - 1, line);
      }
    });
  },

  "an exercise"() {
    const folder = path.join(top, "exercise");
    assay(top, ["practice", "gilded-rose", folder]);
    assert.match(assay(folder, ["practice", "next", "--runs", "30"], 1), /Not yet/);
    const file = path.join(folder, "src", "inn.ts");
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("> 0", ">= 1"));
    assert.match(assay(folder, ["practice", "next", "--runs", "30"]), /Step 1 is met/);
  },

  "nothing left in the temporary folder": () =>
    assert.deepEqual(
      fs.readdirSync(os.tmpdir()).filter((name) => name.startsWith("assay-")),
      [],
    ),
};

assert.equal(process.platform, "win32");
for (const [name, check] of Object.entries(CHECKS)) {
  try {
    check();
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}`);
    process.exitCode = 1;
  }
}
