import { UserError } from "../core/errors";
import { isInside } from "../core/paths";
import { filterOf, type Candidate, type Filter } from "./filter";
import type { CasesFile, Project } from "./project";
import { isInShard, type Shard } from "./shard";

/** The cases that the command line asks for. With no filters, that is all of them. */
export class Filters {
  private readonly filters: readonly Filter[];
  private readonly unmatched: Set<Filter>;

  constructor(
    project: Project,
    texts: readonly string[],
    private readonly shard?: Shard,
  ) {
    this.filters = texts.map((text) => filterOf(project, text));
    this.unmatched = new Set(this.filters);
  }

  get isEmpty(): boolean {
    return this.filters.length === 0;
  }

  get areAllMatched(): boolean {
    return this.unmatched.size === 0;
  }

  /** False when the file need not even be loaded. */
  mayMatchIn(file: CasesFile): boolean {
    return this.isEmpty || this.filters.some((filter) => filter.mayMatchIn(file));
  }

  /** False when a TextTest suite in this folder need not even be read. */
  mayMatchUnder(folder: string): boolean {
    const isRelated = ({ target }: Filter): boolean =>
      target === undefined || isInside(target, folder) || isInside(folder, target);
    return this.isEmpty || this.filters.some(isRelated);
  }

  accept(candidate: Candidate): boolean {
    const matching = this.filters.filter((filter) => filter.matches(candidate));
    for (const filter of matching) this.unmatched.delete(filter);
    return this.isEmpty || matching.length > 0;
  }

  /** Accepted, and this machine's to run. */
  select(candidate: Candidate): boolean {
    return this.accept(candidate) && (this.shard === undefined || isInShard(candidate.id, this.shard));
  }

  requireAllMatched(): void {
    for (const { text } of this.unmatched) {
      throw new UserError(`No case matches "${text}". A filter is a path, or part of a case's id.`);
    }
  }
}
