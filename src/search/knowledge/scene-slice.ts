// Cuts a line of steps down to those that concern the module.
import { inChunks } from "../../core/group-by";
import {
  childrenOf,
  GLOBALS,
  namesUsedIn,
  partsOf,
  variableOf,
  withChild,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";

const GETTER = /^(?:get|is|has|to)(?:[A-Z]|$)/;
const INSTALLS = /^(?:use|extend|install|register|plugin|addPlugin|configure|mixin)/;

/** `own` are the names that lead to the module. Empty if nothing calls it. */
export function sliceOf(line: Script, own: ReadonlySet<string>): Script {
  const kept = new Set<Step>();
  const live = new Set(own);
  for (let size = -1; size !== kept.size;) {
    size = kept.size;
    for (const step of line) {
      if (kept.has(step) || !concerns(step, live)) continue;
      kept.add(step);
      for (const name of [variableOf(step), ...namesUsedIn([step])])
        if (name !== undefined && line.some((each) => variableOf(each) === name)) live.add(name);
      // What a plugin is installed in leads to the plugin from then on.
      if (isSetUp(step) && step.value.kind === "call" && !step.target) live.add(step.value.path[0] ?? "");
    }
  }
  const steps = line.filter((step) => kept.has(step));
  while (endsWithSpareGetter(steps, own)) steps.pop();
  const callsModule = partsOf(steps).some((part) => part.kind === "call" && own.has(part.path[0] ?? ""));
  const installsIt = steps.some(
    (step) => isSetUp(step) && !step.target && namesUsedIn([step]).some((name) => own.has(name)),
  );
  return callsModule || installsIt ? withDataInlined(steps) : [];
}

/** A test with more steps than a script may have is cut into several, each with the set-up that it needs. */
export function inParts(steps: Script, most: number): Script[] {
  if (steps.length <= most) return [steps];
  return inChunks(
    steps.filter((step) => !isSetUp(step)),
    most / 4,
  ).map((calls) => {
    const [part, needed] = [[] as Step[], new Set<string | undefined>([undefined])];
    for (const step of steps.slice(0, steps.indexOf(calls.at(-1) as Step) + 1).reverse()) {
      if (!calls.includes(step) && !(isSetUp(step) && needed.has(variableOf(step)))) continue;
      part.unshift(step);
      for (const name of namesUsedIn([step])) needed.add(name);
    }
    return part;
  });
}

function isSetUp({ target, value }: Step): boolean {
  return target !== undefined || (value.kind === "call" && INSTALLS.test(value.path.at(-1) ?? ""));
}

function concerns(step: Step, live: ReadonlySet<string>): boolean {
  const { target, value } = step;
  const variable = variableOf(step);
  if (variable !== undefined && live.has(variable)) return true;
  if (target && variable === undefined) return live.has(target[0] ?? "");
  const isCalled = (part: Expression): boolean => part.kind === "call" && live.has(part.path[0] ?? "");
  if (partsOf([step]).some(isCalled)) return true;
  const mayInstall = !target && value.kind === "call" && !GLOBALS.test(value.path[0] ?? "");
  return mayInstall && namesUsedIn([step]).some((name) => live.has(name));
}

/** Results are printed whole, so asking for their parts adds nothing. The first question to a new object does. */
function endsWithSpareGetter(steps: Script, own: ReadonlySet<string>): boolean {
  const last = steps.at(-1)?.value;
  if (last?.kind !== "call" || last.items.length > 0 || own.has(last.path[0] ?? "")) return false;
  const maker = steps.find((step) => variableOf(step) === last.path[0])?.value;
  const isOfModule = maker?.kind === "call" && own.has(maker.path[0] ?? "");
  return !isOfModule && GETTER.test(last.path.at(-1) ?? "");
}

function withDataInlined(steps: Script): Script {
  const used = namesUsedIn(steps);
  const parts = partsOf(steps);
  const data = new Map<string, Expression>();
  const isOnly = (part: Expression, name: string): boolean =>
    part.kind === "name" && part.path.join() === name;
  const inlined = (part: Expression): Expression =>
    (part.kind === "name" ? data.get(part.path.join()) : undefined) ??
    (part.kind === "callback"
      ? part
      : childrenOf(part).reduce((whole, child, at) => withChild(whole, at, inlined(child)), part));
  // A callback or a repeated call would get a new copy each time.
  const repeated = namesUsedIn([
    ...steps.filter(({ times }) => times),
    ...parts.filter(({ kind }) => kind === "callback").map((value) => ({ value })),
  ]);
  return steps.flatMap((step) => {
    const value = inlined(step.value);
    const name = variableOf(step) ?? "";
    const isUsedOnce =
      used.filter((each) => each === name).length === 1 && parts.some((part) => isOnly(part, name));
    if (!isUsedOnce || repeated.includes(name) || namesUsedIn([{ value }]).length > 0)
      return { ...step, value };
    data.set(name, value);
    return [];
  });
}
