import { literally } from "../literally";
import { asBuffer } from "../lossless-text";
import type { Leniency, Outcome, Output, Ran } from "../outputs";
import type { Secret } from "./recognise";

const PATTERN = /^\/(.+)\/([a-z]*)$/s;
const MIN_ENCODED_LENGTH = 8;

/** A user's own secrets are names, or regular expressions between slashes. */
export function ownSecretsIn(given: readonly string[] = []): { names: string[]; patterns: RegExp[] } {
  return {
    names: given.filter((each) => !PATTERN.test(each)),
    patterns: given.flatMap((each) => {
      const [, source, flags = ""] = PATTERN.exec(each) ?? [];
      return source === undefined ? [] : new RegExp(source, `${flags.replace(/[gy]/g, "")}g`);
    }),
  };
}

/** Puts a label in place of each secret, however the text has encoded it. */
export class Cleaner {
  private readonly bySpelling: Map<string, Secret>;
  private readonly spellings?: RegExp;

  constructor(
    secrets: readonly Secret[],
    private readonly patterns: readonly RegExp[] = [],
  ) {
    const spelled = secrets.flatMap((secret) =>
      spellingsOf(secret[0]).map((each) => [each, secret] as const),
    );
    // The first name of a value is the one that it keeps.
    this.bySpelling = new Map(spelled.toReversed());
    // A label may hold a secret's text, and must be passed over.
    const sought = [...this.bySpelling.keys(), ...secrets.map(([, label]) => label)];
    if (sought.length > 0)
      this.spellings = new RegExp(
        sought
          .sort((a, b) => b.length - a.length)
          .map(literally)
          .join("|"),
        "g",
      );
  }

  get isIdle(): boolean {
    return this.spellings === undefined && this.patterns.length === 0;
  }

  /** `hidden` gains each secret that was there. */
  clean(text: string, hidden = new Map<string, string>()): string {
    const hideKnown = (spelling: string): string => {
      const secret = this.bySpelling.get(spelling);
      if (secret) hidden.set(...secret);
      return secret?.[1] ?? spelling;
    };
    const hideMatch = (match: string): string => {
      const count = [...hidden.values()].filter((label) => label.startsWith("secret-match-")).length;
      if (match !== "" && !hidden.has(match)) hidden.set(match, `secret-match-${count + 1}`);
      return hidden.get(match) ?? match;
    };
    return this.patterns.reduce(
      (result, pattern) => result.replace(pattern, hideMatch),
      this.spellings ? text.replace(this.spellings, hideKnown) : text,
    );
  }

  /** The one step that every outcome passes before it is stored or shown. */
  cleanOutcome(outcome: Outcome): Outcome {
    if (this.isIdle) return outcome;
    const hidden = new Map<string, string>();
    const clean = (text: string): string => this.clean(text, hidden);
    const wording = { engineWording: outcome.engineWording && clean(outcome.engineWording) };
    if (outcome.kind === "crashed") return { ...outcome, ...wording, reason: clean(outcome.reason) };
    const outputs = Array.from(outcome.outputs, ([name, output]): [string, Output] => [
      name,
      output.kind === "text"
        ? { ...output, text: clean(output.text) }
        : { ...output, bytes: Buffer.from(clean(asBuffer(output.bytes).toString("latin1")), "latin1") },
    ]);
    if (hidden.size === 0) return outcome;
    const notes = [...new Set([...(outcome.notes ?? []), "secrets" as const])];
    return { ...outcome, ...wording, outputs: new Map(outputs), notes, hidden: [...hidden] };
  }
}

/** An approved file from before may hold a secret where the output now has its label. It passes, and is never shown. */
export function overlookingSecrets({
  hidden = [],
  leniency,
}: Pick<Ran, "hidden" | "leniency">): Leniency | undefined {
  if (hidden.length === 0) return leniency;
  const cleaner = new Cleaner(hidden);
  return {
    ...leniency,
    filter(name, expected, received) {
      const cleaned = cleaner.clean(expected);
      return leniency?.filter?.(name, cleaned, received) ?? [cleaned, received];
    },
  };
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  // Within longer base64, as after `user:`, it may start at any of three offsets, and its ends mix with what is around it.
  const inBase64 = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  const encoded = [bytes.toString("base64"), ...inBase64, bytes.toString("hex")];
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    String(new URLSearchParams({ "": value })).slice(1),
    ...encoded.filter(({ length }) => length >= MIN_ENCODED_LENGTH),
  ];
}
