import type { Both } from "../../core/both";
import { constantsIn, topLevelValues } from "../../core/code/constants";
import type { TracedCode } from "../../core/code/regions";
import { hasHung, type Trial } from "../sides";

/** What tells one difference from another. Both lists are sorted. */
export interface Symptoms {
  /** How each side ended, and the code that only one side ran. */
  readonly behaviour: readonly string[];
  /** The input's strings that the code mentions, which is how it would choose a table's row. */
  readonly words: readonly string[];
}

export function symptomsReader(code: Both<readonly TracedCode[]>): (trial: Trial) => Symptoms {
  const identities = new Map<string, number>();
  const old = regionIdentities(code.before, identities);
  const now = regionIdentities(code.after, identities);
  const { strings, keys } = constantsIn([...code.before, ...code.after]);

  const known = new WeakMap<Trial, Symptoms>();
  const read = (trial: Trial): Symptoms => {
    const endings = `${trial.before.status}, then ${trial.after.status}`;
    // A run that hung leaves no trace.
    if (hasHung(trial)) return { behaviour: [endings], words: [] };
    const before = new Set(trial.before.reached.flatMap((region) => old.get(region) ?? []));
    const after = new Set(trial.after.reached.flatMap((region) => now.get(region) ?? []));
    const oneSided = [
      ...[...before].filter((identity) => !after.has(identity)).map((identity) => `-${identity}`),
      ...[...after].filter((identity) => !before.has(identity)).map((identity) => `+${identity}`),
    ];
    const words = stringsIn(JSON.parse(trial.input)).filter((word) => strings.has(word) || keys.has(word));
    return { behaviour: [endings, ...oneSided.sort()], words: [...new Set(words)].sort() };
  };
  return (trial) => known.get(trial) ?? (known.set(trial, read(trial)).get(trial) as Symptoms);
}

export function keyOf(symptoms: Symptoms): string {
  return JSON.stringify(symptoms);
}

export function sizeOf({ behaviour, words }: Symptoms): number {
  return behaviour.length + words.length;
}

export function isPartOf(part: Symptoms, whole: Symptoms): boolean {
  return (
    part.behaviour.every((symptom) => whole.behaviour.includes(symptom)) &&
    part.words.every((word) => whole.words.includes(word))
  );
}

/** Whether the same changed code ran, whichever words led to it. */
export function haveOneCause(a: Symptoms, b: Symptoms): boolean {
  return a.behaviour.length > 1 && a.behaviour.join() === b.behaviour.join();
}

/** Regions are the same on both sides, wherever they lie, if their text and the values that it names are. */
function regionIdentities(
  files: readonly TracedCode[],
  identities: Map<string, number>,
): Map<number, number> {
  const values = topLevelValues(files);
  const identityOf = (text: string): number => {
    const squeezed = text.replace(/\s+/g, "");
    if (!identities.has(squeezed)) identities.set(squeezed, identities.size);
    return identities.get(squeezed) ?? 0;
  };
  const valueIdentities = new Map([...values].map(([name, value]) => [name, identityOf(value)]));
  const resolved = (text: string): string =>
    text.replace(/[\w$]+/g, (name) => (valueIdentities.has(name) ? `#${valueIdentities.get(name)}` : name));
  return new Map(
    files.flatMap(({ source, regions }) =>
      regions
        .filter(({ shape }) => shape !== "file")
        .map(({ id, start, end }) => [id, identityOf(resolved(source.slice(start, end)))] as const),
    ),
  );
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
