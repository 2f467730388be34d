// What untyped code expects of its parameters, judged by what it does with them.
import type { Node } from "@babel/types";
import type { Code } from "../../core/code/syntax";
import { mayBeAbsent, shapeOf, type Classes } from "./demand-shapes";
import { Demand, isUsedAs, partsOf } from "./demands";
import { FlowReader } from "./flow-reader";
import { ANY, type Shape, type Slot } from "./shapes";

export class Flows {
  private readonly reader: FlowReader;
  private readonly classes: Classes;

  constructor(files: readonly Code[]) {
    const reader = new FlowReader(files);
    this.reader = reader;
    this.classes = new Map(
      [...reader.classes.keys()].map((name) => [
        name,
        new Set(reader.lineOf(name).flatMap(({ methods }) => [...methods.keys()])),
      ]),
    );
  }

  /** `parameter` is a node in a function's `params`. For a rest parameter, the shape is that of one item. */
  slotOf(parameter: Node): Pick<Slot, "shape" | "isOptional"> {
    const demand = this.reader.parameters.get(parameter);
    if (!demand) return { shape: ANY };
    return {
      shape: shapeOf([demand], this.classes),
      isOptional: parameter.type === "RestElement" || mayBeAbsent([demand]),
    };
  }

  /** Whether the code checks its type at run time, here or where it is passed on. */
  isTested(parameter: Node): boolean {
    const demand = this.reader.parameters.get(parameter);
    return demand !== undefined && isUsedAs(Demand.reach([demand]), "tested");
  }

  /** What the code expects back from the functions of this name that are not the project's own. */
  resultOf(callee: string): Shape | undefined {
    const results = this.reader.results.get(callee);
    if (!results) return undefined;
    const awaited = partsOf(Demand.reach(results), "awaited");
    return awaited.length > 0
      ? { kind: "instance", name: "Promise", of: [shapeOf(awaited, this.classes)] }
      : shapeOf(results, this.classes);
  }
}
