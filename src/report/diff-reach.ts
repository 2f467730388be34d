// What a diff's report says about how much it saw, and about each difference beside its text.
import { groupBy } from "../core/group-by";
import type { SourceLine } from "../search/targets";
import type { DiffResult } from "../workflows/diff";
import type { Difference } from "../workflows/diff/findings";
import { abridged, grouped, rangesOf } from "./wording";

export function reachLine({ reach: { changed, reached, missed } }: DiffResult): string {
  if (changed === 0)
    return "changed lines run: 0 of 0, as no JavaScript or TypeScript has changed in what it does";
  const never = missed.length === 0 ? "" : `; never run: ${describePlaces(missed)}`;
  return `changed lines run: ${grouped(reached)} of ${grouped(changed)}${never}`;
}

/** The sentences that follow a difference's text. */
export function afterwordOf(
  { id, lines = [], grade, isOfExport, isOutsideTypes, randomSeed, home }: Difference,
  command: string,
): string[] {
  if (isOfExport)
    return [
      grade === "caller"
        ? "Code outside the project may call it."
        : "Only the project itself called it, and its callers are compared.",
    ];
  const ran = lines.length > 0 ? [`Changed lines that it ran: ${describePlaces(lines)}`] : [];
  if (home === "nowhere")
    return [
      "The function was called by itself, and no caller may ever call it so. It fails only with --strict.",
      ...ran,
    ];
  const oddity = isOutsideTypes
    ? "an argument outside the types"
    : "a value that the code is not written for";
  const keeping = {
    test: "copy that test, and change it as the input says at each line and column",
    examples: `add the input to \`examples\` in the cases file of ${id}`,
    scripts: `add the input to "scripts" in ${id}.inputs.json`,
    pin: `run \`${command} pin ${id}\` on the old code, and add the input to "scripts" in the inputs file that it writes`,
  };
  const how =
    randomSeed === undefined
      ? home && keeping[home]
      : `set \`seed: ${randomSeed}\` in a copy of its cases file`;
  return [
    ...(grade === "odd" ? [`It needs ${oddity}, so it fails only with --strict.`] : []),
    ...(grade === "internal" ? ["The code that uses it has changed with it. That was run, and agrees."] : []),
    ...(randomSeed === undefined ? [] : [`It shows when Math.random has the seed ${randomSeed}.`]),
    ...ran,
    how ? `To keep it as a case, ${how}.` : `It is kept already, as the case ${id}.`,
  ];
}

function describePlaces(places: readonly SourceLine[]): string {
  const byFile = groupBy(places, ({ file, side }) => (side ? `the old ${file}` : file));
  return abridged(
    Array.from(
      byFile,
      ([file, own]) => `${file}:${abridged(rangesOf(own.map(({ line }) => line))).join(", ")}`,
    ),
  ).join(", ");
}
