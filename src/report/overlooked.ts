import type { Hidden, Rule } from "../search/policies/overlooked";
import { abridged, counted } from "./wording";

/** What each rule hid, in words. It is given a count of inputs, or the names. */
const REASONS: Record<Rule, (inputs: string, names: string) => string> = {
  varying: (inputs) => `${inputs} gave output that varies by itself, and could not be compared.`,
  unreal: (inputs) =>
    `${inputs} differed only with a spy, a record or a function in place of a string or a list, which does not count.`,
  crashed: (inputs) => `${inputs} that the search made up crashed or ran too long.`,
  "too long": (inputs) => `${inputs} gave more output than anyone would review, and none was kept.`,
  "engine wording": (inputs) =>
    `${inputs} differed only in the words of an error that the JavaScript engine wrote.`,
  secrets: (inputs) => `${inputs} gave output with a secret in it, which was compared by its name.`,
  tolerance: (inputs) => `${inputs} differed only within the tolerance.`,
  "request client": () =>
    "its requests go by another client, so these were not compared: the headers that a client adds, when in a call a request is sent, and the class and words of an error that names how one failed.",
  "renamed class": (_, names) => `these classes seem renamed, so the old code shows ${names}.`,
  "private file": (_, names) =>
    `these files hold secrets, so they were neither traced nor mutated: ${names}.`,
};

function reasonFor({ rule, what }: Hidden): string {
  return REASONS[rule](counted(what.length, "input"), abridged(what).join(", "));
}

export function describeHidden(hidden: Hidden): string {
  return hidden.id
    ? `${hidden.id}: ${reasonFor(hidden)}`
    : reasonFor(hidden).replace(/^./, (first) => first.toUpperCase());
}

export function overlookedJson(overlooked: readonly Hidden[]): object[] {
  return overlooked.map((hidden) => ({
    id: hidden.id,
    reason: reasonFor(hidden),
    count: hidden.what.length,
  }));
}
