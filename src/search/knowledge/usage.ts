// What the code's use of a name says about the values that it may hold.
import type { Node } from "@babel/types";
import { namesAModule, placesIn, type Code, type Place } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { scalar, type Expression, type Scalar } from "../../core/script/script";
import { hintsIn, type Hints } from "./hints";
import { literalOf, nameOf } from "./nodes";

export type Kind =
  | "number"
  | "string"
  | "boolean"
  | "bigint"
  | "list"
  | "record"
  | "function"
  | "spy"
  | "date"
  | "pattern"
  | "bytes"
  | "collection"
  | "symbol";

const BY_MEMBER: [RegExp, ...Kind[]][] = [
  [
    /^(?:char(?:Code)?At|split|trim\w*|to(?:Lower|Upper)Case|replace(?:All)?|match|substr(?:ing)?|(?:starts|ends)With|pad\w+)$/,
    "string",
  ],
  [/^(?:map|forEach|filter|reduce|push|pop|join|some|every|sort|shift|find|flatMap|splice)$/, "list"],
  [/^(?:length|slice|indexOf|includes|concat)$/, "string", "list"],
  [/^(?:toFixed|toPrecision)$/, "number"],
  [/^(?:call|apply|bind)$/, "function"],
  [/^(?:get(?:UTC)?(?:Time|FullYear|Month|Date|Day|Hours)|toISOString)$/, "date"],
  [/^(?:test|exec|source)$/, "pattern"],
  [/^(?:byteLength|buffer|readU?Int\w+)$/, "bytes"],
  [/^(?:toString|valueOf|hasOwnProperty|constructor|prototype)$/],
];
// prettier-ignore
const BY_TYPE_NAME: Partial<Record<string, Kind>> = {
  // What `typeof` gives.
  number: "number", string: "string", boolean: "boolean", bigint: "bigint", function: "function", object: "record", symbol: "symbol",
  // What follows `instanceof`.
  Date: "date", RegExp: "pattern", Array: "list", Map: "collection", Set: "collection", Uint8Array: "bytes",
  // Functions that test or take one kind.
  isArray: "list", isBuffer: "bytes", isFinite: "number", isInteger: "number", isNaN: "number",
  keys: "record", entries: "record", assign: "record",
};
const MAX_TEXT = 60;

/** All by name: variables and fields that share one share their hints. */
export class Usage {
  readonly kinds = new Map<string, Kind[]>();
  readonly values = new Map<string, Expression[]>();
  /** The values that the code compares it with. */
  readonly compared = new Map<string, Expression[]>();
  /** The values that the project's own calls give. */
  readonly written = new Map<string, Scalar[]>();
  readonly fields = new Map<string, string[]>();
  readonly strings = new Set<string>();
  readonly numbers = new Set<number>();
  readonly keys = new Set<string>();
  readonly patterns = new Map<string, readonly [source: string, flags: string]>();
  readonly hints: Hints;
  /** The names that a name's value is passed on as. */
  private readonly aliases = new Map<string, string[]>();

  /** `changed` are the nodes of the statements that a search is aimed at. */
  constructor(files: readonly Code[], changed: readonly Node[] = []) {
    this.hints = hintsIn(changed);
    const places = files.flatMap(({ program }) => placesIn(program));
    const parameters = new Map<string, (string | undefined)[]>();
    for (const { node, parent } of places) {
      const name =
        "params" in node
          ? (nameOf("id" in node && node.id ? node.id : node) ??
            nameOf("id" in parent ? parent.id : "left" in parent ? parent.left : parent))
          : undefined;
      if (name && "params" in node)
        parameters.set(
          name,
          (node.params as Node[]).map((each) => nameOf("left" in each ? each.left : each)),
        );
    }
    for (const place of places) {
      this.noteConstant(place);
      this.noteUse(place, parameters);
    }
    for (const table of [this.kinds, this.values, this.fields] as Map<string, unknown[]>[]) {
      const own = new Map(table);
      for (const [name, others] of this.aliases)
        table.set(
          name,
          [name, ...new Set(others)].flatMap((each) => own.get(each) ?? []),
        );
    }
  }

  noteWritten(name: string, value: Scalar): void {
    if (name === "" || value === "" || this.written.get(name)?.includes(value)) return;
    addToGroup(this.written, name, value);
    addToGroup(this.values, name, scalar(value));
  }

  private noteConstant(place: Place): void {
    const { node, parent, key } = place;
    if (node.type === "NumericLiteral") this.numbers.add(node.value);
    if (node.type === "RegExpLiteral") this.patterns.set(node.pattern, [node.pattern, node.flags]);
    const isTypeName = parent.type === "BinaryExpression" && parent.left.type === "UnaryExpression";
    const isMessage = parent.type === "NewExpression" && /Error$/.test(nameOf(parent.callee) ?? "");
    if (
      node.type === "StringLiteral" &&
      node.value.length <= MAX_TEXT &&
      !namesAModule(place) &&
      !isMessage &&
      !isTypeName
    )
      this.strings.add(node.value);
    if (key === "key" && parent.type === "ObjectProperty") this.keys.add(nameOf(parent) ?? "");
  }

  private noteUse(
    { node, parent, key }: Place,
    parameters: ReadonlyMap<string, (string | undefined)[]>,
  ): void {
    const kind = (subject: Node | undefined, ...kinds: (Kind | undefined)[]): void => {
      for (const each of kinds)
        if (each && nameOf(subject)) addToGroup(this.kinds, nameOf(subject) ?? "", each);
    };
    const value = (subject: Node | null | undefined, source: Node | null | undefined): void => {
      const [name, literal] = [nameOf(subject), literalOf(source)];
      if (name && literal) addToGroup(this.values, name, literal);
      const from = nameOf(source?.type === "LogicalExpression" ? source.left : source);
      if (name && from) addToGroup(this.aliases, from, name);
      if (subject?.type === "ObjectPattern" && from)
        for (const each of subject.properties) addToGroup(this.fields, from, nameOf(each) ?? "");
    };
    const compare = (subject: Node | undefined, other: Node | null | undefined): void => {
      const [name, literal] = [nameOf(subject), literalOf(other)];
      if (name && literal) addToGroup(this.compared, name, literal);
      value(subject, other);
    };
    switch (node.type) {
      case "MemberExpression":
      case "OptionalMemberExpression": {
        const [owner, member] = [nameOf(node.object), nameOf(node)];
        if (member === undefined) return kind(node.object, "list", "record");
        const [known, ...kinds] = BY_MEMBER.find(([pattern]) => pattern.test(member)) ?? [];
        if (owner && !known) addToGroup(this.fields, owner, member);
        return known ? kind(node.object, ...kinds) : kind(node.object, key === "callee" ? "spy" : "record");
      }
      case "CallExpression":
      case "NewExpression":
      case "OptionalCallExpression": {
        const callee = nameOf(node.callee) ?? "";
        kind(node.callee, "function");
        kind(
          node.arguments[0],
          Object.hasOwn(BY_TYPE_NAME, callee) && /^[a-z]/.test(callee)
            ? BY_TYPE_NAME[callee]
            : /^(?:test|exec|parseInt|parseFloat)$/.test(callee)
              ? "string"
              : undefined,
        );
        for (const [index, argument] of node.arguments.entries()) {
          const [from, to] = [nameOf(argument), parameters.get(callee)?.[index]];
          if (from && to) addToGroup(this.aliases, from, to);
          if (to && literalOf(argument)) addToGroup(this.values, to, literalOf(argument) as Expression);
        }
        return;
      }
      case "BinaryExpression":
        for (const [one, other] of [
          [node.left, node.right],
          [node.right, node.left],
        ] as const) {
          if (one.type === "UnaryExpression" && one.operator === "typeof")
            kind(
              one.argument,
              other.type === "StringLiteral" && Object.hasOwn(BY_TYPE_NAME, other.value)
                ? BY_TYPE_NAME[other.value]
                : undefined,
            );
          else if (node.operator === "instanceof") kind(node.left, BY_TYPE_NAME[nameOf(node.right) ?? ""]);
          else if (/^(?:[-*/%&|^]|[<>]+=?|\*\*)$/.test(node.operator)) kind(one, "number");
          if (/^[!=<>]/.test(node.operator) && literalOf(other)) compare(one, other);
        }
        return;
      case "SwitchCase":
        return compare(parent.type === "SwitchStatement" ? parent.discriminant : undefined, node.test);
      case "ForOfStatement":
      case "ForInStatement":
        return kind(node.right, node.type === "ForOfStatement" ? "list" : "record");
      case "AssignmentPattern":
      case "AssignmentExpression":
      case "LogicalExpression":
        return value(node.left, node.right);
      case "VariableDeclarator":
        return value(node.id, node.init);
      case "ObjectProperty":
        return value(node, node.value);
      case "IfStatement":
      case "ConditionalExpression":
        if (nameOf(node.test)) addToGroup(this.values, nameOf(node.test) ?? "", scalar(true));
        return;
      default:
        return;
    }
  }
}
