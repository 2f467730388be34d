// Tells a service, a screen or a program from a plain module, and finds what it needs around it. None of its code runs.
import path from "node:path";
import { importsIn, importsPackage } from "../../core/code/imports";
import { placesIn, type Code } from "../../core/code/syntax";
import { foldersUpTo } from "../../core/paths";
import { DATABASES, type Database, type EdgeName } from "../../core/script/edges";
import { isSourceFile, readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { linksOf } from "../../search/knowledge/links";
import { textsOf } from "../../search/knowledge/project-texts";
import { isFile } from "../../store/files";

export interface Needs {
  readonly edge?: EdgeName;
  readonly databases?: readonly Database[];
  /** The files that git ignores, each with the example that the project ships for it. */
  readonly files?: readonly (readonly [file: string, example: string])[];
}

const MAKES_AN_APP =
  /\b(?:express|fastify|Fastify)(?:["']\))?\(|\bnew Koa\(|\bNestFactory\.create\b(?!\w)|(?<!new )\bRouter\(\)|\bnew express\.Router\(|\bcreateServer\(/;
const SERVES = ["express", "koa", "fastify", "@nestjs/core", "http", "node:http"];
const IS_MAIN =
  /\brequire\.main\s*===?\s*module\b|\bmodule\s*===?\s*require\.main\b|!module\.parent\b|\bimport\.meta\.url\b.*\bargv\[1]|\bargv\[1].*\bimport\.meta\.url\b/;
const ABOVE_A_DRIVER = [
  "knex",
  "typeorm",
  "@nestjs/typeorm",
  "@nestjs/mongoose",
  "sequelize",
  "drizzle-orm",
  "objection",
  "kysely",
  "pg-promise",
];
const EXAMPLE = /^(.+?)[.-](?:example|sample|template|dist)(\.\w+)?$/;

export function needsOf(tree: Tree, code: Code, mocked: readonly (string | undefined)[] = []): Needs {
  const files = filesBehind(tree, code.file);
  const texts = files.map(readSource);
  const imports = (name: string): boolean =>
    texts.some((text) => importsPackage(text, name)) && !mocked.includes(name);
  const manifests = foldersUpTo(tree.root, path.dirname(code.file))
    .map((folder) => path.join(folder, "package.json"))
    .filter((file) => isFile(file))
    .map(readSource);
  const isListed = (name: string): boolean =>
    ABOVE_A_DRIVER.some(imports) && manifests.some((text) => text.includes(`"${name}"`));
  const databases = DATABASES.filter(
    (name) =>
      (imports(name) || (isListed(name) && !mocked.includes(name))) && canImport(tree, name, code.file),
  );
  const examples = examplesNear(tree, files, texts);
  return {
    edge: edgeOf(tree, code, texts),
    databases: databases.length > 0 ? databases : undefined,
    files: examples.length > 0 ? examples : undefined,
  };
}

export function canImport(tree: Tree, name: string, importer: string): boolean {
  try {
    return Boolean(textsOf(tree).sources.resolve(name, importer, "require"));
  } catch {
    return false;
  }
}

/** A module, and all of the project's that it seems to import. */
export function filesBehind(tree: Tree, module: string): string[] {
  const files = new Set([module]);
  for (const file of files)
    for (const other of textsOf(tree).sources.importedBy(file)) if (isSourceFile(other)) files.add(other);
  return [...files];
}

function edgeOf(tree: Tree, code: Code, texts: readonly string[]): EdgeName | undefined {
  const { source, program } = code;
  const makesAnApp = (text: string): boolean =>
    MAKES_AN_APP.test(text) && SERVES.some((name) => importsPackage(text, name));
  if (makesAnApp(source) || (/\.listen\(/.test(source) && texts.some(makesAnApp))) return "http";
  const exported = [...linksOf(tree, code).exports.keys()];
  const exportsNothing = !/\bexports?\b/.test(source);
  const isOnlyAProgram =
    exportsNothing ||
    source.startsWith("#!") ||
    exported.every((name) => /^(?:\*|default|main|run|cli)$/.test(name));
  const isRun =
    IS_MAIN.test(source) ||
    source.startsWith("#!") ||
    (exportsNothing && /\bprocess\.(?:argv|stdin)\b|readFileSync\(0/.test(source));
  if (isRun && isOnlyAProgram) return "program";
  const draws = /\bcreateElement\(/.test(source)
    ? importsPackage(source, "react")
    : placesIn(program).some(({ node }) => node.type.startsWith("JSX"));
  const offersOne = exported.some(
    (name) =>
      (/^use[A-Z]/.test(name) && texts.some((text) => importsPackage(text, "react"))) ||
      (draws && /^(?:[A-Z].*[a-z]|default$|\*$)/.test(name)),
  );
  const isDefaultHook = /(?:export default|module\.exports\s*=)\s*(?:function\s+)?use[A-Z]/.test(source);
  return (offersOne || isDefaultHook) && canImport(tree, "react-dom", code.file) ? "react" : undefined;
}

/** `config.ts.example` stands for a `config.ts` that the code imports, and `ormconfig.json.example` for a file that a package reads. */
function examplesNear(tree: Tree, files: readonly string[], texts: readonly string[]): [string, string][] {
  const { examples, isIgnored } = textsOf(tree);
  const imported = files.flatMap((file, at) =>
    importsIn(texts[at] ?? "").map((specifier) => path.resolve(path.dirname(file), specifier)),
  );
  return examples.flatMap((example): [string, string][] => {
    const [, stem = "", ending = ""] = EXAMPLE.exec(example) ?? [];
    const file = stem + ending;
    const isRead =
      imported.some((each) => file.startsWith(each)) ||
      texts.some(
        (text) =>
          text.includes(path.basename(file)) || (/ormconfig/.test(file) && importsPackage(text, "typeorm")),
      );
    return stem !== "" && isRead && isIgnored(file) && !path.basename(file).startsWith(".env")
      ? [[file, example]]
      : [];
  });
}
