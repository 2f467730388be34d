// Plays each page of the manual in an empty folder, block by block:
// - a code block that starts with `// some/file.ts` is saved as that file, and any other is run;
// - a `diff` block that starts with `--- some/file.ts` edits that file;
// - each command in a `sh` block must be able to run, and a `console` block must match exactly.
import fs from "node:fs";
import path from "node:path";
import { parse } from "shell-quote";
import { casesFile, ROOT, Workspace } from "./workspace";

const PAGES = ["README.md", ...fs.readdirSync(path.join(ROOT, "docs")).map((page) => `docs/${page}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => [page, fs.readFileSync(path.join(ROOT, page), "utf8")]);
const AUTHOR = ["-c", "user.name=Reader", "-c", "user.email=reader@example.com"];

function runCommand(reader, line) {
  const [program, ...words] = parse(line).filter((word) => typeof word === "string");
  const options = { cwd: reader.folder };
  if (program === "cd") reader.folder = path.join(reader.folder, words[0]);
  if (program === "git" && words[0] !== "clone")
    return reader.project.run("git", [...AUTHOR, ...words], options);
  if (program !== "assay" || words.includes("--watch")) return undefined;
  for (const sample of words.filter((word) => /^approvals\/.*\.(csv|txt)$/.test(word))) {
    reader.project.write({ [sample]: fs.readFileSync(path.join(ROOT, sample)) });
  }
  return reader.project.assay(...words, options);
}

function playCode({ project, folder }, code) {
  const file = /^(?:\/\/|#) (\S+\.\w+)\n/.exec(code)?.[1];
  if (file !== undefined) return project.write({ [path.join(folder, file)]: code });
  const runner = new Workspace({
    "snippet.ts": code,
    "run.cases.ts": casesFile(`run: () => "ran", examples: { it: 1 }`, `import "./snippet";`),
    "run.it.approved.txt": "ran",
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
      const { status = 0, output } = runCommand(reader, line) ?? {};
      if (status !== 0 && status !== 1) throw new Error(`${line}\n${output}`);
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
  for (const [, language, code] of text.matchAll(/^```(\w*)\n([^]*?)^```$/gm))
    PLAYERS[language]?.(reader, code);
  if (Object.keys(reader.project.snapshot(/\.test\.[jt]s$/)).length > 0) {
    // A test stops at its first mismatch, so each of its matches takes a round.
    for (let round = 0; round < 2; round++) {
      reader.project.jest();
      reader.project.assay("approve", "--all");
    }
    expect(reader.project.jest().status).toBe(0);
  }
  const links = Array.from(text.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) => link);
  expect(links.filter((link) => !fs.existsSync(path.join(ROOT, path.dirname(page), link)))).toEqual([]);
});
