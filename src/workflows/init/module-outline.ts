import type { Parameter } from "./parameters";

/** What a value is, as far as its source tells. */
export interface Outline {
  readonly kind: "function" | "class" | "data" | "type" | "unknown";
  readonly parameters: readonly Parameter[];
  /** An object's fields, or a class's static ones. */
  readonly members: Members;
  /** The public members of a class's instances. */
  readonly methods: Members;
}

export type Members = ReadonlyMap<string, Outline>;

export function outline(kind: Outline["kind"], parts: Partial<Outline> = {}): Outline {
  return { kind, parameters: [], members: new Map(), methods: new Map(), ...parts };
}

export function memberOf(owner: Outline, name: string): Outline {
  return owner.members.get(name) ?? outline("unknown");
}

export function withMembers(owner: Outline, added: Members): Outline {
  const members = new Map([...owner.members, ...added]);
  const prototype = members.get("prototype");
  if (prototype === undefined) return { ...owner, members };
  // A function with a prototype of its own is a class from before there were classes.
  members.delete("prototype");
  const methods = new Map([...owner.methods, ...prototype.members]);
  methods.delete("constructor");
  return { ...owner, kind: "class", members, methods };
}
