// Tells a new contract between modules, such as a result in place of an exception, from a wrong answer.
import { both, type Both } from "../../core/both";
import { placesIn } from "../../core/code/syntax";
import { lazy } from "../../core/lazy";
import { soleTextOf } from "../../core/outputs";
import type { ChangedCode } from "../../search/changed-code";
import type { Difference } from "./findings";

export type ContractTest = (difference: Difference) => boolean;

const STEPS_AND_TEXTS = /^> .*|"(?:[^"\\\n]|\\.)*"/gm;
const FIELDS_CALLS_AND_CLASSES = /[\w$]+(?=[:(]| \{)|^Promise$/gm;
const ERROR_LOGS = /^stderr: .*/gm;

/**
 * A slip shows other values, or shows for some inputs alone. A new contract shows another field, call or class,
 * whose name came or went with the change, or which most runs of the changed code show.
 * It takes two modules to make one. A lost log is none, and would not show at the edge of a service.
 */
export function newContractsIn({ files }: ChangedCode): ContractTest {
  const comeOrGone = lazy(() =>
    onOneSide(
      both((side) =>
        files
          .flatMap(({ code }) => (code[side] ? placesIn(code[side].program) : []))
          .flatMap(({ node }) => (node.type === "Identifier" ? node.name : [])),
      ),
    ),
  );
  return (difference) => {
    const texts = both((side) => soleTextOf(difference[side]) ?? "");
    const logs = both((side) => String(texts[side].match(ERROR_LOGS)));
    const shown = both(
      (side) => texts[side].replace(STEPS_AND_TEXTS, "").match(FIELDS_CALLS_AND_CLASSES) ?? [],
    );
    return (
      files.length > 1 &&
      texts.before !== "" &&
      texts.after !== "" &&
      logs.before === logs.after &&
      onOneSide(shown).some((name) => difference.isUsual || comeOrGone().includes(name))
    );
  };
}

function onOneSide(names: Both<readonly string[]>): string[] {
  const { before, after } = both((side) => new Set(names[side]));
  return [...before, ...after].filter((name) => before.has(name) !== after.has(name));
}
