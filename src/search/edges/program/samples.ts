// What a project shows of how its program is run: command lines, flags, and files to read.
import path from "node:path";
import { parse } from "shell-quote";
import { globSync } from "tinyglobby";
import { literally } from "../../../core/literally";
import { textsOf } from "../../knowledge/project-texts";
import type { Workshop } from "../edge-search";

export interface Flag {
  readonly name: string;
  /** What it might be given, if it takes anything. */
  readonly values: readonly string[];
}

export interface CommandLine {
  readonly words: readonly string[];
  /** The file that it reads as its standard input. */
  readonly input?: string;
}

const MAX_SAMPLES = 6;
const MAX_LINES = 14;
const MAX_LENGTH = 1500;
const DATA = "**/*.{csv,tsv,txt,json,jsonl,ndjson,log,xml,yml,yaml,ini}";
const NO_DATA =
  /(?:^|\/)(?:node_modules|approvals|coverage|dist)\/|(?:package(?:-lock)?|[jt]sconfig.*|\.inputs)\.json$|licen[sc]e|lock/i;
const FLAG = /(?<![\w-])(--[a-z][\w-]*|-[a-zA-Z](?![\w-]))(?:[ =]([<[][^>\]]*[>\]]|[A-Z]+\b))?([^\n"'`]*)/g;
const PLAIN_TEXT = "Two green apples, please\nSee you at 10 on Monday\n\nAll is well\n";

/** By name. A long one is cut short, unless that would break it. */
export function samplesFor({ tree, code, data }: Workshop): Map<string, string> {
  const { sharedTextOf } = textsOf(tree);
  const names = globSync(DATA, { cwd: tree.root, ignore: ["**/node_modules/**"], deep: 4 })
    .filter((name) => !NO_DATA.test(name))
    .sort();
  const samples = names.flatMap((name): [string, string][] => {
    const whole = sharedTextOf(path.join(tree.root, name))?.replace(/^\uFEFF|\r/g, "") ?? "";
    const text = /\.(?:json|xml)$/.test(name)
      ? whole
      : (whole.match(/.*\n?/g) ?? []).slice(0, MAX_LINES).join("");
    return text === "" || text.length > MAX_LENGTH ? [] : [[name, text]];
  });
  if (samples.length > 0) return new Map(samples.slice(0, MAX_SAMPLES));
  const mentions = (pattern: RegExp): boolean => code.some(({ source }) => pattern.test(source));
  const fields = [
    ...new Set(
      code.flatMap(
        ({ source }) => source.match(/(?<=\b(?:row|record|item|entry|line)\.)[a-z]\w*\b(?!\()/g) ?? [],
      ),
    ),
  ];
  const rows = [0, 1, 2].map((turn) =>
    Object.fromEntries(
      (fields.length > 0 ? fields : ["name", "amount"]).map((name) => {
        const value = data.valueFor({ name, rule: "" }, "json", turn);
        return [name, value.kind === "scalar" ? value.value : "apple"];
      }),
    ),
  );
  const table = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]
    .map((cells) => `${cells.join()}\n`)
    .join("");
  return new Map([
    ...(mentions(/JSON\.parse/) ? [["data.json", JSON.stringify(rows)] as const] : []),
    ...(mentions(/csv|split\(\s*["'],/i) ? [["data.csv", table] as const] : []),
    ["notes.txt", PLAIN_TEXT],
    ["numbers.txt", "12\n3\n7.5\n"],
  ]);
}

/** Those in the project's documents. Nothing in one is run by a shell. */
export function commandLinesFor({ tree, module = "" }: Workshop): CommandLine[] {
  const { texts, sharedTextOf } = textsOf(tree);
  const manifest = sharedTextOf(path.join(tree.root, "package.json")) ?? "";
  const names = [
    path.basename(module),
    path.parse(module).name,
    /"name":\s*"(?:@.*\/)?([^"]+)/.exec(manifest)?.[1],
    /"bin":\s*\{\s*"([^"]+)/.exec(manifest)?.[1],
  ];
  const start = new RegExp(
    String.raw`^\s*(?:\$ )?(?:(?:node|npx) )?(?:\S*/)?(?:${names.flatMap((name) => (name ? literally(name) : [])).join("|")}) (.+)`,
    "gm",
  );
  const lines = texts.flatMap(({ file, text }) =>
    file.endsWith(".md") ? Array.from(text.matchAll(start), ([, rest = ""]) => rest) : [],
  );
  return lines
    .filter((line) => !/[[\]]|<\w+>/.test(line))
    .map((line) => {
      const tokens = parse(line, (name) => name);
      const end = tokens.findIndex((token) => typeof token !== "string");
      const [mark, input] = tokens.slice(end);
      const isRedirected =
        typeof mark === "object" && "op" in mark && mark.op === "<" && typeof input === "string";
      return {
        words: tokens.slice(0, end < 0 ? undefined : end) as string[],
        input: isRedirected ? input : undefined,
      };
    });
}

/** A text of help says what each takes: `--by <key>  category or month`. */
export function flagsFor({ code, data }: Workshop, files: readonly string[]): Flag[] {
  const flags = new Map<string, Flag>();
  for (const [, name = "", parameter, rest = ""] of code.flatMap(({ source }) => [
    ...source.replace(/-\w, (?=--)/g, "").matchAll(FLAG),
  ])) {
    if (
      flags.get(name)?.values.length ||
      (name.length === 2 && !code.some(({ source }) => new RegExp(`["'\x60]${name}\\b`).test(source)))
    )
      continue;
    const noun = `${name} ${parameter ?? ""}`;
    const usual = [0, 1].map((turn) =>
      data.valueFor(
        { name: parameter?.replace(/\W/g, "") ?? "", rule: /\bn\b|num/i.test(noun) ? "number" : "string" },
        "json",
        turn,
      ),
    );
    const listed =
      /^\s+(\w+)(?: \(.*?\))?((?:(?:, |,? or |\|)\w+)+)/
        .exec(rest)
        ?.slice(1)
        .join(" ")
        .match(/\b(?!or\b)\w+/g) ?? [];
    const made = usual.flatMap((each) => (each.kind === "scalar" ? String(each.value) : []));
    const values = /file|path/i.test(noun)
      ? /out/.test(name)
        ? ["out.txt"]
        : files
      : listed.length > 0
        ? listed
        : made;
    flags.set(name, { name, values: parameter === undefined ? [] : values });
  }
  return [...flags.values()];
}
