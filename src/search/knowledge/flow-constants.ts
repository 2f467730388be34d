// The values that code writes out, as samples of the values that it is given.
import type { Node } from "@babel/types";
import { scalar } from "../../core/script/script";
import type { Demand } from "./demands";
import { isFunction, only, unwrapped, type Scope } from "./flow-scopes";
import { literalOf, nameOf } from "./nodes";

export class Constants {
  /** Those of every file, for the names that are imported. */
  readonly topLevel = new Map<string, Node[]>();

  constructor(private readonly scope: () => Scope) {}

  /** Notes that a value may be like the one that is written out at `source`. */
  suggest(value: Demand, source: Node | null | undefined, depth = 0): void {
    const node = this.find(source);
    if (isFunction(node)) return void value.use("likely function");
    if (node?.type !== "ObjectExpression") {
      const literal = literalOf(node);
      if (literal && node?.type !== "NullLiteral") value.sample(literal);
      return;
    }
    value.use("likely dictionary");
    for (const each of depth < 4 ? node.properties : []) {
      const name = nameOf(each);
      const field = name === undefined ? undefined : value.part(`.${name}`).use("read", "optional");
      if (field) this.suggest(field, "value" in each ? each.value : each, depth + 1);
    }
  }

  /** False if `table` is not a constant with something in it. */
  suggestKeys(key: Demand, table: Node): boolean {
    const node = this.find(table);
    if (node?.type !== "ObjectExpression") return false;
    const names = node.properties.flatMap((each) => nameOf(each) ?? []);
    for (const name of names.slice(0, 24)) key.sample(scalar(name));
    return names.length > 0;
  }

  /** The code that gives a constant its value. */
  find(source: Node | null | undefined, depth = 0): Node | undefined {
    if (!source || depth > 6) return undefined;
    const node = unwrapped(source);
    if (node.type === "Identifier") {
      const binding = this.scope().find(node.name);
      return this.find(binding?.isImported ? only(this.topLevel.get(node.name)) : binding?.value, depth + 1);
    }
    if (node.type === "MemberExpression") {
      const [whole, name] = [this.find(node.object, depth + 1), nameOf(node)];
      if (whole?.type !== "ObjectExpression" || name === undefined) return undefined;
      const field = whole.properties.find((each) => nameOf(each) === name);
      return this.find(field && "value" in field ? field.value : field, depth + 1);
    }
    const isWrapper =
      "callee" in node && "arguments" in node && /^(?:freeze|Set)$/.test(nameOf(node.callee) ?? "");
    return isWrapper ? this.find(node.arguments[0], depth + 1) : node;
  }
}
