// A cases file may make its examples from the code. A check would then run a mutant's own examples.
import type { Mutant } from "../../core/code/mutants";
import type { Hunt } from "../../search/policies/killing";
import { changedAmong } from "../../search/policies/stability";
import { observeAll, type ObservedInput } from "../../search/side";
import type { SearchableSuite } from "../../suites/suite";
import { limitsLike, TimeLimit } from "../../search/policies/budget";

/** Whether `check` would fail, if the mutant changes the cases themselves. Otherwise undefined. */
export async function verdictOnItsOwnCases(mutant: Mutant, hunt: Hunt): Promise<boolean | undefined> {
  const { side, onLoading, leeway } = hunt.ground;
  if (!onLoading.has(mutant.region)) return undefined;
  const version = hunt.versionWith(mutant);
  const suite = await side.suite.reopenedOn(version);
  if (suite === side.suite) return undefined;
  const inputs = suite && inputsInPlaceOf(side.suite, hunt.known, suite);
  if (!suite || !inputs) return true;
  const { limitMs, maxSteps } = limitsLike(inputs, suite.runner.timeoutMs, leeway);
  const observed = await observeAll({ suite, version }, inputs, { maxSteps }, new TimeLimit(limitMs));
  return changedAmong(inputs, observed).size > 0;
}

/** Each new input, with what its master holds. Undefined if the masters cannot match, whatever the inputs give. */
function inputsInPlaceOf(
  suite: SearchableSuite,
  observed: readonly ObservedInput[],
  other: SearchableSuite,
): ObservedInput[] | undefined {
  const known = new Map(observed.map((each) => [each.input, each]));
  const others = new Map(other.cases.map((each) => [each.id, each]));
  const inputs: ObservedInput[] = [];
  for (const { id, labelled, inputs: own, masters } of suite.cases) {
    const theirs = others.get(id);
    const isSameFile = theirs?.masters[0]?.approved === masters[0]?.approved && theirs?.labelled === labelled;
    // A labelled master spells out its inputs.
    if (!theirs || !isSameFile || (labelled && theirs.inputs.join() !== own.join())) return undefined;
    inputs.push(
      ...own.map((input, index) => ({
        ...(known.get(input) as ObservedInput),
        input: theirs.inputs[index] as string,
      })),
    );
  }
  return others.size === suite.cases.length ? inputs : undefined;
}
