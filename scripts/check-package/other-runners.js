// A project with a green suite under Vitest or node:test gains golden masters, and stays green.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { run, writeFiles } = require("./shell");
const { install } = require("./user-project");

async function checkRunner(folder, { packages, script, files, module }) {
  await install(folder, packages);
  await run(folder, ["npm", "pkg", "set", "type=module", `scripts.test=${script}`]);
  writeFiles(folder, files);
  const assay = (words, status) => run(folder, ["npm", "exec", "--no", "--", "assay", ...words], status);
  const test = (status) => run(folder, ["npm", "test"], status);
  await test();
  await assay(["pin", module, "--runs", "300"]);
  await assay(["approve", "--all"]);
  await test();
  fs.writeFileSync(path.join(folder, module), files[module].replace("5", "6"));
  const { stdout, stderr } = await test(1);
  assert.match(stdout + stderr, /npx assay approve approvals\/price\.price/);
}

async function checkVitest(folder, ours) {
  await checkRunner(folder, {
    packages: [ours, "vitest@4.1", "typescript@6.0", "@types/node@20"],
    script: "vitest run",
    module: "src/price.ts",
    files: {
      "src/price.ts": "export const price = (kg: number) => kg * 5;",
      "total.test.total.approved.txt": "12",
      "total.test.ts": `import { expect, test } from "vitest";
        import "golden-assay/vitest";
        test("total", () => expect("12").toMatchApproved());
        // @ts-expect-error
        export const mistake = () => expect("").toMatchApproved(1);`,
    },
  });
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  await run(folder, ["npm", "exec", "--no", "--", "tsc", ...flags, "total.test.ts"]);
}

function checkNodeTest(folder, ours) {
  return checkRunner(folder, {
    packages: [ours],
    script: "node --test",
    module: "src/price.js",
    files: {
      "src/price.js": "export const price = (kg) => kg * 5;",
      "total.test.total.approved.txt": "12",
      "total.test.js": `import { test } from "node:test";
        import { assertApproved } from "golden-assay/node";
        test("total", (t) => assertApproved(t, "12"));`,
    },
  });
}

module.exports = { checkNodeTest, checkVitest };
