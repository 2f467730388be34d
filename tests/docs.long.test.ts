// Plays each page of the manual in an empty folder, block by block:
// - a code block that starts with `// some/file.ts` is saved as that file, and any other is run, and
//   must print what its `// result` comments say;
// - a `diff` block that starts with `--- some/file.ts` edits that file;
// - each command in a `sh` block must exit 0, or as its comment says, and a `console` block must match exactly.
import fs from "node:fs";
import path from "node:path";
import { parse } from "shell-quote";
import { Repository } from "./repository";
import { casesFile, ROOT, temporaryFolder, Workspace } from "./workspace";

const PAGES = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((page) => `docs/${page}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => [page, fs.readFileSync(path.join(ROOT, page), "utf8")]);
const AUTHOR = ["-c", "user.name=Reader", "-c", "user.email=reader@example.com"];

function runCommand(reader, line) {
  const [program, ...words] = parse(line).filter((word) => typeof word === "string");
  const options = { cwd: reader.folder };
  if (program === "cd") {
    reader.folder = path.join(reader.folder, words[0]);
    return { status: reader.project.has(reader.folder) ? 0 : 2 };
  }
  if (program === "git") return reader.project.run("git", [...AUTHOR, ...words], options);
  if (program === "npm") return runNpm(reader, words);
  if (program !== "assay") throw new Error(`Nothing checks this line: ${line}`);
  // Watching never ends, so only the rest of the command is run.
  if (words.includes("--watch")) return runCommand(reader, line.replace(" --watch", ""));
  for (const sample of words.filter((word) => /^approvals\/.*\.(csv|txt)$/.test(word))) {
    reader.project.write({ [sample]: fs.readFileSync(path.join(ROOT, sample)) });
  }
  return reader.project.assay(...words, options);
}

/** A checkout that is installed and built, with the masters of one engine. */
function smallCheckout() {
  const checkout = new Workspace({ ".gitignore": "node_modules\ndist\n" });
  const names = fs.readdirSync(ROOT).filter((name) => /\.js(on)?$|^(src|dist|scripts)$/.test(name));
  for (const name of [...names, "approvals/approvals.test.ts", "approvals/bowling"])
    fs.cpSync(path.join(ROOT, name), checkout.path(name), { recursive: true });
  checkout.write({ "tests/.keep": "", "texttests/.keep": "" });
  fs.symlinkSync(path.join(ROOT, "node_modules"), checkout.path("node_modules"), "junction");
  return new Repository({}, checkout.root);
}

/** Scripts really run, on less. Installing is left to `npm run check-package`, so only its argument is checked. */
function runNpm(reader, words) {
  const { name, version } = require("../package.json");
  if (words[0] === "install") {
    expect([`./${name}-${version}.tgz`, "git+"]).toContain(words[2]);
    return { status: 0 };
  }
  const less = { test: ["approvals/approvals"], "run diff": ["--runs", "1"] }[words.join(" ")] ?? [];
  reader.checkout ??= smallCheckout();
  const options = { env: { npm_config_prefix: temporaryFolder() }, shell: process.platform === "win32" };
  const ran = reader.checkout.run("npm", [...words, "--", ...less], options);
  expect(ran).toMatchObject({ status: 0 });
  return ran;
}

function playCode({ project, folder }, code) {
  const file = /^(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1];
  if (file !== undefined) return project.write({ [path.join(folder, file)]: code });
  const results = [];
  const checked = code.replace(/console\.log(\(.*\); \/\/ (.*))$/gm, (_, rest, result) => {
    results.push(result);
    return `console.info${rest}`;
  });
  const runner = new Workspace({
    "snippet.ts": `console.log = () => undefined;\n${checked}`,
    "run.cases.ts": casesFile(`run: async () => (await import("./snippet"), "ran"), examples: { it: 1 }`),
    "run.it.approved.txt": [...results, "ran"].join("\n"),
  });
  expect(runner.assay("check").output).toBe("1 case: 1 same\n");
}

const PLAYERS = {
  ts: playCode,
  js: playCode,
  diff({ project, folder }, code) {
    const [header, ...lines] = code.trimEnd().split("\n");
    const side = (sign) => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join("\n");
    project.edit(path.join(folder, header.replace("--- ", "")), side("-"), side("+"));
  },
  sh(reader, code) {
    for (const line of code.trim().split("\n")) {
      // Only its exit code is checked, so a short search will do.
      const hurried = line.replace(/^assay pin(?!.* --(?:runs|seconds|mend))/, "$& --runs 200");
      const { status, output } = runCommand(reader, hurried);
      const expected = Number(/# exits (\d)/.exec(line)?.[1] ?? 0);
      if (status !== expected) throw new Error(`${line} gave ${status}\n${output}`);
    }
  },
  console(reader, code) {
    const commands = code.split("\n").filter((line) => line.startsWith("$ "));
    expect(commands.map((line) => `${line}\n${runCommand(reader, line.slice(2)).output}`).join("")).toBe(
      code,
    );
  },
};

test.each(PAGES)("%s does what it says, and its links lead somewhere", (page, text) => {
  const reader = { project: new Workspace(), folder: "" };
  const fences = text.match(/^```/gm) ?? [];
  const blocks = Array.from(text.matchAll(/^```(\w*)\n([^]*?)^```$/gm));
  // A block with a stray fence would otherwise go unplayed.
  expect(fences).toHaveLength(2 * blocks.length);
  for (const [, language, code] of blocks) PLAYERS[language]?.(reader, code);
  if (Object.keys(reader.project.snapshot(/\.test\.[jt]s$/)).length > 0) {
    reader.project.jest();
    reader.project.assay("approve", "--all");
    expect(reader.project.jest().status).toBe(0);
  }
  const links = Array.from(text.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) => link);
  expect(links.filter((link) => !fs.existsSync(path.join(ROOT, path.dirname(page), link)))).toEqual([]);
});
