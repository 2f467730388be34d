// What two versions of a module both offer to a caller. Only that can be compared call by call.
import { both, type Both } from "../core/both";
import type { Member, Offer } from "../core/clues";
import { resolved, type Shape } from "./knowledge/shapes";
import type { Signatures } from "./knowledge/signatures";

export interface ExportChange {
  readonly name: string;
  readonly change: "added" | "removed" | "parameters";
}

export class Surface {
  private readonly found = new Map<string, ExportChange>();

  constructor(private readonly signatures: Signatures) {}

  get changes(): ExportChange[] {
    return [...this.found.values()];
  }

  sharedExports(offers: Both<Offer>): Offer {
    return this.shared(offers, (key) => key || (offers.after.text ?? "default"));
  }

  /** The fields of a result are compared as part of its text, so only its methods are listed. */
  sharedMembers(offers: Both<Offer>): Offer {
    const { className = "Object" } = offers.after;
    return this.shared(offers, (key, { kind }) =>
      kind === "value" || key === "" || key.includes(".") ? undefined : `${className}#${key}`,
    );
  }

  private shared(offers: Both<Offer>, nameOf: (key: string, member: Member) => string | undefined): Offer {
    const members = both((side) => byKey(offers[side]));
    const unlike: string[] = [];
    for (const [key, member] of [...members.before, ...members.after]) {
      const change = this.changeTo(both((side) => members[side].get(key)));
      // A default export that only gathers the others comes and goes with the module's format.
      if (change === undefined || (key === "" && member.kind === "value")) continue;
      const name = unlike.some((outer) => key.startsWith(`${outer}.`)) ? undefined : nameOf(key, member);
      if (name !== undefined) this.found.set(name, { name, change });
      unlike.push(key);
    }
    const isComparable = (member: Member): boolean => {
      const key = keyOf(member);
      const holdsUnlike = unlike.some((inner) => key === "" || inner.startsWith(`${key}.`));
      return members.before.has(key) && !unlike.includes(key) && !(member.kind === "value" && holdsUnlike);
    };
    return { ...offers.after, members: offers.after.members.filter(isComparable) };
  }

  private changeTo({ before, after }: Partial<Both<Member>>): ExportChange["change"] | undefined {
    if (!before || !after) return before ? "removed" : "added";
    const [old, now] = [before, after].map((member) =>
      member.probe === undefined ? undefined : this.signatures.of(member)[0],
    );
    if (!old?.needed || !now?.needed) return undefined;
    if (old.slots.length !== now.slots.length && old.needed.length !== now.needed.length) return "parameters";
    const hasOtherType = old.needed.some(({ shape }, index) => {
      const outlines = [shape, now.needed?.[index]?.shape ?? shape].map((each) => outlineOf(each));
      return outlines[0] !== outlines[1] && !outlines.some((outline) => outline.includes("any"));
    });
    return old.isChecked && now.isChecked && hasOtherType ? "parameters" : undefined;
  }
}

function byKey({ members }: Offer): Map<string, Member> {
  const own = members.filter(({ kind, path }) => kind !== "setter" && !path.includes("__esModule"));
  return new Map(
    own
      .toReversed()
      .map((member) => [keyOf(member), member] as const)
      .reverse(),
  );
}

/** A default export stands for the module, whichever its format. */
function keyOf({ path }: Member): string {
  return (path[0] === "default" ? path.slice(1) : path).join(".");
}

/** Enough of a type to tell whether yesterday's arguments are still of the right sort. */
function outlineOf(shape: Shape, depth = 0): string {
  const known = resolved(shape);
  if (known.kind === "constant")
    return known.value.kind === "scalar" ? typeof known.value.value : known.value.kind;
  if (depth > 1) return known.kind === "any" ? "" : known.kind;
  if (known.kind === "either")
    return [...new Set(known.options.map((each) => outlineOf(each, depth)))].sort().join("|");
  if (known.kind === "list") return `list of ${outlineOf(known.of, depth + 1)}`;
  if (known.kind !== "record") return known.kind;
  return `{${known.fields
    .flatMap(({ name, isOptional }) => (isOptional ? [] : name))
    .sort()
    .join()}}`;
}
