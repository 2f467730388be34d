// The inputs that are one step simpler than another, the boldest first.
import type { JsonInput } from "../../core/json-input";
import { readScript } from "../../core/script/read-script";
import { hasRealSurroundings } from "../../core/script/replies";
import {
  childrenOf,
  isCallOf,
  isLabel,
  list,
  namesUsedIn,
  partsOf,
  record,
  scalar,
  variableOf,
  withChild,
  type Expression,
  type Script,
} from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import { withoutRepeats, type GeneratedInput } from "../inputs";

/** With `values`, nothing is replaced by a mere 1 or "a" that was something else. */
export function simplerScripts(
  input: JsonInput,
  isChecked: boolean,
  values?: "of the same kinds",
): GeneratedInput[] {
  const keepsKinds = isChecked || values !== undefined;
  const script = readScript(JSON.parse(input));
  const shorter = script.length > 1 ? script.map((_, index) => script.toSpliced(index, 1)).reverse() : [];
  const variables = script.flatMap((step) => variableOf(step) ?? []);
  const isWhole = (other: Script): boolean =>
    namesUsedIn(other).every(
      (name) => !variables.includes(name) || other.some((step) => variableOf(step) === name),
    );
  const plainer = script.flatMap((step, index) => {
    const { value, times = 1 } = step;
    const fewer = [1, times >> 1, times - 1]
      .filter((count) => count > 0 && count < times)
      .map((count) => ({ ...step, times: count > 1 ? count : undefined }));
    const withoutLast =
      value.kind === "call" && value.items.length > (isCallOf(value, "reply") ? 2 : 0) && !isChecked
        ? [{ ...value, items: value.items.slice(0, -1) }]
        : [];
    return [
      ...fewer,
      ...[...withoutLast, ...simplerValues(value, isChecked, keepsKinds)].map((other) => ({
        ...step,
        value: other,
      })),
    ].map((other) => script.with(index, other));
  });
  const others = [...shorter.filter(isWhole), ...renamings(script, keepsKinds), ...plainer]
    .filter(hasRealSurroundings)
    .map(withoutIdleVariables);
  return withoutRepeats(
    others.map((each) => ({ input: scriptToInput(each), script: each })),
    new Set([input]),
  );
}

/** A value that is given twice, such as an event's name, can only be made plainer in both places at once. */
function renamings(script: Script, isChecked: boolean): Script[] {
  const values = partsOf(script).flatMap((part) => (part.kind === "scalar" ? [part.value] : []));
  const repeated = values.filter(
    (value, index) => values.indexOf(value) < index && (typeof value === "string" || !isChecked),
  );
  const name = ["a", "b", "c"].find((each) => !values.includes(each)) ?? "a";
  return [...new Set(repeated)].map((old) => {
    const renamed = (part: Expression): Expression =>
      part.kind === "scalar" && part.value === old
        ? scalar(name)
        : childrenOf(part).reduce((whole, child, at) => withChild(whole, at, renamed(child)), part);
    return script.map((step) => ({ ...step, value: renamed(step.value) }));
  });
}

/** A result that no later step uses needs no name. */
export function withoutIdleVariables(script: Script): Script {
  if (!script.some(variableOf)) return script;
  const used = namesUsedIn(script);
  return script.map((step) =>
    variableOf(step) === undefined || used.includes(variableOf(step) ?? "") ? step : { value: step.value },
  );
}

function simplerValues(value: Expression, isChecked: boolean, keepsKinds: boolean): Expression[] {
  if (value.kind === "scalar") return simplerScalars(value.value).map(scalar);
  const inner = childrenOf(value).flatMap((child, index) =>
    isLabel(value, index) || (value.kind === "call" && value.path.join() === "Date")
      ? []
      : [
          ...(keepsKinds ||
          child.kind === "scalar" ||
          (child.kind === "call" && /^(?:Promise|call[NL])/.test(child.path[0] ?? ""))
            ? []
            : [scalar(1)]),
          ...simplerValues(child, isChecked, keepsKinds),
        ].map((other) => withChild(value, index, other)),
  );
  if (value.kind === "record" && !isChecked)
    return [...value.fields.map((_, at) => record(value.fields.toSpliced(at, 1))), ...inner];
  // A list of scalars may be a tuple.
  if (
    value.kind !== "list" ||
    (isChecked && value.items.every(({ kind }) => kind === "scalar") && value.items.length <= 3)
  )
    return inner;
  return [...value.items.map((_, at) => list(value.items.toSpliced(at, 1))), ...inner];
}

function simplerScalars(value: unknown): (string | number)[] {
  if (typeof value === "number")
    return [1, 2, Math.round(value), Number(value.toPrecision(2))].filter(
      (each) => String(each).length < String(value).length,
    );
  if (typeof value !== "string" || value.length <= 1) return [];
  const tokens = value.match(/\d+|[a-z]+|[^]/giu) ?? [];
  const half = tokens.length >> 1;
  const cuts =
    tokens.length > 1
      ? [
          tokens.slice(0, half),
          tokens.slice(half),
          ...tokens.map((_, at) => tokens.toSpliced(at, 1)),
          ...tokens.map((_, at) => tokens.toSpliced(at, 2)),
        ]
      : [];
  return ["a", ...cuts.map((each) => each.join("")).filter(Boolean)];
}
