import type { Mutant } from "../core/code/mutants";
import { lineAt } from "../core/code/lines";
import { relativeName } from "../core/paths";
import type { Unmeasured } from "../workflows/refusal";
import type { StrengthResult } from "../workflows/strength";
import type { Survivor } from "../workflows/strength/survivors";
import { changeOf, describeRanges, inContext } from "./mutant";
import { stepLines, type NextStep } from "./next-steps";
import { commandLine, type Style } from "./style";
import { bounded, counted, grouped, indented, paragraphs } from "./wording";
import { describeHidden } from "./overlooked";
import { harmless, pasteable } from "./harmless";

const MAX_DETAILED = 25;

export function shareKilled({ mutants, survivors }: StrengthResult): number {
  return mutants.length === 0 ? 100 : (100 * (mutants.length - survivors.length)) / mutants.length;
}

export function kindOf({ hole, isReached }: Survivor): "hole" | "survivor" | "unreached" {
  return hole ? "hole" : isReached ? "survivor" : "unreached";
}

export function headlineOf(result: StrengthResult): string {
  const { survivors, seed } = result;
  const mutants = result.mutants.length;
  const count = (kind: string): number => survivors.filter((survivor) => kindOf(survivor) === kind).length;
  if (mutants === 0) return "0 mutants: none of the chosen lines can be mutated";
  // Rounded down, so that 100% means all.
  const killed = `${grouped(mutants - survivors.length)} killed (${Math.floor(shareKilled(result) * 10) / 10}%)`;
  const rest = `${counted(count("hole"), "hole")}, ${grouped(count("unreached"))} not reached, ${grouped(count("survivor"))} with no input found`;
  return `${counted(mutants, "mutant")}: ${killed}, ${rest} (seed ${seed})`;
}

/** What follows the headline if too few were killed. */
export function shortfallOf(result: StrengthResult, min: number): string[] {
  return shareKilled(result) < min ? [`That is below --min ${min}.`] : [];
}

export function describeUnmeasured({ file, reason }: Unmeasured): string {
  return `${file} (${reason === "not parsed" ? "it could not be parsed" : "a TextTest suite"})`;
}

/** What weakens the search for holes. */
export function notesOf({ generated, overlooked }: StrengthResult): string[] {
  const weaknesses = generated.flatMap(({ id, inputs, threw, unusable }) => {
    const share = (count: number): string => `${grouped(count)} of ${counted(inputs, "generated input")}`;
    return [
      ...(threw > inputs / 2
        ? [`${id}: ${share(threw)} threw on the unchanged code, so they prove little.`]
        : []),
      ...(unusable > 0
        ? [`${id}: ${share(unusable)} crashed, gave no output or ran too long, so holes there are not seen.`]
        : []),
    ];
  });
  return [...weaknesses, ...overlooked.map(describeHidden)];
}

/** `words` are the arguments that the user gave. */
export function strengthReport(
  result: StrengthResult,
  min: number,
  style: Style,
  words: readonly string[],
): string {
  const { root, survivors, files, notMeasured } = result;
  const { bold, red, green } = style.colors;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : [bold(title), ...indented(lines)];
  const detailed = (kind: string): string[] => {
    const chosen = survivors.filter((survivor) => kindOf(survivor) === kind);
    const shown = chosen.slice(0, MAX_DETAILED).flatMap((each) => survivorLines(each, root, style));
    return chosen.length > MAX_DETAILED
      ? [...shown, `… and ${grouped(chosen.length - MAX_DETAILED)} more, in --html and --json`]
      : shown;
  };
  const unreached = files.flatMap(({ code, unreached: ranges }) => {
    const spans = describeRanges(code.source, ranges);
    return spans.length === 0 ? [] : `${harmless(relativeName(root, code.file))}:${spans.join(", ")}`;
  });

  const hasHoles = survivors.some(({ hole }) => hole);
  const shortfall = shortfallOf(result, min);
  return paragraphs(
    section("Holes: changes in behaviour that the golden masters miss", detailed("hole")),
    section("Code that no case reaches", bounded(unreached)),
    section("Survivors for which no input was found: they may change nothing", detailed("survivor")),
    section(
      "Lines whose mutants a comment calls meaningless",
      bounded(result.ignored.map(({ file, line, reason }) => harmless(`${file}:${line}  ${reason}`))),
    ),
    section("Not measured", notMeasured.map(describeUnmeasured).map(harmless)),
    bounded(notesOf(result).map(harmless)),
    [
      (hasHoles || shortfall.length > 0 ? red : green)(headlineOf(result)),
      ...shortfall.map((sentence) => `${sentence} Add cases, then: ${commandLine(style, ...words)}`),
      ...stepLines(stepsAfter(result, words), style),
    ],
  );
}

export function stepsAfter({ survivors, kept }: StrengthResult, words: readonly string[]): NextStep[] {
  if (kept.length > 0)
    return [{ advice: "The inputs are kept. Read what they give, then", words: ["approve", ...kept] }];
  return survivors.some(({ hole }) => hole)
    ? [{ advice: "To pin these inputs", words: [...words, "--keep"] }]
    : [];
}

export function strengthJson(result: StrengthResult): object {
  const { root, seed, mutants, survivors, notMeasured, kept } = result;
  return {
    seed,
    mutants: mutants.length,
    killed: mutants.length - survivors.length,
    survivors: survivors.map((survivor) => {
      const { mutant, hole } = survivor;
      return {
        file: relativeName(root, mutant.code.file),
        line: lineAt(mutant.code.source, mutant.start),
        ...changeOf(mutant),
        kind: kindOf(survivor),
        id: hole?.suite.file.id,
        input: JSON.parse(hole?.input ?? "null") as unknown,
      };
    }),
    notMeasured: notMeasured.map(describeUnmeasured),
    ignored: result.ignored,
    kept,
    notes: notesOf(result),
  };
}

export function survivorLines({ mutant, hole }: Survivor, root: string, style: Style): string[] {
  const place = `${harmless(relativeName(root, mutant.code.file))}:${lineAt(mutant.code.source, mutant.start)}`;
  const witness = hole ? `  shown by ${harmless(hole.suite.file.id)} with ${pasteable(hole.input)}` : "";
  return [place + witness, ...indented(changeLines(mutant, style))];
}

export function changeLines(mutant: Mutant, { colors }: Style): string[] {
  const { lead, original, replacement, rest } = inContext(mutant);
  const line = (sign: string, part: string): string =>
    `${sign} ${harmless(lead)}${colors.inverse(harmless(part))}${harmless(rest)}`;
  return [colors.red(line("-", original)), colors.green(line("+", replacement))];
}
