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
  /** The seconds in each step, in place of the two above. In a trace, those are then their sum and their mean. */
  readonly steps?: readonly number[];
}

const MIN_STEP = 0.000_001;
const MAX_SECONDS = 1_000_000_000;

/** Fills in the defaults, and refuses a setting that is out of range. */
export function completeSettings(given: Partial<SaucerSettings>): SaucerSettings {
  if (typeof given !== "object" || given === null) throw new InputError("the settings must be an object");
  const { rules = "story", seed = 1, seconds = 30, step = 1 / 60, steps, ...others } = given;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new InputError(
      `${JSON.stringify(unknown)} is not a setting; use rules, seed, seconds, step or steps`,
    );
  }
  if (!Object.hasOwn(RULE_SETS, rules)) throw new InputError("rules must be story or published");
  if (!Number.isInteger(seed) || !isBetween(seed, 0, SEED_COUNT - 1)) {
    throw new InputError(`seed must be a whole number from 0 to 4,294,967,295, not ${shown(seed)}`);
  }
  if (!isBetween(seconds, 0, MAX_SECONDS)) {
    throw new InputError(`seconds must be a number from 0 to 1,000,000,000, not ${shown(seconds)}`);
  }
  requireStep(step);
  if (steps === undefined) return { rules, seed, seconds, step };
  if (given.seconds !== undefined || given.step !== undefined)
    throw new InputError("steps takes the place of seconds and step, so give neither with it");
  return { rules, seed, ...unevenSteps(steps) };
}

function unevenSteps(given: unknown): Pick<SaucerSettings, "seconds" | "step" | "steps"> {
  if (!Array.isArray(given) || given.length === 0)
    throw new InputError("steps must be a list of one number or more");
  const steps = Array.from(given as number[], requireStep);
  const seconds = steps.reduce((sum, step) => sum + step);
  if (seconds > MAX_SECONDS) throw new InputError("steps must add up to at most 1,000,000,000 seconds");
  return { seconds, step: seconds / steps.length, steps };
}

function requireStep(step: number): number {
  if (isBetween(step, MIN_STEP, MAX_SECONDS)) return step;
  throw new InputError(`step must be a number from 0.000001 to 1,000,000,000, not ${shown(step)}`);
}

function isBetween(value: number, least: number, most: number): boolean {
  return Number.isFinite(value) && value >= least && value <= most;
}

function shown(value: unknown): string {
  return typeof value === "number" ? String(value) : `a value of type ${typeof value}`;
}
