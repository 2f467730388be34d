import type { Clues } from "../../core/clues";
import {
  isCallOf,
  namesUsedIn,
  partsOf,
  variableOf,
  withChild,
  type Call,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import { replyIn } from "../../core/script/replies";
import { ANY, type Slot } from "../knowledge/shapes";
import type { Signature } from "../knowledge/signatures";
import { spotsIn, type Spot } from "../values/spots";
import { Callees, slotAmong, type Callee, type Variable } from "./callees";
import { nounFor, unusedName } from "../../core/script/names";

/** A script that has run, with what its steps called and gave. Each result that could be used has a name. */
export interface Studied {
  readonly script: Script;
  readonly clues: Clues;
  readonly variables: readonly (Variable | undefined)[];
  readonly signatures: readonly (Signature | undefined)[];
  readonly spots: readonly (readonly Spot<Script>[])[];
  readonly neighbours: readonly Expression[];
}

export function study(given: Script, clues: Clues, callees: Callees): Studied {
  const slotsOf = (call: Call): readonly Slot[] | undefined => callees.signaturesFor(call)[0]?.slots;
  const taken = new Set([
    ...namesUsedIn(given),
    ...given.map(variableOf),
    ...callees.exports.map(({ path }) => path[0]),
    ...callees.otherNames,
  ]);
  const variables = given.map((step, index): Variable | undefined => {
    const offer = clues.offers[index] && callees.offeredBy(step.value, clues.offers[index]);
    const isUsable =
      offer?.className !== undefined && !step.target && !step.times && step.value.kind === "call";
    const name =
      variableOf(step) ?? (isUsable ? unusedName(nounFor(offer.className, step.value), taken) : undefined);
    return name === undefined ? name : { name, offer };
  });
  const script = given.map((step, index) =>
    variables[index] ? { ...step, target: [variables[index].name] } : step,
  );
  const reachable = [...callees.exports, ...variables.flatMap(membersOf)];
  const signatures = script.map(({ value }) => {
    const callee =
      value.kind === "call" ? reachable.find(({ path }) => path.join() === value.path.join()) : undefined;
    return callee
      ? callees.signatureOf(callee.member)
      : value.kind === "call"
        ? callees.signaturesFor(value)[0]
        : undefined;
  });
  const spots = script.map((step, at) => {
    const put = (value: Expression): Script => script.with(at, { ...step, value });
    const { value } = step;
    if (value.kind !== "call")
      return value.kind === "name"
        ? []
        : spotsIn({ value, slot: { name: step.target?.at(-1) ?? "", shape: ANY }, put }, slotsOf).slice(
            variableOf(step) ? 1 : 0,
          );
    if (replyIn(step)) return spotsIn({ value, slot: { name: "", shape: ANY }, put }).slice(1);
    if (!signatures[at]) return [];
    return value.items.flatMap((item, index) =>
      spotsIn(
        {
          value: item,
          slot: slotAmong(signatures[at]?.slots ?? [], index),
          put: (other) => put(withChild(value, index, other)),
        },
        slotsOf,
      ),
    );
  });
  return {
    script,
    clues,
    variables,
    signatures,
    spots,
    neighbours: partsOf(script).filter(({ kind }) => kind === "scalar"),
  };
}

export function membersOf(variable: Variable | undefined): Callee[] {
  return variable?.offer?.members.map((member) => ({ member, path: [variable.name, ...member.path] })) ?? [];
}

export function isSeed({ value }: Step): boolean {
  return isCallOf(value, "seedRandom");
}
