import { UserError } from "../core/errors";
import { isInside } from "../core/paths";
import { filterOf, type Filter } from "./filter";
import type { Candidate, Project, SuiteFile } from "./found-files";

export interface Shard {
  /** Counted from 1. */
  readonly index: number;
  readonly count: number;
}

/** The cases that the command line asks for. With no filters, that is all of them. */
export interface Selection {
  readonly filters: readonly Filter[];
  readonly shard?: Shard;
}

export function selectionOf(project: Project, words: readonly string[], shard?: Shard): Selection {
  return { filters: words.map((word) => filterOf(project, word)), shard };
}

export function isSelected(candidate: Candidate, { filters, shard }: Selection): boolean {
  const isMatched = filters.length === 0 || filters.some((filter) => filter.matches(candidate));
  return isMatched && isInShard(candidate.id, shard);
}

/** False when the file need not even be opened. */
export function maySelectIn({ prefix }: SuiteFile, { filters }: Selection): boolean {
  const isRelated = ({ target }: Filter): boolean =>
    target === undefined || target.startsWith(prefix) || isInside(prefix, target);
  return filters.length === 0 || filters.some(isRelated);
}

export function firstUnmatched({ filters }: Selection, candidates: readonly Candidate[]): Filter | undefined {
  return filters.find((filter) => !candidates.some(filter.matches));
}

export function requireAllMatched(selection: Selection, candidates: readonly Candidate[]): void {
  const unmatched = firstUnmatched(selection, candidates);
  if (unmatched === undefined) return;
  throw new UserError(`No case matches "${unmatched.text}". A filter is a path, or part of a case's id.`);
}

/** By a hash of its id, so that a case stays in its shard on every machine, whatever other cases come and go. */
export function isInShard(id: string, shard: Shard | undefined): boolean {
  if (shard === undefined) return true;
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return (
    createHash("sha256").update(id.normalize("NFC")).digest().readUInt32BE() % shard.count === shard.index - 1
  );
}
