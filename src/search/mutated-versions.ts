import { sourceOf, type Mutant } from "../core/code/mutants";
import { withSwitches } from "../core/code/switches";
import { groupBy } from "../core/group-by";
import { overlaid, type Version } from "../run/versions/version";

/** Gives the traced code with one mutant in it. */
export type Mutate = (mutant: Mutant) => Version;

/** The plain way, in which each mutant is a file of its own. */
export function compiling(traced: Version): Mutate {
  return (mutant) => overlaid(traced, [[mutant.code.file, sourceOf(mutant)]]);
}

/** The quick way. It is taken only if the code, with every switch in it and off, `behavesAsBefore`. */
export async function switching(
  traced: Version,
  mutants: readonly Mutant[],
  behavesAsBefore: (version: Version) => Promise<boolean>,
): Promise<Mutate> {
  const files = Array.from(
    groupBy(mutants, ({ code }) => code),
    ([code, own]) => ({ file: code.file, ...withSwitches(code, own) }),
  );
  const compiled = compiling(traced);
  const allOff = overlaid(
    traced,
    files.map(({ file, source }) => [file, source]),
  );
  if (!(await behavesAsBefore(allOff))) return compiled;

  const versions = new Map<Mutant, Version>();
  for (const { file, source, numbers } of files) {
    const switched = overlaid(traced, [[file, source]]);
    for (const [mutant, number] of numbers) versions.set(mutant, { ...switched, mutant: number });
  }
  return (mutant) => versions.get(mutant) ?? compiled(mutant);
}
