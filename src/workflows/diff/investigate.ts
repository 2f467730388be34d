// Turns the inputs that differ into a few findings: one for each cause, shrunk and confirmed.
import type { JsonInput } from "../../core/json-input";
import type { Cause } from "../../search/causes";
import { distinctDifferences } from "../../search/distinct";
import { bySize, shrink } from "../../search/shrink";
import { differs, hasHung, type Trial } from "../../search/side-by-side";
import { confirm, unrepeatable } from "../../search/stability";
import { distinctPlaces } from "../../search/targets";
import { idOf, isSearchable, type InputSource } from "../../suites/suite";
import { oddnessOf, type Comparison, type Tracing } from "./comparison";
import { merged, type Difference, type Findings } from "./findings";

const MAX_CAUSES = 10;
const MAX_TRACED = 1000;

export async function investigate(
  comparison: Comparison,
  source: InputSource,
  tracing: Tracing,
): Promise<Findings> {
  const { code, traced, causes, breaksTypes } = tracing;
  const { suite, sideBySide, tally, options } = comparison;
  options.onProgress({ doing: "shrinking", id: suite.file.id });
  const differing = [...tally.differing.values()];
  const unstable = await unrepeatable(sideBySide, differing);
  const [simplest] = [...unstable].sort(bySize);
  const parts = simplest ? [await findingFor(comparison, simplest.input, {}, true)] : [];

  const stable = differing.filter((trial) => !unstable.has(trial)).sort(bySize);
  const isScripted = isSearchable(suite) && suite.isScripted;
  const run = (inputs: Parameters<typeof traced.run>[0]): Promise<Trial[]> =>
    traced.renewed().run(inputs, isScripted ? "brief" : undefined);
  const probed = await run(stable.filter((trial) => !hasHung(trial)).slice(0, MAX_TRACED));
  const explained = probed.filter((trial) => causes.targets.note(trial).length > 0 && differs(trial));

  async function findingOf({ target, trials }: Cause, earlier: readonly Cause[]): Promise<Partial<Findings>> {
    // An example may lie outside the generator's range, where it cannot shrink.
    const rank = (trial: Trial): number =>
      2 * oddnessOf(trial, tracing) + Number(trial.origin.example !== undefined);
    const original = trials.toSorted((a, b) => rank(a) - rank(b))[0] as Trial;
    const hasSameCause = (trial: Trial): boolean => {
      const suspects = causes.suspectsOf(trial);
      return suspects.includes(target) && !earlier.some((cause) => suspects.includes(cause.target));
    };
    const smallest = await shrink(original, source, async (candidates, last) =>
      (await run(candidates)).find(
        (trial) =>
          differs(trial) && hasSameCause(trial) && oddnessOf(trial, tracing) <= oddnessOf(last, tracing),
      ),
    );
    return soundFinding(comparison, [smallest, original], (trial) => ({
      cause: target.spot,
      lines: distinctPlaces(causes.suspectsOf(trial).map(({ place }) => place)),
      isOutsideTypes: breaksTypes(trial.input),
    }));
  }

  const found = [...causes.of(explained)];
  for (const [index, cause] of found.slice(0, MAX_CAUSES).entries())
    parts.push(await findingOf(cause, found.slice(0, index)));

  // What hangs leaves no trace, and a change may lie in data or in the cases file.
  const known = new Set(explained.map(({ input }) => input));
  const others = stable
    .slice(0, explained.length > 0 ? MAX_TRACED : undefined)
    .filter(({ input }) => !known.has(input));
  const { shrunk, mayBeMore } = await distinctDifferences(traced, others, source, code);
  for (const { smallest, original } of shrunk)
    parts.push(
      await soundFinding(comparison, [smallest, original], ({ input }) => ({
        isOutsideTypes: breaksTypes(input),
      })),
    );

  if (mayBeMore || found.length > MAX_CAUSES)
    parts.push({ caveats: [{ id: suite.file.id, kind: "more differences" }] });
  const findings = merged(parts);
  return { ...findings, unstable: findings.unstable.slice(0, 1) };
}

/** Shrinking ran traced code against a short time limit, either of which can mislead it. */
async function soundFinding<Found extends { readonly input: JsonInput }>(
  comparison: Comparison,
  [smallest, original]: [Found, Found],
  detailsOf: (found: Found) => Partial<Difference>,
): Promise<Partial<Findings>> {
  const finding = await findingFor(comparison, smallest.input, detailsOf(smallest));
  const isSound = finding.differences !== undefined || smallest === original;
  return isSound ? finding : findingFor(comparison, original.input, detailsOf(original));
}

export async function findingFor(
  { suite, sideBySide }: Pick<Comparison, "suite" | "sideBySide">,
  input: JsonInput,
  details: Partial<Difference> = {},
  inNewProcesses = false,
): Promise<Partial<Findings>> {
  const { isStable, ...outcomes } = await confirm(sideBySide.sides, input, inNewProcesses);
  const id = idOf(input, suite);
  const home =
    id === suite.file.id && isSearchable(suite) ? (suite.isScripted ? "scripts" : "examples") : undefined;
  return {
    [isStable ? "differences" : "unstable"]: [
      { id, input: suite.show(input), home, ...details, ...outcomes },
    ],
  };
}
