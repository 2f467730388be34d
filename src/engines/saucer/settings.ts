import { InputError } from "../common/input-error";
import { SEED_COUNT } from "./random";
import { RULE_SETS, type SaucerRules } from "./rules";

export interface SaucerSettings {
  /** `story` by default. */
  readonly rules: SaucerRules;
  /** A whole number from 0 to 4,294,967,295; 1 by default. */
  readonly seed: number;
  /** How long to run; 30 by default. */
  readonly seconds: number;
  /** The seconds in one step; 1/60 by default. */
  readonly step: number;
}

const MIN_STEP = 0.000_001;
const MAX_SECONDS = 1_000_000_000;

/** Fills in the defaults, and refuses a setting that is out of range. */
export function completeSettings(given: Partial<SaucerSettings>): SaucerSettings {
  if (typeof given !== "object" || given === null) throw new InputError("the settings must be an object");
  const { rules = "story", seed = 1, seconds = 30, step = 1 / 60, ...others } = given;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new InputError(`${JSON.stringify(unknown)} is not a setting; use rules, seed, seconds or step`);
  }
  if (!Object.hasOwn(RULE_SETS, rules)) throw new InputError("rules must be story or published");
  if (!Number.isInteger(seed) || !isBetween(seed, 0, SEED_COUNT - 1)) {
    throw new InputError(`seed must be a whole number from 0 to 4,294,967,295, not ${shown(seed)}`);
  }
  if (!isBetween(seconds, 0, MAX_SECONDS)) {
    throw new InputError(`seconds must be a number from 0 to 1,000,000,000, not ${shown(seconds)}`);
  }
  if (!isBetween(step, MIN_STEP, MAX_SECONDS)) {
    throw new InputError(`step must be a number from 0.000001 to 1,000,000,000, not ${shown(step)}`);
  }
  return { rules, seed, seconds, step };
}

function isBetween(value: number, least: number, most: number): boolean {
  return Number.isFinite(value) && value >= least && value <= most;
}

function shown(value: unknown): string {
  return typeof value === "number" ? String(value) : `a value of type ${typeof value}`;
}
