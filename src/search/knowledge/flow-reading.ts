import type { Node } from "@babel/types";
import type { Demand } from "./demands";
import type { Signature } from "./flow-calls";
import type { Constants } from "./flow-constants";
import type { Scope } from "./flow-scopes";

export type Maybe = Node | null | undefined;

export interface Class {
  readonly self: Demand;
  readonly methods: Map<string, Node>;
  parent?: string;
}

/** What the readers of operators, fields and calls need of the one that walks the code. */
export interface Reading {
  readonly scope: Scope;
  readonly constants: Constants;
  readonly parameters: ReadonlyMap<Node, Demand>;
  readonly signatures: ReadonlyMap<Node, Signature>;
  readonly functions: ReadonlyMap<string, Node[]>;
  /** What functions outside the project give back, by their names. */
  readonly results: Map<string, Demand[]>;
  /** A call can be followed only when every file has been read. */
  readonly links: (() => void)[];
  /** `name` is what a function or a class is called where it is written. */
  read(node: Maybe, name?: string): Demand;
  /** A class, then those that it extends. */
  lineOf(name: string | undefined): Class[];
}
