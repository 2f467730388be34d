import { InvalidArgumentError, Option } from "commander";
import { messageOf } from "../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import type { Shard } from "../suites/selection";

export const DEFAULT_SEARCH = { runs: 1000, seed: 42 };

const MAX_TIMEOUT_S = 86_400;
const MAX_RUNS = 1_000_000;

/** A parser for a flag's number. `expected` completes the sentence "It must be …". */
export function numberThat(isValid: (value: number) => boolean, expected: string): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isFinite(value) && isValid(value)) return value;
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}

export function timeoutOption(): Option {
  return new Option("--timeout <seconds>", "the time limit for one input")
    .argParser(
      numberThat((seconds) => seconds > 0 && seconds <= MAX_TIMEOUT_S, "above 0 and at most 86400 seconds"),
    )
    .default(DEFAULT_TIMEOUT_MS / 1000);
}

export const secondsOf = numberThat((seconds) => seconds >= 1 && seconds <= 86_400, "from 1 to 86400");

export function totalOption(description: string): Option {
  return new Option("--total <seconds>", description).argParser(secondsOf);
}

export function runsOption(description = "how many inputs to generate for each cases file"): Option {
  const isValid = (runs: number): boolean => Number.isInteger(runs) && runs >= 0 && runs <= MAX_RUNS;
  return new Option("--runs <count>", description)
    .argParser(numberThat(isValid, "a whole number from 0 to 1000000"))
    .default(DEFAULT_SEARCH.runs);
}

export function seedOption(): Option {
  return new Option("--seed <number>", "chooses the generated inputs")
    .argParser(numberThat((seed) => seed === (seed | 0), "a whole number from -2147483648 to 2147483647"))
    .default(DEFAULT_SEARCH.seed);
}

export function regularExpression(text: string): RegExp {
  if (text === "") throw new InvalidArgumentError("It must not be empty.");
  try {
    return new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

/** A parser for a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** What is given here is written into the cases file, so it must not be the secret itself. */
export function secretsOf(text: string, earlier?: readonly string[]): string[] {
  const pattern = /^\/(.*)\/[imsu]*$/s.exec(text)?.[1];
  if (pattern !== undefined) regularExpression(pattern);
  else if (!/^[\w.-]+$/.test(text) || Object.values(process.env).includes(text))
    throw new InvalidArgumentError(
      "It must be the name of a variable or a field, or a /pattern/, and not a value.",
    );
  return collect(text, earlier);
}

export function shardOf(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be like 2/5, for the second of five.");
}
