// What a name stands for at one place in the code.
import type { Node } from "@babel/types";
import { Demand } from "./demands";
import { nameOf } from "./nodes";

export interface Binding {
  demand: Demand;
  /** The function, class or constant that it is declared as. */
  readonly value?: Node;
  /** Its declaration is in another file, if it is in the project at all. */
  readonly isImported?: boolean;
}

export class Scope {
  readonly bindings = new Map<string, Binding>();

  /** `self` is `this`, and `owner` the name of its class. */
  constructor(
    readonly parent?: Scope,
    readonly routine?: { readonly node: Node; readonly returned: Demand },
    readonly self: Demand = parent?.self ?? new Demand(),
    readonly owner: string | undefined = parent?.owner,
  ) {}

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  functionScope(): Scope {
    return this.routine || !this.parent ? this : this.parent.functionScope();
  }

  declare(pattern: Node | null | undefined, value?: Node | null, isImported?: boolean): void {
    if (pattern?.type === "Identifier" && !this.bindings.has(pattern.name))
      this.bindings.set(pattern.name, { demand: new Demand(), value: value ?? undefined, isImported });
    for (const each of patternsIn(pattern)) this.declare(each, undefined, isImported);
  }

  /** A function may use a name that is declared below it. */
  hoist(statements: readonly Node[]): this {
    for (const statement of statements) {
      const node = "declaration" in statement ? statement.declaration : statement;
      if (node?.type === "FunctionDeclaration" || node?.type === "ClassDeclaration")
        this.declare(node.id, node);
      if (node?.type === "ImportDeclaration")
        for (const { local } of node.specifiers) this.declare(local, undefined, true);
      if (node?.type !== "VariableDeclaration") continue;
      for (const { id, init } of node.declarations) {
        const source = init?.type === "MemberExpression" ? init.object : init;
        const isImported = source?.type === "CallExpression" && nameOf(source.callee) === "require";
        const isFixed = node.kind === "const" || !this.parent || isFunction(init);
        const scope = node.kind === "var" ? this.functionScope() : this;
        scope.declare(id, isFixed && !isImported ? init : undefined, isImported);
      }
    }
    return this;
  }
}

function patternsIn(node: Node | null | undefined): readonly (Node | null)[] {
  if (node?.type === "ObjectPattern")
    return node.properties.map((each) => ("value" in each ? each.value : each));
  if (node?.type === "ArrayPattern") return node.elements;
  if (node?.type === "AssignmentPattern") return [node.left];
  if (node?.type === "RestElement") return [node.argument];
  return node?.type === "TSParameterProperty" ? [node.parameter] : [];
}

export type FunctionNode = Extract<Node, { params: unknown; body: unknown; async?: boolean }>;

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return !!node && "params" in node && "body" in node;
}

export function unwrapped(node: Node): Node {
  return /^(?:Parenthesized|TS\w+)Expression$/.test(node.type) && "expression" in node
    ? unwrapped(node.expression as Node)
    : node;
}

/** A name that several things share identifies none of them. */
export function only(nodes: readonly Node[] | undefined): Node | undefined {
  return nodes?.length === 1 ? nodes[0] : undefined;
}
