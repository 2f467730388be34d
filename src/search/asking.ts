// A search asks each object with methods what it can, unbidden. A script that is kept has those questions written out.
import type { Both } from "../core/both";
import type { Code } from "../core/code/syntax";
import type { Asking } from "../core/plan";
import { rulesOf } from "../core/releases";
import { scriptToInput } from "../core/script/spell";
import type { SearchableSuite } from "../suites/suite";
import { asExample, type GeneratedInput } from "./inputs";
import { textsOf } from "./knowledge/project-texts";
import { internalFieldsIn, queriesIn } from "./knowledge/queries";
import { observeAll, type Side } from "./side";

type Searchable = Side<SearchableSuite>;

/** Nothing, for a suite whose objects are dumped. */
export function askingOf({ suite, version }: Searchable, code: readonly Code[]): Asking | undefined {
  if (!rulesOf(suite.settings).asksObjects || suite.settings.edge) return undefined;
  return { methods: queriesIn(code), never: internalFieldsIn(code, textsOf(version.tree).texts) };
}

/** Two versions are asked only what the old one could be asked, and what neither keeps to itself. */
export function askingOfBoth(sides: Both<Searchable>, code: Both<readonly Code[]>): Asking | undefined {
  const [old, now] = [askingOf(sides.before, code.before), askingOf(sides.after, code.after)];
  const wordsIn = (files: readonly Code[]): string[] =>
    files.flatMap(({ source }) => source.match(/(?<=\bthis\.|\bget )[\w$]+/g) ?? []);
  const known = new Set(code.before.flatMap(({ source }) => source.match(/[\w$]+/g) ?? []));
  const added = wordsIn(code.after).filter((word) => !known.has(word));
  return (
    old &&
    now && {
      methods: old.methods.filter((name) => now.methods.includes(name)),
      never: [...new Set([...old.never, ...now.never, ...added])],
    }
  );
}

export function asked<Own extends Searchable>(side: Own, asking: Asking | undefined): Own {
  return asking === side.suite.settings.asking ? side : { ...side, suite: side.suite.under({ asking }) };
}

/** Each input with a step for every question that `side` puts to its objects. */
export async function spelledOut(
  side: Searchable,
  inputs: readonly GeneratedInput[],
): Promise<GeneratedInput[]> {
  if (side.suite.settings.asking === undefined) return [...inputs];
  const observed = await observeAll(side, inputs, { purpose: "learn" });
  return inputs.map((given, at) => {
    const script = observed[at]?.clues?.spelledOut;
    return script ? asExample(scriptToInput(script)) : given;
  });
}
