// Which exports and methods some scripts pin, and why the others are not pinned.
import type { JsonInput } from "../../core/json-input";
import { isMisuse } from "../../core/observation";
import type { Corpus } from "../../search/corpus";
import type { Hidden } from "../../search/policies/overlooked";
import type { Find } from "../../search/side";

/** What would close a gap: real calls to learn from, a stand-in for a service, or a rule for what varies. */
export type Remedy = "example" | "mock" | "scrub";

export interface Account {
  /** Each with the number of scripts in which a call of it succeeds. */
  readonly exports: readonly { readonly name: string; readonly scripts: number }[];
  readonly skipped: readonly { readonly name: string; readonly reason: string; readonly remedy?: Remedy }[];
}

export function accountOf(
  { space, rejects, opened, finds }: Corpus,
  kept: readonly Find[],
  hidden: readonly Hidden[],
  isRecorded: boolean,
): Account {
  const counts = (space.targets ?? []).map(({ name, mark }) => ({
    name,
    scripts: kept.filter((find) => (!isMisuse(find) || isRecorded) && find.names?.includes(mark)).length,
  }));
  const varying = hidden.find(({ rule }) => rule === "varying")?.what ?? [];
  const gapOf = (name: string): Account["skipped"][number] => {
    const calls = (input: JsonInput): boolean => input.includes(`${name.split(".").at(-1)}(`);
    const [, rejection] = [...rejects].find(([input]) => calls(input)) ?? [];
    const failure = opened?.failures.get(name);
    if (varying.some(calls)) return { name, reason: "its output varies from run to run", remedy: "scrub" };
    const isRoute = space.targets?.find((target) => target.name === name)?.isRoute;
    const unused = isRoute ? "no request of it succeeded" : "the command never called it";
    if (isRecorded) return { name, reason: rejection ?? unused };
    if (finds.some(({ input, clues }) => clues.stoppedIn && calls(input)))
      return { name, reason: "it needs a service or a program, and effects are contained", remedy: "mock" };
    const reason =
      rejection ??
      (failure ? `no call of it succeeded. A typical one ${failure}` : "no call of it was found that works");
    return { name, reason, remedy: "example" };
  };
  const lacking = counts.filter(({ scripts }) => scripts === 0).map(({ name }) => name);
  const isPinned = (name: string): boolean =>
    counts.some((each) => each.scripts > 0 && each.name.startsWith(`${name}.`));
  // A class that cannot be made stands for its methods.
  const gaps = lacking.filter(
    (name) =>
      name.split(".").length <= 2 &&
      !isPinned(name) &&
      !lacking.some((other) => name.startsWith(`${other}.`)),
  );
  return { exports: counts.filter(({ scripts }) => scripts > 0), skipped: gaps.map(gapOf) };
}
