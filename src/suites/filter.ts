// What one word on the command line can select.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../core/errors";
import { isInside, relativeName } from "../core/paths";
import { baseFor, fileSafe, parseStoredFile } from "../store/names";
import type { Candidate, Project } from "./found-files";
import { stemOf } from "./project";
import { isListable } from "./texttest/layout";

export interface Filter {
  readonly text: string;
  readonly matches: (candidate: Candidate & { readonly received?: string }) => boolean;
  /** The path that it is about, if it is about one. */
  readonly target?: string;
}

export function filterOf(project: Project, typed: string): Filter {
  // Reports spell out the characters that cannot be seen, or that a shell on Windows would take for its own.
  const text = typed.replace(/<U\+([\dA-F]{4})>/g, (spelling, code: string) => {
    const character = String.fromCharCode(parseInt(code, 16));
    return /[\p{C}\p{Z}"$%`!]/u.test(character) ? character : spelling;
  });
  return pathFilter(project, text) ?? idFilter(project, text);
}

/** A folder, a cases, test or config file, or an approved or received file. */
function pathFilter({ root, stems, suiteFiles }: Project, text: string): Filter | undefined {
  if (text === "") throw new UserError("A filter cannot be empty.");
  const target = path.resolve(root, text);
  const stats = fs.existsSync(target) ? fs.statSync(target) : undefined;
  if (
    stats?.isFile() &&
    !stems.has(stemOf(target)) &&
    isListable(path.dirname(target)) &&
    !target.includes(".approved.")
  ) {
    return resultFilter(text, target);
  }
  const stored = parseStoredFile(target);
  if (stored !== undefined) return wholeIdFilter(text, stored.base);
  if (stems.get(stemOf(target))?.includes(target))
    return { text, target, matches: ({ stem }) => stem === stemOf(target) };
  if (suiteFiles.some((file) => file.path === target)) return folderFilter(text, path.dirname(target));
  // A bare word is part of an id even if a folder has that name, unless that folder is a test.
  const isFolder = stats?.isDirectory() && (/[\\/]|^\.\.?$/.test(text) || isListable(target));
  return isFolder ? folderFilter(text, target) : undefined;
}

function folderFilter(text: string, target: string): Filter {
  return { text, target, matches: ({ base }) => isInside(base, target) };
}

/** A file in a TextTest test's folder selects the test, and of its results only that one. */
function resultFilter(text: string, target: string): Filter {
  const matches: Filter["matches"] = ({ base, received }) =>
    received === undefined
      ? path.dirname(base) === path.dirname(target)
      : [received, received.replace(/\.received(?=\.[^.]+$)/, "")].includes(target);
  return { text, target, matches };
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
  };
}

/** The whole id of `price.light` must not also approve `price.lighter`. */
function wholeIdFilter(text: string, base: string): Filter {
  return { text, target: base, matches: (candidate) => candidate.base === base };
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
