import { InputError } from "./input-error";

const MAX_RUN_LENGTH = 1_000_000;

/** Refuses a run of more days, steps or rows than an engine allows. */
export function requireWithinLimit(count: number, unit: "days" | "steps" | "rows", line?: number): void {
  if (count > MAX_RUN_LENGTH) throw new InputError(`over the limit of 1,000,000 ${unit} in a run`, line);
}
