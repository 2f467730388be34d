// What a script can call, and the arguments to give it.
import type { Member, Offer } from "../../core/clues";
import { addToGroup } from "../../core/group-by";
import { named, partsOf, type Call, type Expression, type Step } from "../../core/script/script";
import { ARGUMENTS } from "../../core/script/replies";
import type { Chance } from "../chance";
import type { Knowledge } from "../knowledge";
import { ANY, type Slot } from "../knowledge/shapes";
import type { Signature } from "../knowledge/signatures";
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

/** What a module offers, and what its cases file adds. */
export interface Offered extends Offer {
  readonly uses?: Offer;
}

const BUILDS =
  /^(?:add|push|put|set|insert|register|append|enqueue|record|deposit|roll|create|with)(?![a-z])/;

export class Callees {
  readonly exports: readonly Callee[];
  /** The names in the cases file's `uses`. */
  readonly otherNames: readonly string[];
  private readonly classes: readonly Callee[];
  private readonly byPath: ReadonlyMap<string, Member>;
  private readonly methods = new Map<string, Map<number | undefined, Member>>();
  private readonly proven = new Map<string, (readonly Expression[])[]>();

  constructor(
    private readonly chance: Chance,
    private readonly knowledge: Knowledge,
    private readonly maker: Maker,
    { members, uses, text: name = "subject" }: Offered,
    /** The methods that the project's own calls use. */
    private readonly usualMethods: ReadonlySet<string | undefined> = new Set(),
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
    const others = (uses?.members ?? []).map((member) => ({ member, path: member.path }));
    this.otherNames = [...new Set(others.map(({ path }) => path[0] ?? ""))];
    this.classes = [...this.exports, ...others].filter(({ member }) => member.kind === "class");
    this.byPath = new Map([...others, ...this.exports].map(({ path, member }) => [path.join(), member]));
    this.meet(this.classes.map(({ member }) => ({ members: member.methods ?? [] })));
  }

  knows(name: string): boolean {
    return this.byPath.has(name);
  }

  classNamed(name: string): Callee | undefined {
    return this.classes.find(({ member, path }) => member.name === name || path.at(-1) === name);
  }

  /** Whether a method puts something into its object. */
  isBuilder({ path, arity }: Member): boolean {
    return arity !== 0 && BUILDS.test(path.join());
  }

  /** An object that a script makes from another module is only an argument, so it is filled and no more. */
  offeredBy(source: Expression, offer: Offer): Offer {
    if (source.kind !== "call" || !this.otherNames.includes(source.path[0] ?? "")) return offer;
    const isUsual = (member: Member): boolean =>
      this.isBuilder(member) || this.usualMethods.has(member.path.join());
    return { ...offer, members: offer.members.filter(isUsual) };
  }

  /** What any function that a call may mean takes. */
  signaturesFor({ path }: Call): Signature[] {
    const own = this.byPath.get(path.join());
    const signaturesOf = (member: Member): Signature[] =>
      member.kind === "value" ? [] : this.knowledge.signatures.of(member);
    if (own) return signaturesOf(own);
    const methods = path.length > 1 ? this.methods.get(path.slice(1).join()) : undefined;
    return methods ? [...methods.values()].flatMap(signaturesOf) : [];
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
      this.methods.set(
        member.path.join(),
        (this.methods.get(member.path.join()) ?? new Map<number | undefined, Member>()).set(
          member.probe,
          member,
        ),
      );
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
      const maker =
        (name && this.classNamed(name)) ||
        chance.pick(
          this.exports.filter(({ member }) =>
            name === undefined ? member.kind === "class" || chance.is(0.1) : member.name === name,
          ),
        );
      if (maker?.member.kind === "value") return named(...maker.path);
      return maker && depth < 3 ? this.callOf(maker, neighbours, variables, depth + 2) : undefined;
    };
    return { isChecked, neighbours, instanceOf, knows: (name) => this.knows(name) };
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
