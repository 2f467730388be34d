// What TypeScript types and JSDoc comments say that a value may be.
import type { Node } from "@babel/types";
import { parseCode, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { scalar, type Expression } from "../../core/script/script";
import { literalOf, nameOf, nodesIn } from "./nodes";

export type Shape =
  /** `samples` are the values that the code compares it with, or falls back on. */
  | { readonly kind: "any" | "number" | "string" | "boolean" | "bigint"; readonly samples?: readonly Expression[] }
  /** `member` is an enum's name and its member's. */
  | { readonly kind: "constant"; readonly value: Expression; readonly member?: readonly [string, string] }
  /** With `ANY` as its last option, the others are only what is likely. */
  | { readonly kind: "either"; readonly options: readonly Shape[] }
  | { readonly kind: "list" | "function"; readonly of: Shape }
  /** `keyName` is the name of the value that the code looks things up by. */
  | { readonly kind: "dictionary"; readonly of: Shape; readonly keyName?: string }
  | { readonly kind: "tuple"; readonly items: readonly Shape[] }
  | { readonly kind: "record"; readonly fields: readonly Slot[] }
  /** One of the project's classes, or of the language's. */
  | { readonly kind: "instance"; readonly name: string; readonly of: readonly Shape[] }
  /** Text that the code parses as JSON. */
  | { readonly kind: "json"; readonly of: Shape }
  /** An object with methods that lies outside the project, such as a package's class or an interface. */
  | { readonly kind: "spy" }
  /** Types may refer to themselves, so a name is looked up only when it is needed. */
  | { readonly kind: "named"; readonly resolve: () => Shape };

/** A parameter or a field. */
export interface Slot {
  readonly name: string;
  readonly shape: Shape;
  readonly isOptional?: boolean;
  readonly isRest?: boolean;
}

export const ANY: Shape = { kind: "any" };

const KEYWORDS: Partial<Record<string, Shape>> = {
  TSNumberKeyword: { kind: "number" },
  TSStringKeyword: { kind: "string" },
  TSBooleanKeyword: { kind: "boolean" },
  TSBigIntKeyword: { kind: "bigint" },
  TSNullKeyword: { kind: "constant", value: scalar(null) },
  TSUndefinedKeyword: { kind: "constant", value: scalar(undefined) },
  TSVoidKeyword: { kind: "constant", value: scalar(undefined) },
  TSObjectKeyword: { kind: "dictionary", of: ANY },
};
const BUILT_IN = /^(?:Date|RegExp|(?:Readonly)?(?:Map|Set)|Buffer|Uint8Array|Error|Promise|PromiseLike|URL)$/;

export function resolved(shape: Shape, depth = 0): Shape {
  return shape.kind !== "named" ? shape : depth > 10 ? ANY : resolved(shape.resolve(), depth + 1);
}

export class Types {
  private readonly declarations = new Map<string, Node[]>();
  private readonly known = new Map<string, Shape>();

  constructor(files: readonly Code[]) {
    for (const node of files.flatMap(({ program }) => nodesIn(program))) {
      if (/^(?:TS(?:Interface|TypeAlias|Enum)|Class)Declaration$/.test(node.type) && "id" in node && node.id)
        addToGroup(this.declarations, nameOf(node.id) ?? "", node);
    }
  }

  slotOf(node: Node): Slot {
    const type = "typeAnnotation" in node ? node.typeAnnotation : undefined;
    const isOptional = "optional" in node && node.optional === true;
    switch (node.type) {
      case "TSParameterProperty":
        return this.slotOf(node.parameter);
      case "AssignmentPattern": {
        const slot = this.slotOf(node.left);
        const given = literalOf(node.right);
        const kind = given?.kind === "scalar" && slot.shape === ANY ? typeof given.value : "";
        return {
          ...slot,
          isOptional: true,
          shape: kind === "number" || kind === "boolean" ? { kind } : slot.shape,
        };
      }
      case "RestElement": {
        const shape = resolved(this.shapeOf(type));
        return {
          name: nameOf(node.argument) ?? "",
          shape: shape.kind === "list" ? shape.of : ANY,
          isRest: true,
          isOptional: true,
        };
      }
      case "TSMethodSignature":
        return { name: nameOf(node) ?? "", shape: { kind: "function", of: this.shapeOf(type) }, isOptional };
      case "ObjectPattern": {
        const fields = node.properties.flatMap((each) =>
          nameOf(each) ? { name: nameOf(each) ?? "", shape: ANY, isOptional: true } : [],
        );
        return { name: "options", shape: type ? this.shapeOf(type) : { kind: "record", fields } };
      }
      default:
        return {
          name: nameOf(node) ?? "",
          shape: type || node.type !== "ArrayPattern" ? this.shapeOf(type) : { kind: "list", of: ANY },
          isOptional,
        };
    }
  }

  /** The type between a JSDoc tag's braces. */
  shapeOfText(text: string): Shape {
    const type = text
      .replace(/^\.\.\.|[=!?]/g, (mark, at: number) => (text[at + 1] === ">" ? mark : ""))
      .replaceAll(".<", "<")
      .replaceAll("*", "any")
      .replace(/\bfunction\b(?:\(.*)?/, "Function");
    const [alias] = parseCode("type.ts", `type It = ${type}`)?.program.body ?? [];
    return alias?.type === "TSTypeAliasDeclaration" ? this.shapeOf(alias.typeAnnotation) : ANY;
  }

  private shapeOf(type: Node | null | undefined): Shape {
    switch (type?.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
      case "TSOptionalType":
        return this.shapeOf(type.typeAnnotation);
      case "TSTypeOperator":
        return type.operator === "keyof" ? { kind: "string" } : this.shapeOf(type.typeAnnotation);
      case "TSNamedTupleMember":
        return this.shapeOf(type.elementType);
      case "TSUnionType":
        return { kind: "either", options: type.types.map((each) => this.shapeOf(each)) };
      case "TSIntersectionType":
        return { kind: "named", resolve: () => merged(type.types.map((each) => this.shapeOf(each))) };
      case "TSLiteralType": {
        const value = literalOf(type.literal);
        return value ? { kind: "constant", value } : { kind: "string" };
      }
      case "TSArrayType":
        return { kind: "list", of: this.shapeOf(type.elementType) };
      case "TSTupleType":
        return { kind: "tuple", items: type.elementTypes.map((each) => this.shapeOf(each)) };
      case "TSFunctionType":
        return { kind: "function", of: this.shapeOf(type.typeAnnotation) };
      case "TSTypeLiteral":
        return this.recordOf(type.members);
      case "TSTypeReference":
        return this.reference(
          nameOf(type.typeName) ?? "",
          type.typeParameters?.params.map((each) => this.shapeOf(each)) ?? [],
        );
      default:
        return KEYWORDS[type?.type ?? ""] ?? ANY;
    }
  }

  private reference(name: string, parameters: readonly Shape[]): Shape {
    const [first = ANY, second = ANY] = parameters;
    if (this.declarations.has(name)) return { kind: "named", resolve: () => this.declared(name) };
    if (/^(?:(?:Readonly)?Array|Iterable|ArrayLike)$/i.test(name)) return { kind: "list", of: first };
    if (/^(?:Record|Object)$/.test(name)) return { kind: "dictionary", of: second };
    if (/^(?:Readonly|Required|Partial|Pick|Omit|NonNullable|Exclude)$/.test(name)) return first;
    if (name === "Function") return { kind: "function", of: ANY };
    if (BUILT_IN.test(name))
      return { kind: "instance", name: name.replace(/^Readonly|Like$/, ""), of: parameters };
    return KEYWORDS[`TS${name}Keyword`] ?? ANY;
  }

  private declared(name: string): Shape {
    const known = this.known.get(name);
    if (known) return known;
    // A type that extends itself finds this.
    this.known.set(name, ANY);
    const shapes = (this.declarations.get(name) ?? []).map((node): Shape => {
      if (node.type === "TSTypeAliasDeclaration") return this.shapeOf(node.typeAnnotation);
      if (node.type === "TSEnumDeclaration")
        return {
          kind: "either",
          options: node.members.map(({ initializer }, index) => ({
            kind: "constant",
            value: literalOf(initializer) ?? scalar(index),
          })),
        };
      if (node.type !== "TSInterfaceDeclaration") return { kind: "instance", name, of: [] };
      const parents = (node.extends ?? []).map(({ expression }) =>
        this.reference(nameOf(expression) ?? "", []),
      );
      return merged([this.recordOf(node.body.body), ...parents]);
    });
    return this.known
      .set(name, shapes.find(({ kind }) => kind === "instance") ?? shapes[0] ?? ANY)
      .get(name) as Shape;
  }

  private recordOf(members: readonly Node[]): Shape {
    const fields = members
      .filter(({ type }) => /^TS(?:Property|Method)Signature$/.test(type))
      .map((each) => this.slotOf(each));
    const other = members.find(({ type }) => /^TS(?:Index|Call)Signature/.test(type));
    if (other === undefined || fields.length > 0) return { kind: "record", fields };
    return {
      kind: other.type === "TSIndexSignature" ? "dictionary" : "function",
      of: this.slotOf(other).shape,
    };
  }
}

function merged(shapes: readonly Shape[]): Shape {
  const parts = shapes.map((each) => resolved(each));
  const fields = parts.flatMap((each) => (each.kind === "record" ? each.fields : []));
  const either = parts.find((each) => each.kind === "either");
  if (either)
    return {
      kind: "either",
      options: either.options.map((option) => ({
        kind: "named",
        resolve: () => merged([option, { kind: "record", fields }]),
      })),
    };
  return fields.length > 0 ? { kind: "record", fields } : (parts[0] ?? ANY);
}
