// The `.snap` file of a test file.
import fs from "node:fs";
import path from "node:path";
import { applyEdits } from "../../core/code/edits";
import { parseCode, rangeOf } from "../../core/code/syntax";
import { textFromBytes, textToBytes } from "../../core/lossless-text";
import { readIfPresent, writeAtomically } from "../../store/files";

function snapFileOf(testFile: string): string {
  return path.join(path.dirname(testFile), "__snapshots__", `${path.basename(testFile)}.snap`);
}

/** Takes out the snapshots of some tests, each given by its titles, and deletes a file that has no others. */
export function dropSnapshots(testFile: string, tests: readonly (readonly string[])[]): void {
  const [file, names] = [
    snapFileOf(testFile),
    tests.flatMap((titles) => [titles.join(" "), titles.join(" > ")]),
  ];
  const source = textFromBytes(readIfPresent(file) ?? Buffer.alloc(0));
  const entries = (parseCode(`${file}.js`, source)?.program.body ?? []).flatMap((node) => {
    const target =
      node.type === "ExpressionStatement" &&
      node.expression.type === "AssignmentExpression" &&
      node.expression.left;
    const key =
      target &&
      target.type === "MemberExpression" &&
      target.property.type === "TemplateLiteral" &&
      target.property.quasis[0];
    return key ? { ...rangeOf(node), name: (key.value.cooked ?? "").replace(/ \d+$/, "") } : [];
  });
  const dropped = entries.filter(({ name }) => isAmong(name, names));
  if (dropped.length === 0) return;
  if (dropped.length < entries.length) {
    const edits = dropped.map(({ start, end }) => ({
      start: source.slice(0, start).trimEnd().length,
      end,
      text: "",
    }));
    return writeAtomically(file, textToBytes(applyEdits(source, edits)));
  }
  fs.rmSync(file);
  if (fs.readdirSync(path.dirname(file)).length === 0) fs.rmdirSync(path.dirname(file));
}

/** A hint may follow a test's name. */
function isAmong(name: string, names: readonly string[]): boolean {
  return names.some((each) => name === each || name.startsWith(`${each}: `) || name.startsWith(`${each} > `));
}
