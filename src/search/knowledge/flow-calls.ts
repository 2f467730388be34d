// What the language's own functions and methods ask of their arguments, and where they pass them on.
import { Demand, type Use } from "./demands";

export interface Signature {
  readonly parameters: readonly Demand[];
  readonly hasRest: boolean;
  readonly result: Demand;
}

export interface CallSite {
  readonly items: readonly Demand[];
  readonly result: Demand;
  /** Calls the argument at this place, and gives what it returns. */
  callBack(at: number, items: readonly Demand[]): Demand;
}

const TAKES: readonly (readonly [RegExp, Use])[] = [
  [/^Math\./, "number"],
  [/^(?:(?:Number\.)?parse(?:Int|Float)|JSON\.parse|decodeURI(?:Component)?)$/, "string"],
  [/^Object\.(?:keys|values|entries)$/, "dictionary"],
  [/^(?:Number|isNaN|isFinite)$/, "likely number"],
  [/^(?:String|RegExp|encodeURI(?:Component)?|Date\.parse)$/, "likely string"],
  [/^Date$/, "likely Date"],
  [/^Boolean$/, "condition"],
  [/^(?:Set|Array\.from)$/, "likely list"],
];

/** False if `path`, such as `Math.max`, is not one of the language's. */
export function readGlobalCall(path: string, site: CallSite): boolean {
  const { items, result } = site;
  const [first = new Demand()] = items;
  const use = TAKES.find(([pattern]) => pattern.test(path))?.[1];
  if (use) for (const item of use === "number" ? items : [first]) item.use(use);
  if (/^(?:Math\.|Number$|Date\.now)|parse(?:Int|Float)$/.test(path)) result.gives = "number";
  if (path === "JSON.parse") first.part("parsed").flowTo(result);
  else if (path === "Object.values") first.part("entry").flowTo(result.into("element"));
  else if (path === "Object.entries") first.part("entry").flowTo(result.into("element").into("#1"));
  else if (path === "Object.freeze" || path === "structuredClone") first.flowTo(result);
  else if (path === "Promise.resolve") first.flowTo(result.into("awaited"));
  else if (path === "Promise.all")
    first.use("iterated").part("element").part("awaited").flowTo(result.into("awaited").into("element"));
  else if (path === "Array.from" && items.length > 1) site.callBack(1, [first.part("element")]);
  else if (path === "Array.from" || path === "Set") first.part("element").flowTo(result.into("element"));
  else return use !== undefined || /^(?:Object|JSON|console|Promise)\./.test(path);
  return true;
}

export function readMethodCall(name: string, receiver: Demand, site: CallSite): void {
  const { items, result } = site;
  const [first = new Demand(), second = new Demand()] = items;
  const element = (): Demand => receiver.part("element");
  const index = new Demand();
  if (/^(?:filter|sort|toSorted|reverse|toReversed|splice|concat)$/.test(name))
    element().flowTo(result.into("element"));
  if (/^(?:find(?:Last)?|pop|shift|at)$/.test(name)) element().flowTo(result);
  if (/^(?:push|unshift|add)$/.test(name)) for (const item of items) item.flowTo(receiver.into("element"));
  if (/^(?:slice|substr(?:ing)?|char(?:Code)?At|repeat|toFixed|at)$/.test(name))
    for (const item of items) item.use("likely number");
  if (/^(?:(?:starts|ends)With|split|localeCompare|join)$/.test(name)) first.use("likely string");

  if (name === "slice") receiver.flowTo(result);
  else if (name === "get") receiver.part("entry").flowTo(result);
  else if (name === "set") second.flowTo(receiver.into("entry"));
  else if (name === "map") site.callBack(0, [element(), index]).flowTo(result.into("element"));
  else if (/^(?:sort|toSorted)$/.test(name)) site.callBack(0, [element(), element()]);
  else if (/^reduce/.test(name)) site.callBack(0, [second.flowTo(result), element(), index]).flowTo(result);
  else if (/^(?:forEach|flatMap)$/.test(name)) site.callBack(0, [element(), index]);
  else if (/^(?:filter|some|every|find\w*)$/.test(name))
    site.callBack(0, [element(), index]).use("condition");
}

export function pass(items: readonly Demand[], { parameters, hasRest }: Signature): void {
  for (const [at, item] of items.entries()) {
    const parameter = parameters[hasRest ? Math.min(at, parameters.length - 1) : at];
    if (parameter) item.flowTo(parameter);
  }
}
