// The project's own code and documents, read once for each tree.
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { isInside, relativeName } from "../../core/paths";
import { isInstalled, readSource } from "../../run/loader/files";
import { Sources } from "../../run/loader/sources";
import { KnownSecrets } from "../../run/secrets/known-secrets";
import { PrivateFiles } from "../../run/secrets/private-files";
import type { Tree } from "../../run/versions/tree";
import { isCasesFile } from "../../suites/project";

export interface ProjectTexts {
  readonly texts: readonly { readonly file: string; readonly text: string }[];
  readonly declarations: readonly string[];
  /** The files that show what an ignored one should hold, such as `.env.example`. */
  readonly examples: readonly string[];
  readonly isIgnored: (file: string) => boolean;
  readonly sources: Sources;
  /** A file's text, unless git ignores it or it is private, too large or no part of the project. */
  readonly sharedTextOf: (file: string) => string | undefined;
}

const MAX_FILES = 400;
const MAX_BYTES = 500_000;
const IGNORED = ["**/node_modules/**", "**/*.min.js", "**/coverage/**"];
const TEST_PATH = /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__)[/.]|[._-](?:test|spec)\.|(?:Test|Spec)\./;

const textsByTree = new WeakMap<Tree, ProjectTexts>();

/** A comparison may drive many modules of one tree. */
export function textsOf(tree: Tree): ProjectTexts {
  const texts = textsByTree.get(tree) ?? readTexts(tree);
  textsByTree.set(tree, texts);
  return texts;
}

export function isAmongTests(tree: Tree, file: string): boolean {
  return TEST_PATH.test(relativeName(tree.root, file));
}

export function declaresTests(text: string): boolean {
  return /(?<![\w.$])(?:describe|it|test|suite|tape|(?:t|tap)\.test)(?:\.\w+)*\(\s*["'`[]/.test(text);
}

/** Tests show real calls best, and READMEs next. */
export function rankOf(tree: Tree, file: string): number {
  return isAmongTests(tree, file) ? 0 : /^readme/i.test(path.basename(file)) ? 1 : 2;
}

function readTexts(tree: Tree): ProjectTexts {
  const options = { ignore: IGNORED, deep: 6, caseSensitiveMatch: false, followSymbolicLinks: false };
  const nearby = (pattern: string): string[] =>
    globSync(pattern, { ...options, cwd: tree.root })
      .sort()
      .map((file) => path.resolve(tree.root, file))
      .filter((file) => !isCasesFile(file))
      .sort((a, b) => rankOf(tree, a) - rankOf(tree, b))
      .slice(0, MAX_FILES)
      .filter((file) => fs.statSync(file).size <= MAX_BYTES);
  const secrets = new KnownSecrets(tree, {});
  const privateFiles = new PrivateFiles(tree);
  const shared = new Map<string, string | undefined>();
  const readShared = (file: string): string | undefined => {
    try {
      // A link may lead to a private file.
      const real = path.join(tree.root, path.relative(fs.realpathSync(tree.root), fs.realpathSync(file)));
      if (!isInside(real, tree.root) || isInstalled(real) || fs.statSync(real).size > MAX_BYTES)
        return undefined;
      // `has` lets ignored code pass, which is safe to run but not to copy into a cases file.
      return privateFiles.has(real) || privateFiles.isIgnored(real) ? undefined : readSource(real);
    } catch {
      return undefined;
    }
  };
  return {
    texts: [...nearby("**/*.md"), ...nearby("**/*.{js,jsx,ts,tsx,mjs,cjs}")]
      .filter((file) => !/changelog|history/i.test(path.basename(file)))
      .map((file) => ({ file, text: secrets.masked(file) ?? readSource(file) })),
    declarations: nearby("**/*.d.{ts,mts,cts}"),
    examples: [
      ...nearby("**/*[.-]{example,sample,template,dist}{,.*}"),
      ...nearby(".env.{example,sample,template,dist}"),
    ],
    isIgnored: (file) => privateFiles.isIgnored(file),
    sources: new Sources(tree),
    sharedTextOf(file) {
      if (!shared.has(file)) shared.set(file, readShared(file));
      return shared.get(file);
    },
  };
}
