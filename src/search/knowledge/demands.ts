// What code asks of a value. A value must also meet the demands of every place that it flows to.
import type { Expression } from "../../core/script/script";

export type Kind = "number" | "string" | "boolean" | "list" | "dictionary" | "function" | "Date";

export type Use =
  | Kind
  /** Evidence that values of other kinds would also satisfy. */
  | `likely ${Kind}`
  | "iterated"
  | "indexed"
  | "looked up"
  /** Its type is checked at run time. */
  | "tested"
  /** It is converted before some of its uses, so those may not apply to it. */
  | "replaced"
  | "condition"
  | "optional"
  /** Its fields have defaults. */
  | "partial"
  /** A method with a built-in name is called as no built-in one would be: `db.find({ id })`. */
  | "foreign"
  /** A field that is only written need not be given. */
  | "read";

/** A field is `.name`, and a place in a tuple is `#0`. */
export type Part = `.${string}` | `#${number}` | "element" | "entry" | "result" | "awaited" | "parsed";

// These keep the work near-linear in a tangled file.
const MAX_REACH = 500;
const MAX_NESTING = 40;

export class Demand {
  readonly targets: Demand[] = [];
  uses?: Set<Use>;
  parts?: Map<Part, Demand>;
  methods?: Set<string>;
  samples?: Expression[];
  keyName?: string;
  /** The variables that hold it, or something that it may be equal to. */
  nouns?: string[];
  /** What an expression is known to give, which says something about the other side of an operator. */
  gives?: "number" | "string";
  private views?: Map<Part, Demand>;
  private viewed?: readonly [whole: Demand, part: Part];

  use(...uses: Use[]): this {
    for (const each of uses) (this.uses ??= new Set()).add(each);
    return this;
  }

  sample(value: Expression): void {
    (this.samples ??= []).push(value);
  }

  nameAs(noun: string | undefined): void {
    if (noun) (this.nouns ??= []).push(noun);
  }

  flowTo(target: Demand): this {
    this.targets.push(target);
    return this;
  }

  /** Where a part goes when it is taken out of this value. */
  part(name: Part): Demand {
    const part = this.parts?.get(name) ?? new Demand();
    (this.parts ??= new Map()).set(name, part);
    return part;
  }

  /** Where a part goes when it is put into this value: to all who take it out, here or further on. */
  into(name: Part): Demand {
    const view = this.views?.get(name) ?? new Demand();
    view.viewed = [this, name];
    (this.views ??= new Map()).set(name, view);
    return view;
  }

  /** These demands and all that they flow to. Call it only when all the code has been read. */
  static reach(roots: readonly Demand[], nesting = 0): Demand[] {
    const found = new Set(roots);
    for (const demand of found) {
      if (found.size > MAX_REACH) return [...found, new Demand().use("replaced")];
      if (demand.viewed && nesting < MAX_NESTING) {
        const [whole, part] = demand.viewed;
        // Cleared first, so that a cycle ends here.
        demand.viewed = undefined;
        demand.targets.push(...partsOf(Demand.reach([whole], nesting + 1), part));
      }
      for (const target of demand.targets) found.add(target);
    }
    return [...found];
  }
}

export function partsOf(demands: readonly Demand[], name: Part): Demand[] {
  return demands.flatMap(({ parts }) => parts?.get(name) ?? []);
}

export function isUsedAs(demands: readonly Demand[], ...wanted: Use[]): boolean {
  return demands.some(({ uses }) => wanted.some((use) => uses?.has(use)));
}
