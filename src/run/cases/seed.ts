import type { Cases } from "../../core/cases";
import { messageOf } from "../../core/errors";
import { crash, type Crash } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import { DEFAULT_SEED } from "../sandbox/conditions";
import type { Cue } from "./cue";

/** The seed of `Math.random` for an input. `opened` is needed only if that is a function of the input. */
export function seedFor(
  cue: Cue,
  { seed = DEFAULT_SEED }: Settings,
  opened?: Cases<unknown>,
): number | Crash {
  if (seed !== "by input") return seed;
  const given = (): string => JSON.stringify(cue.value());
  try {
    const chosen = typeof opened?.seed === "function" ? opened.seed(cue.value()) : opened?.seed;
    if (Number.isInteger(chosen)) return Number(chosen);
    return crash(`seed gave ${chosen} for ${given()}, and must give a whole number`);
  } catch (error) {
    return crash(`seed failed for ${given()}: ${messageOf(error)}`);
  }
}
