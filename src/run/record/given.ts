// Which replies say what arguments they answer. Those still find their calls when a refactor asks in another order.
import { addToGroup } from "../../core/group-by";
import { attempt, Thrown } from "../../core/print/reflection";
import { replyStep } from "../../core/script/replies";
import type { Expression } from "../../core/script/script";
import { spell, spellStep } from "../../core/script/spell";
import type { Answer, RecordedCall } from "./recorded-call";
import { expressionOf } from "./values";

/** Longer arguments would bury the reply. */
const MAX_LENGTH = 300;
/** A time of day, or what looks like a timestamp, a random number, an id, a hash or base64. */
const OPAQUE = /\d\d:\d\d:[\d.]+|(?=[a-z]*\d)[a-z\d]{12,}|[a-z\d]{6,}={1,2}(?![\w=])/gi;

export function argumentsOf(parameters: readonly unknown[]): Expression | undefined {
  const made = attempt(() => expressionOf(parameters.filter((each) => typeof each !== "function")));
  return made instanceof Thrown ? undefined : (made as Expression | undefined);
}

/** The names that gave different replies for different arguments. `steps` are the script without any. */
export function namesToldApart(lineage: readonly RecordedCall[], steps: readonly string[]): Set<string> {
  const byName = new Map<string, Answer[]>();
  for (const { answers } of lineage) for (const answer of answers) addToGroup(byName, answer.name, answer);
  // An opaque value that the script does not supply would be another in a replay, or may hide a secret.
  const isFit = (text: string | undefined): boolean =>
    text !== undefined &&
    text.length <= MAX_LENGTH &&
    (text.match(OPAQUE) ?? []).every((part) => steps.some((step) => step.includes(part)));
  const areToldApart = (answers: readonly Answer[]): boolean => {
    if (answers.length < 2) return false;
    const asked = answers.map(({ given }) => given && spell(given));
    if (new Set(asked).size < 2 || !asked.every(isFit)) return false;
    return new Set(answers.map((each) => spellStep(replyStep({ ...each, given: undefined })))).size > 1;
  };
  return new Set([...byName].flatMap(([name, answers]) => (areToldApart(answers) ? name : [])));
}
