// Turns the project's expressions into a script's, with a step for each part that a script cannot hold in place.
import path from "node:path";
import type { CallExpression, NewExpression, Node } from "@babel/types";
import { nounFor, unusedName } from "../../core/script/names";
import { expressionAt } from "../../core/script/read-script";
import {
  call,
  callback,
  GLOBALS,
  list,
  named,
  record,
  scalar,
  type Expression,
  type Field,
  type Step,
} from "../../core/script/script";
import { fileFor, requiredBy, type Export } from "./links";
import { nameOf } from "./nodes";
import { textsOf } from "./project-texts";
import type { SceneNames } from "./scene-names";

/** An import is named only once it is known which of its exports is meant. */
type Value = Expression | (Export & { readonly kind: "import" });

const WRAPPER = /^(?:Parenthesized|TSNonNull|TSAs|TSSatisfies)Expression$|^TSTypeAssertion$/;
const SPY = /^(?:(?:jest|vi|mock)\.fn|(?:sinon|sandbox)\.(?:spy|stub|fake)|jasmine\.createSpy)\b/;
const UNREADABLE_KEY = /^(?:should|constructor|__proto__|then|catch)$/;
const CONSTANTS = new Map([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
]);
const MAX_FIXTURE = 20_000;

export function unwrapped(node: Node): Node {
  if (node.type === "AwaitExpression") return unwrapped(node.argument);
  return WRAPPER.test(node.type) && "expression" in node ? unwrapped(node.expression as Node) : node;
}

/** The names along a chain: `expect(a).to.equal(b)` gives `expect.to.equal`. */
export function chainOf(wrapped: Node): string {
  const node = unwrapped(wrapped);
  if ("callee" in node) return chainOf(node.callee);
  if (node.type === "ThisExpression") return "this";
  return "property" in node && "object" in node
    ? `${chainOf(node.object)}.${nameOf(node) ?? ""}`
    : (nameOf(node) ?? "");
}

export class SceneWriter {
  constructor(
    readonly names: SceneNames,
    readonly file: string,
    /** A variable whose value a script cannot make is there with no value. */
    readonly scope = new Map<string, Value | undefined>(),
    readonly steps: Step[] = [],
    private readonly taken = new Set<string | undefined>(),
  ) {}

  fork(): SceneWriter {
    return new SceneWriter(this.names, this.file, new Map(this.scope), [...this.steps], new Set(this.taken));
  }

  imported(from: Export): Value | undefined {
    if (!from.file.endsWith(".json")) return { kind: "import", ...from };
    const data = this.fixture(from.file);
    return /^(?:\*|default)$/.test(from.exported) ? data : this.member(data, from.exported);
  }

  /** Gives a value to a variable or to a pattern of them. */
  bind(target: Node, value: Value | undefined): void {
    const name = target.type === "MemberExpression" ? chainOf(target) : nameOf(target);
    const isAlias =
      value?.kind === "name" && (value.path.length === 1 || this.names.has(value.path[0] ?? ""));
    const held =
      !value || isAlias || value.kind === "scalar" || value.kind === "import"
        ? value
        : this.hoist(value, nameOf(target));
    if (name !== undefined) this.scope.set(name, held);
    else if (target.type === "ObjectPattern")
      for (const each of target.properties)
        this.bind(each.type === "RestElement" ? each : each.value, this.member(held, nameOf(each)));
    else if (target.type === "ArrayPattern")
      target.elements.forEach((each, at) => each && this.bind(each, this.member(held, String(at))));
    else if (target.type === "AssignmentPattern") this.bind(target.left, held);
    else if (target.type === "RestElement") this.bind(target.argument, undefined);
  }

  /** Leaves no steps behind if it fails. */
  valueOf(node: Node, label = "callback"): Value | undefined {
    const { length } = this.steps;
    const value = this.convert(unwrapped(node), label);
    if (!value) this.steps.length = length;
    return value;
  }

  expressionOf(node: Node | null | undefined, label?: string): Expression | undefined {
    return this.settled(node ? this.valueOf(node, label) : undefined);
  }

  member(owner: Value | undefined, key: string | undefined): Value | undefined {
    if (!owner || key === undefined || UNREADABLE_KEY.test(key)) return undefined;
    if (owner.kind === "import" && owner.exported === "*") return { ...owner, exported: key };
    if (owner.kind === "record") return owner.fields.find(([name]) => name === key)?.[1];
    if (owner.kind === "list" && /^\d+$/.test(key)) return owner.items[Number(key)];
    const held = owner.kind === "call" ? this.hoist(owner) : this.settled(owner);
    return held?.kind === "name" ? named(...held.path, key) : undefined;
  }

  private settled(value: Value | undefined): Expression | undefined {
    if (value?.kind !== "import") return value;
    const found = this.names.pathOf(value);
    return found && !this.taken.has(found[0]) ? named(...found) : undefined;
  }

  private hoist(value: Expression, wanted?: string): Expression {
    const noun =
      wanted ?? nounFor(value.kind === "call" && value.isNew ? (value.path.at(-1) ?? "") : "Object", value);
    let name = unusedName(noun, this.taken);
    while (this.names.has(name)) {
      const refused = name;
      name = unusedName(noun, new Set([...this.taken, ...this.names.own, ...this.names.uses.keys()]));
      this.taken.add(name).delete(refused);
    }
    this.steps.push({ target: [name], value });
    return named(name);
  }

  private convert(node: Node, label: string): Value | undefined {
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return scalar(node.value);
      case "NullLiteral":
        return scalar(null);
      case "BigIntLiteral":
        return scalar(BigInt(node.value));
      case "RegExpLiteral":
        return { kind: "pattern", source: node.pattern, flags: node.flags };
      case "TemplateLiteral": {
        const parts = node.expressions.map((each) => this.expressionOf(each)).concat(scalar(""));
        if (!parts.every((part) => part?.kind === "scalar")) return undefined;
        return scalar(node.quasis.map(({ value }, at) => `${value.cooked}${parts[at]?.value}`).join(""));
      }
      case "UnaryExpression":
        return node.operator === "-" ? folded("*", scalar(-1), this.expressionOf(node.argument)) : undefined;
      case "BinaryExpression":
        return folded(node.operator, this.expressionOf(node.left), this.expressionOf(node.right));
      case "Identifier":
        if (this.scope.has(node.name)) return this.scope.get(node.name);
        if (CONSTANTS.has(node.name)) return scalar(CONSTANTS.get(node.name));
        return GLOBALS.test(node.name) ? named(node.name) : undefined;
      case "MemberExpression":
      case "OptionalMemberExpression": {
        if (node.object.type === "ThisExpression") return this.scope.get(chainOf(node));
        const key = node.computed ? this.expressionOf(node.property) : scalar(nameOf(node));
        return key?.kind === "scalar" ? this.member(this.valueOf(node.object), String(key.value)) : undefined;
      }
      case "ArrayExpression": {
        const items = this.all(node.elements);
        return items && list(items);
      }
      case "ObjectExpression": {
        const fields = node.properties.map((each): Field | undefined => {
          const isNumbered = "key" in each && each.key.type === "NumericLiteral";
          const key = isNumbered ? String(Reflect.get(each.key, "value")) : nameOf(each);
          const value = this.expressionOf(each.type === "ObjectProperty" ? each.value : each, key);
          return key !== undefined && value ? [key, value] : undefined;
        });
        return fields.every((field) => field !== undefined) ? record(fields) : undefined;
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "ObjectMethod":
        return this.callbackOf(node.params, node.body);
      case "CallExpression":
      case "NewExpression":
        return this.callOf(node, label);
      default:
        return undefined;
    }
  }

  private all(nodes: readonly (Node | null)[]): Expression[] | undefined {
    const items = nodes.map((each) => this.expressionOf(each));
    return items.every((item) => item !== undefined) ? items : undefined;
  }

  private callbackOf(params: readonly Node[], body: Node): Expression | undefined {
    const parameters = params.map((each) => nameOf(each) ?? "");
    if (parameters.some((name) => name === "" || this.names.has(name))) return undefined;
    const [only, ...more] = body.type === "BlockStatement" ? body.body : [body];
    if (!only) return callback(scalar(undefined));
    const inner = this.fork();
    for (const name of parameters) inner.scope.set(name, named(name));
    const result = inner.expressionOf(
      only.type === "ReturnStatement"
        ? only.argument
        : only.type === "ExpressionStatement"
          ? only.expression
          : only,
    );
    return result && more.length === 0 && inner.steps.length === this.steps.length
      ? callback(result, parameters)
      : undefined;
  }

  private callOf(node: CallExpression | NewExpression, label: string): Value | undefined {
    const chain = chainOf(node);
    if (SPY.test(chain)) return call("spy", scalar(label));
    const specifier = requiredBy(node);
    if (specifier !== undefined) {
      const file = fileFor(this.names.tree, specifier, this.file);
      return file ? this.imported({ file, exported: "*" }) : undefined;
    }
    const [first] = node.arguments;
    if (chain === "JSON.parse" && first && /\breadFile(?:Sync)?\b/.test(chainOf(first))) {
      const parts = pathPartsOf(first);
      const folders = [this.names.tree.root, path.dirname(this.file)];
      const files = folders.map((folder) => path.join(folder, ...parts));
      return files.map((file) => this.fixture(file)).findLast(Boolean);
    }
    const callee = this.expressionOf(node.callee);
    const held = callee?.kind === "call" ? this.hoist(callee, "fn") : callee;
    const items = held && this.all(node.arguments);
    return held?.kind === "name" && items
      ? { kind: "call", path: held.path, isNew: node.type === "NewExpression", items }
      : undefined;
  }

  private fixture(file: string): Expression | undefined {
    const text = textsOf(this.names.tree).sharedTextOf(file);
    return file.endsWith(".json") && text && text.length <= MAX_FIXTURE ? expressionAt(text) : undefined;
  }
}

/** The strings that name the file in `readFileSync(path.join(__dirname, "a.json"), "utf8")`. */
function pathPartsOf(wrapped: Node): string[] {
  const node = unwrapped(wrapped);
  if (node.type === "StringLiteral") return [node.value];
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.raw);
  if (node.type === "BinaryExpression") return [node.left, node.right].flatMap(pathPartsOf);
  if (node.type === "MemberExpression") return pathPartsOf(node.object);
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return [];
  const given = /readFile(?:Sync)?$/.test(chainOf(node)) ? node.arguments.slice(0, 1) : node.arguments;
  return (chainOf(node).endsWith(".toString") ? [node.callee] : given).flatMap(pathPartsOf);
}

function folded(
  operator: string,
  left: Expression | undefined,
  right: Expression | undefined,
): Expression | undefined {
  if (left?.kind !== "scalar" || right?.kind !== "scalar") return undefined;
  const [a, b] = [left.value, right.value];
  if (operator === "+" && (typeof a === "string" || typeof b === "string")) return scalar(`${a}${b}`);
  if (typeof a !== "number" || typeof b !== "number") return undefined;
  const result = { "+": a + b, "-": a - b, "*": a * b, "/": a / b }[operator];
  return result === undefined ? undefined : scalar(result);
}
