// A suite of scripts as it would be once mended. Nothing is written until it is known to give the approved answers.
import fs from "node:fs";
import { groupBy } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { literally } from "../../core/literally";
import { decodeApproved, withUnixLineEnds } from "../../core/saved-text";
import { readScript } from "../../core/script/read-script";
import { namesUsedIn, withRenamed } from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import type { Master } from "../../core/verdict";
import { readSource } from "../../run/loader/files";
import { discard, readIfPresent, writeAtomically } from "../../store/files";
import { baseFor, masterAt } from "../../store/names";
import type { SuiteFile } from "../../suites/found-files";
import { keptScriptsOf } from "../../suites/open";

/** One script, and the text that is approved for it. */
export interface Entry {
  readonly caseName: string;
  readonly input: JsonInput;
  readonly approved?: string;
}

export interface Draft {
  /** The text of its cases file. */
  readonly text: string;
  readonly entries: readonly Entry[];
}

const HEADING = /^--- \d+ ---\n/m;

export function draftOf(file: SuiteFile): Draft {
  const entries = [...keptScriptsOf(file).cases].flatMap(([caseName, inputs]) => {
    const bytes = readIfPresent(masterOf(file, caseName).approved);
    const texts = bytes ? withUnixLineEnds(decodeApproved(bytes, "")).split(HEADING).slice(1) : [];
    return inputs.map((input, at) => ({
      caseName,
      input,
      approved: texts.length === inputs.length ? texts[at] : undefined,
    }));
  });
  return { text: readSource(file.path), entries };
}

export function namesIn({ input }: Pick<Entry, "input">): string[] {
  return namesUsedIn(readScript(JSON.parse(input)));
}

export function withSpecifier(draft: Draft, old: string, now: string): Draft {
  return {
    ...draft,
    text: draft.text.replace(new RegExp(`(["'])${literally(old)}\\1`, "g"), () => JSON.stringify(now)),
  };
}

/** The export stays a member of the subject, though it comes from another module. */
export function withImported(draft: Draft, name: string, specifier: string): Draft {
  const from = JSON.stringify(specifier);
  const line = /^import /m.test(draft.text)
    ? `import { ${name} } from ${from};`
    : `const { ${name} } = require(${from});`;
  const text = draft.text.replace(
    /(\r?\n)*^(.*\bcalls\()(?:subject\b|\{ (\.\.\.subject.*?) \})/m,
    (_, end: string = "\n", start: string, members: string = "...subject") =>
      `${end}${line}${end}${end}${start}{ ${members}, ${name} }`,
  );
  return { ...draft, text };
}

/** Only the steps are spelt anew, and a class where it names an object. Elsewhere in the text, the name is an answer. */
export function withNewName(draft: Draft, old: string, now: string): Draft {
  const name = literally(old);
  const inSteps = new RegExp(`"(?:[^"\\\\]|\\\\.)*"|(?<![\\w$.])${name}(?![\\w$:])`, "g");
  const asAClass = new RegExp(`(?<=^|[\\s[(])${name}(?= \\{|$)`, "g");
  const respelt = (line: string): string =>
    line.startsWith("> ")
      ? line.replace(inSteps, (found) => (found === old ? now : found))
      : /^[A-Z]/.test(old)
        ? line.replace(asAClass, () => now)
        : line;
  const entries = draft.entries.map((entry) => {
    if (!namesIn(entry).includes(old)) return entry;
    return {
      caseName: entry.caseName === old ? now : entry.caseName,
      input: scriptToInput(withRenamed(readScript(JSON.parse(entry.input)), old, now)),
      approved: entry.approved?.split("\n").map(respelt).join("\n"),
    };
  });
  return { ...draft, entries };
}

/** Writes only what differs. The old masters go last, so that no approved text is ever lost. */
export function save(file: SuiteFile, before: Draft, after: Draft): void {
  const [old, now] = [casesIn(before), casesIn(after)];
  const changed = [...now].filter(
    ([name, entries]) => JSON.stringify(entries) !== JSON.stringify(old.get(name)),
  );
  for (const [name, entries] of changed)
    if (entries.every(({ approved }) => approved !== undefined))
      writeAtomically(
        masterOf(file, name).approved,
        entries.map(({ approved }, at) => `--- ${at + 1} ---\n${approved}`).join(""),
      );
  const gone = [...old.keys()].filter((name) => !now.has(name));
  if (changed.length + gone.length > 0)
    keptScriptsOf(file).replace(
      new Map(Array.from(now, ([name, entries]) => [name, entries.map(({ input }) => input)])),
    );
  if (after.text !== before.text) writeAtomically(file.path, after.text);
  for (const name of gone) {
    fs.rmSync(masterOf(file, name).approved, { force: true });
    discard(masterOf(file, name).received);
  }
  if (old.size > 0 && now.size === 0 && !/\bexamples\b/.test(after.text)) fs.rmSync(file.path);
}

function casesIn({ entries }: Draft): Map<string, Entry[]> {
  return groupBy(entries, ({ caseName }) => caseName);
}

function masterOf({ stem = "" }: SuiteFile, caseName: string): Master {
  return masterAt(baseFor(stem, caseName), "txt");
}
