// The exports and methods that scripts are meant to call.
import type { Member } from "../../core/clues";
import { UserError } from "../../core/errors";
import type { Callee, Offered } from "./callees";
import type { Target } from "./input-kind";

export function targetsAmong(exports: readonly Callee[], only?: readonly string[]): Target[] {
  const all = exports.flatMap(({ path, member }) => {
    const name = path.join(".");
    const methods = (member.methods ?? []).map(({ path: [key] }) => ({
      name: `${name}.${key}`,
      mark: `(${member.name}).${key}`,
    }));
    return member.kind === "value" || member.kind === "setter" ? [] : [{ name, mark: name }, ...methods];
  });
  const isNamed = ({ name }: Target, wanted: string): boolean => `.${name}.`.includes(`.${wanted}.`);
  const unknown = only?.find((wanted) => !all.some((target) => isNamed(target, wanted)));
  if (unknown !== undefined)
    throw new UserError(`--only ${unknown}: it has no export or method of that name`);
  return all.filter((target) => only?.some((wanted) => isNamed(target, wanted)) ?? true);
}

/** Leaves out the exports that have nothing to do with some names. A class stays, since an argument may need it. */
export function narrowedTo(only: readonly string[] | undefined, offered: Offered): Offered {
  const words = only?.flatMap((name) => name.split("."));
  const isWanted = ({ path, kind }: Member): boolean =>
    kind === "class" ||
    (path.length === 0 ? [offered.text] : path).some((key) => words?.includes(key ?? "")) ||
    path.join() === "default";
  return words ? { ...offered, members: offered.members.filter(isWanted) } : offered;
}
