import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";

const MAX_TIMEOUT_S = 86_400;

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
