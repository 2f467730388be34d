// Reads what the user's processes wrote, a line at a time.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { messageOf } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import { FAILED, type Entry } from "../../run/record/job";
import { causeOf, namingFile } from "../../store/files";
import type { Recorded } from "../pin/pin-suite";

export interface Unstored {
  readonly name: string;
  readonly reason: string;
  readonly count: number;
}

export interface JournalSummary {
  readonly calls: number;
  readonly hasSecrets: boolean;
  readonly isFull: boolean;
  /** Why some process could not write its calls down. */
  readonly failure?: string;
  readonly unstored: readonly Unstored[];
  /** The script that only loads the module, if some process loaded it. */
  readonly loading?: JsonInput;
}

const BATCH = 500;

export async function summaryOf(folder: string): Promise<JournalSummary> {
  const summary = { calls: 0, hasSecrets: false, isFull: false, loading: undefined as JsonInput | undefined };
  const unstored = new Map<string, Unstored>();
  for (const file of journalsIn(folder)) {
    for await (const { call, steps, problem, secrets, calls = 0, isFull = false } of lastEntriesOf(file)) {
      summary.calls += calls;
      summary.hasSecrets ||= secrets !== undefined;
      summary.isFull ||= isFull;
      if (call === 0) summary.loading ??= JSON.stringify(steps ?? ["load()"]);
      if (problem)
        unstored.set(problem.join(), {
          name: problem[0],
          reason: problem[1],
          count: (unstored.get(problem.join())?.count ?? 0) + 1,
        });
    }
  }
  return { ...summary, failure: failureIn(folder), unstored: [...unstored.values()] };
}

/** On a disk that is quite full, a process cannot even leave word of that. */
function failureIn(folder: string): string | undefined {
  const code = journalsIn(folder)
    .find((file) => file.includes(FAILED))
    ?.split(FAILED)
    .at(-1);
  if (code !== undefined) return `${path.dirname(folder)}: ${causeOf(code) ?? code}`;
  try {
    return void namingFile(path.dirname(folder), () => fs.writeFileSync(path.join(folder, "probe"), "\n"));
  } catch (error) {
    return messageOf(error);
  }
}

/** Each distinct script once, in batches. */
export function recordedIn(folder: string): Pick<Recorded, "scripts" | "hasOtherStatus"> {
  const statuses = new Map<string, number | undefined>();
  const keyOf = (input: JsonInput): string => createHash("sha1").update(input).digest("base64");
  async function* scripts(): AsyncGenerator<JsonInput[]> {
    const batch: JsonInput[] = [];
    for (const file of journalsIn(folder)) {
      for await (const { call, steps, status } of lastEntriesOf(file)) {
        if (steps === undefined || call === 0) continue;
        const input = JSON.stringify(steps);
        if (statuses.size < statuses.set(keyOf(input), status).size) batch.push(input);
        if (batch.length === BATCH) yield batch.splice(0);
      }
    }
    yield batch;
  }
  return {
    scripts: scripts(),
    hasOtherStatus({ input, names = [] }) {
      const status = statuses.get(keyOf(input));
      return status !== undefined && !names.some((name) => name.endsWith(` ${status}`));
    },
  };
}

function journalsIn(folder: string): string[] {
  return fs
    .readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name));
}

async function* lastEntriesOf(file: string): AsyncGenerator<Entry> {
  const lines = (): readline.Interface => readline.createInterface({ input: fs.createReadStream(file) });
  const callOf = (line: string): number => Number(/^\{"call":(-?\d+)/.exec(line)?.[1]);
  const lastLines = new Map<number, number>();
  let count = 0;
  // A process may be killed in the middle of a line, and then the one before it counts.
  for await (const line of lines()) {
    if (line.endsWith("}")) lastLines.set(callOf(line), count);
    count++;
  }
  count = 0;
  for await (const line of lines()) {
    if (lastLines.get(callOf(line)) !== count++) continue;
    try {
      yield JSON.parse(line) as Entry;
    } catch {
      // The line was cut just after a brace in its text.
    }
  }
}
