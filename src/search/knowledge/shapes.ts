// What a value may be.
import type { Expression } from "../../core/script/script";

export type Shape =
  /** `samples` are the values that the code compares it with, or falls back on. */
  | {
      readonly kind: "any" | "number" | "string" | "boolean" | "bigint";
      readonly samples?: readonly Expression[];
    }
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

export function resolved(shape: Shape, depth = 0): Shape {
  return shape.kind !== "named" ? shape : depth > 10 ? ANY : resolved(shape.resolve(), depth + 1);
}
