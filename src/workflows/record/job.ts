import { isBuiltin } from "node:module";
import fs from "node:fs";
import { parseCode, type Code } from "../../core/code/syntax";
import { literally } from "../../core/literally";
import { readSource } from "../../run/loader/files";
import type { Sources } from "../../run/loader/sources";
import type { Job } from "../../run/record/job";
import type { Side } from "../../search/side";
import type { SearchableSuite } from "../../suites/suite";
import { mockFrom } from "../pin/mocks";

const VARIABLE = /\bprocess\.env(?:\.(\w+)|\[["'](\w+)["']\])|\{([\w\s,:="']+)\}\s*=\s*process\.env\b/g;

/** The names come from the cases file, which may be one that the user has edited. */
export function jobFor(
  folder: string,
  code: Code,
  { suite, version, casesText: text }: Side<SearchableSuite> & { readonly casesText: string },
  sources: Sources,
): Job {
  const subject = {
    name: /\bname:\s*["']([\w$]+)/.exec(text)?.[1] ?? "subject",
    files: [fs.realpathSync(code.file)],
  };
  const mocks = (suite.settings.mocks ?? []).flatMap((specifier) => {
    const mock = mockFrom(specifier, suite.file.path, sources);
    const name = new RegExp(String.raw`${literally(specifier)}["']?\s*:[^:]*?spy\(["']([^"']+)`).exec(
      text,
    )?.[1];
    return mock ? { files: mock.files, name: name ?? mock.name } : [];
  });
  const loaded = [code.file, ...suite.filesUnderTest(version)];
  const variables = loaded.flatMap((file) =>
    [...readSource(file).matchAll(VARIABLE)].flatMap(
      ([, dotted, quoted, several = ""]) => dotted ?? quoted ?? several.match(/(?<=^\s*|,\s*)\w+/g) ?? [],
    ),
  );
  const { edge, databases = [], env = {} } = suite.settings;
  const service = edge === "http" ? { databases, env } : undefined;
  const esExports = (service ? mocks : [subject, ...mocks])
    .flatMap(({ files }) => files)
    .flatMap((file) => {
      const names = fixedExportsOf(file, sources);
      return names ? [[file, names] as const] : [];
    });
  return {
    folder,
    root: version.tree.root,
    secrets: suite.settings.secrets ?? [],
    subject,
    service,
    mocks,
    variables: [...new Set(variables)].sort(),
    esExports: Object.fromEntries(esExports),
  };
}

/** Undefined for CommonJS. A `let` may change, so it is not one of them. */
function fixedExportsOf(file: string, sources: Sources, seen = new Set<string>()): string[] | undefined {
  if (isBuiltin(file) || isBuiltin(`node:${file}`))
    return ["default", ...Object.keys(require(`node:${file}`) as object)];
  const { exports, stars, requests } = sources.get({ file, query: "", isNative: false });
  if (exports === undefined || seen.has(file)) return undefined;
  seen.add(file);
  const variables = (parseCode(file, readSource(file))?.program.body ?? [])
    .map((node) => (node.type === "ExportNamedDeclaration" ? node.declaration : node))
    .flatMap((node) =>
      node?.type === "VariableDeclaration" && node.kind !== "const" ? node.declarations : [],
    )
    .flatMap(({ id, init }) =>
      id.type === "Identifier" && !/Function|Class/.test(init?.type ?? "") ? id.name : [],
    );
  const own = [...exports].flatMap(([name, binding]) =>
    "local" in binding && variables.includes(binding.local) ? [] : name,
  );
  const starred = stars.flatMap((request) => {
    const inner = sources.resolve(requests[request]?.specifier ?? "", file, "import");
    return (inner.isNative ? [] : (fixedExportsOf(inner.file, sources, seen) ?? [])).filter(
      (name) => name !== "default",
    );
  });
  return [...new Set([...own, ...starred])];
}
