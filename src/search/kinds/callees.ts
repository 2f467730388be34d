// What a script can call, and the arguments to give it.
import type { Member, Offer } from "../../core/clues";
import { addToGroup } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { readScript } from "../../core/script/read-script";
import { named, partsOf, type Call, type Expression, type Step } from "../../core/script/script";
import { ARGUMENTS } from "../../core/script/replies";
import type { Chance } from "../chance";
import type { Knowledge } from "../knowledge";
import { ANY, type Slot } from "../knowledge/shapes";
import type { Signature } from "../knowledge/signatures";
import { mayFill } from "../values/conforms";
import type { Maker, ValueContext } from "../values/maker";
import { isUsableName } from "../../core/script/names";

/** A member, as a script spells the way to it. */
export interface Callee {
  readonly path: readonly string[];
  readonly member: Member;
}

export interface Variable {
  readonly name: string;
  readonly offer?: Offer;
}

export class Callees {
  readonly exports: readonly Callee[];
  private readonly methods = new Map<string, Member>();
  private readonly proven = new Map<string, (readonly Expression[])[]>();

  constructor(
    private readonly chance: Chance,
    private readonly knowledge: Knowledge,
    private readonly maker: Maker,
    { members }: Offer,
    name: string,
  ) {
    const hasDefault =
      members.every(({ path }) => path.length > 0) && members.some(({ path }) => path[0] === "default");
    const seen = new Set<string>();
    // One function may be exported in several ways.
    const isRepeat = ({ probe, name: own, path }: Member): boolean =>
      ((path.length > 1 || path[0] === name) && probe !== undefined && seen.has(`${probe} ${own}`)) ||
      !seen.add(`${probe} ${own}`);
    // An object with none of the project's code in it is somebody else's module.
    const withCode = new Set(members.flatMap(({ path, probe }) => (probe === undefined ? [] : path[0])));
    const isBorrowed = ({ path }: Member): boolean => path.length > 1 && !withCode.has(path[0]);
    // A browser script's functions are there to be called. A program's are its own.
    const isLocal = ({ kind, path: [first = "", ...rest] }: Member): boolean =>
      (knowledge.surroundings.includes(ARGUMENTS) || (kind === "value" && rest.length === 0)) &&
      knowledge.isLocal(first);
    this.exports = members
      .toSorted((a, b) => a.path.length - b.path.length)
      .filter(
        (member) =>
          member.path[0] !== "__esModule" && !isBorrowed(member) && !isLocal(member) && !isRepeat(member),
      )
      .map((member) => {
        const [first, ...rest] = member.path;
        if (first === undefined || (first === "default" && hasDefault))
          return { member, path: [name, ...rest] };
        return {
          member,
          path:
            isUsableName(first) && first !== name
              ? member.path
              : [hasDefault ? "subject" : name, ...member.path],
        };
      });
  }

  examplesFor({ path, member }: Callee): readonly (readonly Expression[])[] {
    return [...new Set([path.at(-1), member.name])].flatMap(
      (name) => this.knowledge.examples.get(name ?? "") ?? [],
    );
  }

  signatureOf(member: Member): Signature {
    return this.chance.pick(this.knowledge.signatures.of(member)) as Signature;
  }

  remember(path: readonly string[], items: readonly Expression[]): void {
    addToGroup(this.proven, path.at(-1) ?? "", items);
  }

  /** Takes note of what some results offered. */
  meet(offers: readonly (Offer | undefined)[]): void {
    for (const member of offers.flatMap((offer) => offer?.members ?? []))
      this.methods.set(member.path.join(), member);
  }

  /** Whether a script makes a call that no declaration of its function allows. */
  breaksTypes(input: JsonInput): boolean {
    return partsOf(readScript(JSON.parse(input))).some((part) => {
      if (part.kind !== "call") return false;
      const exported = this.exports.find(({ path }) => path.join() === part.path.join());
      const member =
        exported?.member ?? (part.path.length > 1 ? this.methods.get(part.path.slice(1).join()) : undefined);
      const typed = (member ? this.knowledge.signatures.of(member) : []).filter(({ slots }) =>
        slots.some(({ shape }) => shape !== ANY),
      );
      const allows = ({ slots }: Signature): boolean =>
        part.items.every((item, index) =>
          mayFill(item, slotAmong(slots, index).shape, slotAmong(slots, index).isOptional),
        ) &&
        (part.items.length > 0 ||
          slots.slice(0, 1).every(({ shape, isOptional }) => mayFill(undefined, shape, isOptional)));
      return typed.length > 0 && !typed.some(allows);
    });
  }

  stepFor(callee: Callee, neighbours: readonly Expression[], variables: readonly Variable[]): Step {
    const { path, member } = callee;
    if (member.kind === "value") return { value: named(...path) };
    if (member.kind !== "setter") return { value: this.callOf(callee, neighbours, variables, 0) };
    return {
      target: path,
      value: this.maker.make(
        { name: path.at(-1) ?? "", shape: ANY },
        this.contextFor(false, neighbours, variables),
      ),
    };
  }

  contextFor(
    isChecked: boolean,
    neighbours: readonly Expression[],
    variables: readonly Variable[],
  ): ValueContext {
    const { chance } = this;
    const instanceOf = (name: string | undefined, depth: number): Expression | undefined => {
      const variable = chance.pick(
        variables.filter(({ offer }) => name === undefined || offer?.className === name),
      );
      // A method may take a part of its own object, as a list takes one of its nodes.
      const parts =
        name === undefined ? variable?.offer?.members.filter(({ holdsObject }) => holdsObject) : [];
      const part = parts?.length && chance.is(0.4) ? chance.pick(parts) : undefined;
      if (variable && chance.is(0.7)) return named(variable.name, ...(part?.path ?? []));
      const maker = chance.pick(
        this.exports.filter(({ member }) =>
          name === undefined ? member.kind === "class" || chance.is(0.1) : member.name === name,
        ),
      );
      if (maker?.member.kind === "value") return named(...maker.path);
      return maker && depth < 3 ? this.callOf(maker, neighbours, variables, depth + 2) : undefined;
    };
    return { isChecked, neighbours, instanceOf };
  }

  private callOf(
    callee: Callee,
    neighbours: readonly Expression[],
    variables: readonly Variable[],
    depth: number,
  ): Call {
    const { chance } = this;
    const { slots, isChecked } = this.signatureOf(callee.member);
    const made = (): Expression[] => {
      const required = slots.filter(({ isOptional }) => !isOptional).length;
      const most = slots.length + (slots.at(-1)?.isRest ? chance.below(3) : 0);
      const least = isChecked || chance.is(0.6) ? required : Math.min(required, 1);
      const around = [...neighbours];
      return Array.from({ length: least + chance.below(most - least + 1) }, (_, index) => {
        const value = this.maker.make(
          slotAmong(slots, index),
          this.contextFor(isChecked, around, variables),
          depth,
        );
        around.push(...partsOf([{ value }]).filter(({ kind }) => kind === "scalar"));
        return value;
      });
    };
    const items = chance.among<readonly Expression[]>(
      [5, made],
      [isChecked ? 0 : 1, () => chance.pick(this.examplesFor(callee))],
      [2, () => chance.pick(this.proven.get(callee.path.at(-1) ?? "") ?? [])],
    );
    return {
      kind: "call",
      path: callee.path,
      isNew: callee.member.kind === "class" && (isChecked || chance.is(0.95)),
      items: items ?? [],
    };
  }
}

export function slotAmong(slots: readonly Slot[], index: number): Slot {
  return slots[index] ?? (slots.at(-1)?.isRest ? (slots.at(-1) as Slot) : { name: "", shape: ANY });
}
