import fs from "node:fs";
import path from "node:path";
import { UserError } from "../core/errors";
import { baseFor, fileSafe, parseStoredFile, relativeName } from "../store/names";
import { stemOf, type CasesFile, type Project } from "./project";

/** A case, or a file of one, as a filter sees it. */
export interface Candidate {
  readonly id: string;
  /** The path of its files without their endings. */
  readonly base: string;
  /** The stem of its cases or test file. */
  readonly stem?: string;
}

interface Filter {
  readonly text: string;
  readonly matches: (candidate: Candidate) => boolean;
  readonly mayMatchIn: (file: CasesFile) => boolean;
}

/** The cases that the command line asks for. With no filters, that is all of them. */
export class Filters {
  private readonly filters: readonly Filter[];
  private readonly unmatched: Set<Filter>;

  constructor(project: Project, texts: readonly string[]) {
    this.filters = texts.map((text) => pathFilter(project, text) ?? idFilter(project, text));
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

  accept(candidate: Candidate): boolean {
    const matching = this.filters.filter((filter) => filter.matches(candidate));
    for (const filter of matching) this.unmatched.delete(filter);
    return this.isEmpty || matching.length > 0;
  }

  requireAllMatched(): void {
    for (const { text } of this.unmatched) {
      throw new UserError(`No case matches "${text}". A filter is a path, or part of a case's id.`);
    }
  }
}

/** A folder, a cases or test file, or an approved or received file. */
function pathFilter({ root, stems }: Project, text: string): Filter | undefined {
  if (text === "") throw new UserError("A filter cannot be empty.");
  const target = path.resolve(root, text);
  const stored = parseStoredFile(target);
  if (stored !== undefined) return wholeIdFilter(text, stored.base);
  if (stems.get(stemOf(target))?.includes(target)) {
    const isItsStem = ({ stem }: { stem?: string }): boolean => stem === stemOf(target);
    return { text, matches: isItsStem, mayMatchIn: isItsStem };
  }
  // A bare word is part of an id even if a folder has that name.
  if (!/[\\/]|^\.\.?$/.test(text) || !fs.existsSync(target) || !fs.statSync(target).isDirectory())
    return undefined;
  const isInside = (file: string): boolean => (file + path.sep).startsWith(path.join(target, path.sep));
  return { text, matches: ({ base }) => isInside(base), mayMatchIn: ({ stem }) => isInside(stem) };
}

function idFilter(project: Project, text: string): Filter {
  const part = text.replace(/^\.[\\/]/, "");
  const whole = storedBaseNamed(project, part);
  if (whole !== undefined) return wholeIdFilter(text, whole);
  const spellings = [part, part.replaceAll(path.sep, "/"), fileSafe(part)];
  const isIn = (id: string): boolean => spellings.some((spelling) => id.includes(spelling));
  return {
    text,
    matches: ({ id, base }) => isIn(id) || isIn(relativeName(project.root, base)),
    mayMatchIn: () => true,
  };
}

/** The whole id of `price.light` must not also approve `price.lighter`. */
function wholeIdFilter(text: string, base: string): Filter {
  return {
    text,
    matches: (candidate) => candidate.base === base,
    mayMatchIn: ({ stem }) => base.startsWith(`${stem}.`),
  };
}

/** The stored case whose whole id this is, as written or as its file name spells it. */
function storedBaseNamed({ root, stems, stored }: Project, id: string): string | undefined {
  const asWritten = [...stems.keys()].flatMap((stem) => {
    const start = `${relativeName(root, stem)}.`;
    return id.startsWith(start) ? [baseFor(stem, id.slice(start.length))] : [];
  });
  const bases = new Set([...stored.values()].flat().map((file) => file.base));
  return [...asWritten, path.resolve(root, id)].find((base) => bases.has(base));
}
