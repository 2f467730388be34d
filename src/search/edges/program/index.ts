// Searches a program's arguments, variables, standard input and files.
import type { Clues } from "../../../core/clues";
import { evenly } from "../../../core/group-by";
import { isMisuse } from "../../../core/observation";
import {
  call,
  childrenOf,
  list,
  record,
  scalar,
  type Expression,
  type Field,
  type Script,
  type Step,
} from "../../../core/script/script";
import type { Option } from "../../chance";
import { Scalars } from "../../values/scalars";
import { distinctAmong, type Beginnings, type EdgeSearch, type Trying, type Workshop } from "../edge-search";
import { fieldIn } from "../places";
import { commandLinesFor, flagsFor, samplesFor, type Flag } from "./samples";
import { asJson, savedOtherwise, variedText } from "./texts";

interface Run {
  readonly words: readonly string[];
  readonly stdin?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Only those that a word names are given to the program. */
  readonly files?: Readonly<Record<string, string>>;
}

const MAX_WORDS = 12;
const MAX_COMMANDS = 8;
const MAX_PAIRS = 28;
/** A run that reaches less than this share of what a usual one does has been refused. */
const MOST = 0.8;

export class ProgramSearch implements EdgeSearch {
  readonly targets = [{ name: "the program", mark: "run" }];
  private readonly samples: Map<string, string>;
  private readonly flags: Flag[];
  private readonly scalars: Scalars;

  constructor(private readonly workshop: Workshop) {
    this.samples = samplesFor(workshop);
    const table = [...this.samples].find(([name]) => name.endsWith(".csv"))?.[1];
    if (table && workshop.code.some(({ source }) => source.includes("JSON.parse")))
      this.samples.set("rows.json", asJson(table));
    this.flags = flagsFor(workshop, [...this.samples.keys()]);
    this.scalars = new Scalars(workshop.chance, workshop.knowledge.usage);
  }

  async open(tried: Trying): Promise<Beginnings> {
    const { samples } = this;
    const running = (runs: readonly Run[]): ReturnType<Trying> =>
      tried(runs.map((run) => this.scriptFor(run)));
    const written = commandLinesFor(this.workshop).map(({ words, input }) => ({
      words,
      stdin: samples.get(input ?? ""),
    }));
    const inputs = [...samples].flatMap(([name, stdin]): Run[] => [{ words: [name] }, { words: [], stdin }]);
    const [bare] = await running([{ words: [] }]);
    // What it compares its first argument with are its commands.
    const [probe] = await running([{ words: ["apple"] }]);
    const commands = (probe?.clues.operands ?? [])
      .flatMap(([left, right]) =>
        left === "apple" && typeof right === "string" && /^\w/.test(right) ? right : [],
      )
      .slice(0, MAX_COMMANDS);
    const given = [[], ["6"], ["6", "3"], ["apple"], [...samples.keys()].slice(0, 1)];
    const guessed = [
      ...inputs,
      ...[[], ...commands.map((command) => [command])].flatMap((lead) =>
        given.map((rest) => ({ words: [...lead, ...rest] })),
      ),
    ];
    const fromDocs = distinctAmong(await running(written));
    const working = distinctAmong([...fromDocs, ...(await running(guessed))]).filter(
      (each) => each.names?.includes("run") && !isMisuse(each),
    );
    const [best] = working.toSorted((a, b) => b.reached.length - a.reached.length);
    const typical = distinctAmong([...fromDocs.filter((each) => !isMisuse(each)), best]);
    const base = runIn(
      (fromDocs.find((each) => working.includes(each)) ?? best)?.script ?? this.scriptFor({ words: [] }),
    );
    const [file = "", text = base.stdin] = Object.entries(base.files ?? {}).at(-1) ?? [];
    const habits: Run[] = [
      ...(await this.withFlags(base, running)),
      { ...base, words: ["--no-such-flag", ...base.words] },
      ...(text === undefined
        ? []
        : savedOtherwise(text).map((other) =>
            file ? { ...base, files: { ...base.files, [file]: other } } : { ...base, stdin: other },
          )),
      ...(file
        ? [["no-such-file.txt"], [file, "copy.txt"]].map((words) => ({
            words: base.words.flatMap((word) => (word === file ? words : word)),
            files: { ...base.files, "copy.txt": text ?? "" },
          }))
        : []),
    ];
    const failure = bare?.clues.failure ? `threw ${bare.clues.failure}` : "ended with an error";
    return {
      typical,
      habits: distinctAmong([bare, ...(await running(habits))], typical),
      failures: new Map([["the program", failure]]),
    };
  }

  variations(script: Script, { operands }: Clues): Option<Script>[] {
    const { chance, knowledge } = this.workshop;
    const { scalars, samples } = this;
    const run = runIn(script);
    const { words, files = {} } = run;
    const changed = (change: () => Partial<Run> | undefined) => (): Script | undefined => {
      const other = change();
      const before = script.slice(0, -1);
      return other && (other.words?.length ?? 0) <= MAX_WORDS
        ? [...before, ...this.scriptFor({ ...run, ...other })]
        : undefined;
    };
    const mentioned =
      [...Object.values(files), run.stdin ?? ""].join("\n").match(/\d{4}-\d\d-\d\d|\p{L}{3,}|\d+/gu) ?? [];
    const aWord = (): string =>
      chance.among(
        [2, () => chance.pick(mentioned)],
        [1, () => String(scalars.number())],
        [2, () => scalars.text()],
        [2, () => chance.pick(operands)?.map(String)[1]],
      ) ?? "";
    const aFlag = (): string[] | undefined => {
      const { name, values = [] } = chance.pick(this.flags) ?? {};
      const isDate = /^\d{4}-/.test(values[0] ?? "") && chance.is(0.8);
      const value = isDate
        ? chance.pick(mentioned.filter((word) => word.includes("-")))
        : chance.is(0.8)
          ? chance.pick(values)
          : aWord();
      return name === undefined ? name : value === undefined ? [name] : [name, value];
    };
    const [name = "", text] = chance.pick(Object.entries(files)) ?? [];
    const variable = chance
      .pick(knowledge.surroundings.filter((each) => each.startsWith("process.env.")))
      ?.slice("process.env.".length);
    const at = chance.below(words.length);
    return [
      [6, changed(() => ({ words: [...(aFlag() ?? [aWord()]), ...words] }))],
      [
        2,
        changed(() => ({
          words: [...words, chance.is(0.5) ? aWord() : (chance.pick([...samples.keys()]) ?? "")],
        })),
      ],
      [2, changed(() => ({ words: words.toSpliced(at, chance.one(1, 2), ...chance.one([], [aWord()])) }))],
      [
        text === undefined ? 0 : 10,
        changed(() => ({ files: { ...files, [name]: variedText(text ?? "", chance, scalars) ?? "" } })),
      ],
      [
        run.stdin === undefined ? 0.5 : 8,
        changed(() => ({
          stdin: run.stdin ? variedText(run.stdin, chance, scalars) : chance.pick([...samples.values()]),
        })),
      ],
      [variable ? 3 : 0, changed(() => ({ env: { ...run.env, [variable ?? ""]: aWord() } }))],
    ];
  }

  /** A run with each value of each flag, and with each two flags that work and make a difference. */
  private async withFlags(base: Run, running: (runs: readonly Run[]) => ReturnType<Trying>): Promise<Run[]> {
    const adding = (words: readonly string[]): Run => ({ ...base, words: [...words, ...base.words] });
    const [plain] = await running([base]);
    const [singles, telling] = [[] as Run[], [] as string[][]];
    for (const { name, values } of this.flags) {
      const choices = values.length > 0 ? [...values, "0"].map((value) => [name, value]) : [[name]];
      const results = await running(choices.map(adding));
      const [shortest] = distinctAmong(results, plain && [plain])
        .filter(({ reached }) => reached.length >= MOST * (plain?.reached.length ?? 0))
        .sort((a, b) => a.size - b.size);
      singles.push(...choices.map(adding));
      if (shortest) telling.push(choices[results.indexOf(shortest)] ?? []);
    }
    const pairs = telling.flatMap((first, at) =>
      telling.slice(at + 1).map((second) => [...first, ...second]),
    );
    return [...singles, ...evenly(pairs, MAX_PAIRS).map(adding)];
  }

  private scriptFor({ words, stdin, env = {}, files = {} }: Run): Script {
    const textsIn = (entries: [string, string][]): Expression =>
      record(entries.map(([name, text]) => [name, scalar(text)]));
    const named = Object.entries({ ...Object.fromEntries(this.samples), ...files }).filter(([name]) =>
      words.includes(name),
    );
    const options: Field[] = [
      ...(stdin === undefined ? [] : [["stdin", scalar(stdin)] as const]),
      ...(Object.keys(env).length > 0 ? [["env", textsIn(Object.entries(env))] as const] : []),
      ...(named.length > 0 ? [["files", textsIn(named)] as const] : []),
    ];
    return [
      { value: call("run", list(words.map(scalar)), ...(options.length > 0 ? [record(options)] : [])) },
    ];
  }
}

function runIn(script: Script): Run {
  const [words = list([]), options] = childrenOf((script.at(-1) as Step).value);
  const textOf = (value: Expression): string => (value.kind === "scalar" ? String(value.value) : "");
  const textsIn = (name: string): Record<string, string> => {
    const value = fieldIn(options, name);
    return Object.fromEntries(
      value?.kind === "record" ? value.fields.map(([key, text]) => [key, textOf(text)]) : [],
    );
  };
  const stdin = fieldIn(options, "stdin");
  return {
    words: childrenOf(words).map(textOf),
    stdin: stdin && textOf(stdin),
    env: textsIn("env"),
    files: textsIn("files"),
  };
}
