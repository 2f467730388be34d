import { both, type Both } from "../core/both";
import { asCompared, comparedOutputs } from "../core/compare";
import { asText } from "../core/diff/exhibit";
import { soleOutputOf, type Outcome, type Output } from "../core/outputs";

/** Each of two outcomes as one output, however it ended. */
export function wholeOutputs(outcomes: Both<Outcome>): Both<Output> {
  return both((side) => asOneOutput(outcomes[side], outcomes.before));
}

/** The same, without the differences in line ends that do not count. */
export function shownOutputs(outcomes: Both<Outcome>): Both<Output> {
  const exactLineEndings = [outcomes.before, outcomes.after].some(
    (outcome) => outcome.kind === "ran" && outcome.leniency?.exactLineEndings,
  );
  return asCompared("", wholeOutputs(outcomes), { exactLineEndings });
}

function asOneOutput(outcome: Outcome, reference: Outcome): Output {
  if (outcome.kind === "crashed") return { kind: "text", text: `crashed: ${outcome.reason}` };
  const sections = (): string[] =>
    comparedOutputs(outcome, reference).map(([name, output]) => {
      const text = asText(output);
      return `== ${name} ==\n${text}${text === "" || text.endsWith("\n") ? "" : "\n(no final newline)\n"}`;
    });
  return soleOutputOf(outcome) ?? { kind: "text", text: sections().join("") };
}
