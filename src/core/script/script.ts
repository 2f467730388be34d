// A script is a few calls, written as they would be typed at Node's prompt. It is data, and is never given to `eval`.

export type Scalar = string | number | bigint | boolean | null | undefined;
export type Field = readonly [key: string, value: Expression];

export interface Call {
  readonly kind: "call";
  readonly path: readonly string[];
  readonly isNew: boolean;
  readonly items: readonly Expression[];
}

export type Expression =
  | Call
  | { readonly kind: "scalar"; readonly value: Scalar }
  | { readonly kind: "pattern"; readonly source: string; readonly flags: string }
  | { readonly kind: "name"; readonly path: readonly string[] }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | { readonly kind: "record"; readonly fields: readonly Field[] }
  | { readonly kind: "callback"; readonly parameters: readonly string[]; readonly body: Expression };

export interface Step {
  /** A variable, or a field of one, that is given the value. */
  readonly target?: readonly string[];
  readonly value: Expression;
  readonly times?: number;
}

export type Script = readonly Step[];

export const scalar = (value: Scalar): Expression => ({ kind: "scalar", value });
export const list = (items: readonly Expression[]): Expression => ({ kind: "list", items });
export const record = (fields: readonly Field[]): Expression => ({ kind: "record", fields });
export const named = (...path: string[]): Expression => ({ kind: "name", path });

export function callback(body: Expression, parameters: readonly string[] = []): Expression {
  return { kind: "callback", parameters, body };
}

export function call(name: string, ...items: Expression[]): Call {
  return { kind: "call", path: name.split("."), isNew: false, items };
}

export function construct(name: string, ...items: Expression[]): Call {
  return { ...call(name, ...items), isNew: true };
}

export function isCallOf(
  expression: Expression,
  name: string,
): expression is Call & { readonly path: [string] } {
  return expression.kind === "call" && expression.path.length === 1 && expression.path[0] === name;
}

export function childrenOf(expression: Expression): readonly Expression[] {
  if (expression.kind === "record") return expression.fields.map(([, value]) => value);
  return expression.kind === "callback" ? [expression.body] : "items" in expression ? expression.items : [];
}

export function withChild(parent: Expression, index: number, child: Expression): Expression {
  if (parent.kind === "record")
    return record(parent.fields.map((field, at) => (at === index ? [field[0], child] : field)));
  if (parent.kind === "callback") return { ...parent, body: child };
  return "items" in parent ? { ...parent, items: parent.items.with(index, child) } : parent;
}

/** Every expression, each before those inside it. */
export function partsOf(script: Script): Expression[] {
  const parts: Expression[] = [];
  const visit = (part: Expression): void => {
    parts.push(part);
    childrenOf(part).forEach(visit);
  };
  for (const { value } of script) visit(value);
  return parts;
}

/** The variable that a step makes, if it makes one. */
export function variableOf({ target }: Step): string | undefined {
  return target?.length === 1 ? target[0] : undefined;
}

export function namesUsedIn(script: Script): string[] {
  const names: string[] = [];
  for (const part of partsOf(script)) if ("path" in part) names.push(part.path[0] as string);
  for (const { target } of script) if (target && target.length > 1) names.push(target[0] as string);
  return names;
}

/** The same script, with another name for an export. */
export function withRenamed(script: Script, old: string, now: string): Script {
  const respelt = (path: readonly string[]): readonly string[] =>
    path[0] === old ? path.with(0, now) : path;
  const visit = (part: Expression): Expression =>
    childrenOf(part).reduce<Expression>(
      (parent, child, at) => withChild(parent, at, visit(child)),
      "path" in part ? { ...part, path: respelt(part.path) } : part,
    );
  return script.map((step) => ({
    ...step,
    target: step.target && respelt(step.target),
    value: visit(step.value),
  }));
}

/** What every script can call, beside the module's exports and the language's own classes. */
const HELPERS = [
  "spy",
  "wait",
  "fail",
  "load",
  "seedRandom",
  "reply",
  "standIn",
  "errorOf",
  "callNow",
  "callLater",
] as const;

/** These came with version 3, so an export of the same name comes first. */
const LATER_HELPERS = ["askEach", "listOf", "setClock"];

export const GLOBALS =
  /^(?:Date|RegExp|Map|Set|Buffer|\w*Array|ArrayBuffer|(?:Type|Range)?Error|Promise|Symbol|URL|URLSearchParams|Object|Number|String|Boolean|BigInt|Math|JSON|Response)$/;

export function isHelper(name: string | undefined): boolean {
  return (HELPERS as readonly unknown[]).includes(name) || isLaterHelper(name);
}

export function isLaterHelper(name: string | undefined): boolean {
  return name !== undefined && LATER_HELPERS.includes(name);
}

/** The export that a script is about: the first that it uses. `others` are the names that are no exports. */
export function topicOf(script: Script, others: readonly string[] = []): string {
  const variables = script.map(variableOf);
  const isExport = (name: string): boolean =>
    !isHelper(name) && !variables.includes(name) && !others.includes(name);
  const outermost = script.flatMap(({ value }) => ("path" in value ? value.path.slice(0, 1) : []));
  const inner = namesUsedIn(
    script.filter(({ value }) => !isCallOf(value, "reply") && !isCallOf(value, "askEach")),
  );
  return (
    [...outermost, ...inner].find((name) => isExport(name) && !GLOBALS.test(name)) ??
    outermost.find(isExport) ??
    "load"
  );
}

/** Whether an argument only names something, such as a spy or a class, so that there is no point in varying it. */
export function isLabel(parent: Expression, index: number): boolean {
  const name = parent.kind === "call" ? parent.path.join() : "";
  if (name === "fail") return childrenOf(parent)[0]?.kind === "scalar";
  if (name === "Response") return index === 1;
  return /^(?:standIn|errorOf)$/.test(name)
    ? index < 2
    : index === 0 && /^(?:spy|Error|Symbol|reply|callNow|callLater|setClock)$/.test(name);
}
