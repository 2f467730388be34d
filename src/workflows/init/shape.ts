import type { Parameter } from "./parameters";

/** What a value is, as far as its source tells. */
export interface Shape {
  readonly kind: "function" | "class" | "data" | "type" | "unknown";
  readonly parameters: readonly Parameter[];
  /** An object's fields, or a class's static ones. */
  readonly members: Members;
  /** The public members of a class's instances. */
  readonly methods: Members;
}

export type Members = ReadonlyMap<string, Shape>;

export function shape(kind: Shape["kind"], parts: Partial<Shape> = {}): Shape {
  return { kind, parameters: [], members: new Map(), methods: new Map(), ...parts };
}

export function memberOf(owner: Shape, name: string): Shape {
  return owner.members.get(name) ?? shape("unknown");
}

export function withMembers(owner: Shape, added: Members): Shape {
  const members = new Map([...owner.members, ...added]);
  const prototype = members.get("prototype");
  if (prototype === undefined) return { ...owner, members };
  // A function with a prototype of its own is a class from before there were classes.
  members.delete("prototype");
  const methods = new Map([...owner.methods, ...prototype.members]);
  methods.delete("constructor");
  return { ...owner, kind: "class", members, methods };
}
