import type { Outcome } from "../../core/outcome";

/** A version of the code. */
export interface Tree {
  readonly root: string;
  /** A folder whose installed packages serve where the tree has none. */
  readonly lender?: string;
  /** For a copy of the project: where it lies, and the folder that it is a copy of. */
  readonly copy?: { readonly at: string; readonly of: string };
}

/** A copy prints its own path where the original would print another, and that is no change in behaviour. */
export function asIfInPlace({ copy }: Tree, outcome: Outcome): Outcome {
  if (copy === undefined || outcome.kind === "bytes") return outcome;
  const moved = (text: string): string =>
    [(path: string) => path, escapedAsJson, asInUrl].reduce(
      (result, spell) => result.replaceAll(spell(copy.at), () => spell(copy.of)),
      text,
    );
  return outcome.kind === "text"
    ? { ...outcome, text: moved(outcome.text) }
    : { ...outcome, reason: moved(outcome.reason) };
}

function escapedAsJson(path: string): string {
  return JSON.stringify(path).slice(1, -1);
}

function asInUrl(path: string): string {
  return encodeURI(path.replaceAll("\\", "/"));
}
