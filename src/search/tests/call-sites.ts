// The calls that tests make. One may be made as another test makes it, since the project's own usage allows that.
import type { CallExpression, Node } from "@babel/types";
import { groupBy } from "../../core/group-by";
import { ownArgument, type Literal, type Twist } from "../../core/test-variant";
import type { Chance } from "../chance";
import { nameOf } from "../knowledge/nodes";

export interface CallSite {
  readonly kind: "call";
  readonly place: string;
  /** Such as `res` or `request()`. A plain function has none. */
  readonly receiver?: string;
  readonly name: string;
  /** Each argument's value, if it is written out. */
  readonly given: readonly (Literal | undefined)[];
}

/** With the node that must be wrapped to change the call. */
export function callSiteOf({ callee, arguments: all }: CallExpression): [Node, CallSite] | undefined {
  const name = nameOf(callee);
  if (name === undefined || all.some(({ type }) => type === "SpreadElement")) return undefined;
  const place = `${callee.loc?.end.line}:${(callee.loc?.end.column ?? 0) + 1}`;
  const site = { kind: "call", place, name, given: all.map(writtenValueOf) } as const;
  if (callee.type === "Identifier") return [callee, site];
  if (callee.type !== "MemberExpression" || callee.property.type !== "Identifier") return undefined;
  const { object } = callee;
  const isChained = object.type === "CallExpression";
  const owner = nameOf(isChained ? object.callee : object);
  return owner === undefined ? undefined : [object, { ...site, receiver: isChained ? `${owner}()` : owner }];
}

export function writtenValueOf(node: Node): Literal | undefined {
  // JSON has no way to write `1e999`.
  if (node.type === "NumericLiteral" && node.value === Infinity) return undefined;
  return node.type === "StringLiteral" || node.type === "NumericLiteral" || node.type === "BooleanLiteral"
    ? node.value
    : undefined;
}

export class CallUsage {
  /** Each holds one call for each way of making it, so that a rare way is as likely as a common one. */
  private readonly byCallee: Map<string, CallSite[]>;
  private readonly byShape: Map<string, CallSite[]>;

  constructor(
    calls: readonly CallSite[],
    private readonly chance: Chance,
  ) {
    const distinct = (keyOf: (call: CallSite) => string): CallSite[] => [
      ...new Map(calls.map((call) => [keyOf(call), call])).values(),
    ];
    this.byCallee = groupBy(
      distinct((call) => calleeOf(call) + JSON.stringify(call.given)),
      calleeOf,
    );
    this.byShape = groupBy(
      distinct((call) => shapeOf(call) + call.name),
      shapeOf,
    );
  }

  /** Where there are types, only values that are all written out are sure to fit them. */
  twistOf(call: CallSite, isTyped: boolean): Twist | undefined {
    const isChained = call.receiver?.endsWith("()") === true;
    return this.chance.among<Twist>(
      [4, () => this.otherArguments(call, isTyped)],
      [isTyped || call.receiver === undefined ? 0 : 1, () => this.otherMethod(call)],
      [isChained && !isTyped ? 1 : 0, () => ({ kind: "is left out" })],
    );
  }

  private otherArguments(call: CallSite, isTyped: boolean): Twist | undefined {
    const others = this.byCallee.get(calleeOf(call))?.filter((other) => other !== call) ?? [];
    const shape = this.chance.pick([...groupBy(others, shapeOf).values()]);
    const { given } = this.chance.pick(shape ?? []) ?? {};
    if (given === undefined) return undefined;
    // What the other call has not written out is taken from the end of this one.
    const own = isTyped ? [] : call.given.flatMap((value, at) => (value === undefined ? at : []));
    const value = given
      .toReversed()
      .map((each) => each ?? (own.length > 0 ? ownArgument(own.pop() as number) : undefined));
    return value.every((each) => each !== undefined)
      ? { kind: "is given", value: value.reverse() }
      : undefined;
  }

  private otherMethod(call: CallSite): Twist | undefined {
    const other = this.chance.pick(this.byShape.get(shapeOf(call)) ?? []);
    return other && other.name !== call.name ? { kind: "calls", value: other.name } : undefined;
  }
}

function calleeOf({ receiver, name }: CallSite): string {
  return `${receiver}.${name}`;
}

function shapeOf({ receiver, given }: CallSite): string {
  return `${receiver}(${given.map((value) => typeof value).join()})`;
}
