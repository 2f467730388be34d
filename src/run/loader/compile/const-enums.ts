// A const enum in a declaration file has no code, so only the compiler can put its values in place.
import path from "node:path";
import { readSource } from "../files";
import type { Resolver } from "../resolve";
import type { Tsconfig } from "../settings/tsconfigs";
import { moduleSyntaxOf } from "./module-syntax";
import type { Parsed } from "./parse";

export function usesAmbientConstEnum(
  file: string,
  parsed: Parsed,
  tsconfig: Tsconfig,
  resolver: Resolver,
): boolean {
  if (tsconfig.options.isolatedModules) return false;
  const looksLikeEnum = (name: string): boolean => /^[A-Z]/.test(name) && parsed.namesWithFields.has(name);
  const { imports, requests } = moduleSyntaxOf(parsed, true);
  const imported = imports.filter(({ local, name }) => looksLikeEnum(local) && name !== "default");
  const globals = [...parsed.freeNames].filter((name) => looksLikeEnum(name) && !(name in globalThis));
  const declarations = [
    ...imported.flatMap(
      ({ request }) => resolver.declarationsOf(requests[request]?.specifier ?? "", file) ?? [],
    ),
    ...(globals.length > 0 ? declarationFilesUnder(path.dirname(tsconfig.file)) : []),
  ];
  return declarations.some((each) => /\bconst\s+enum\s/.test(readSource(each)));
}

function declarationFilesUnder(cwd: string): string[] {
  const { globSync } = require("tinyglobby") as typeof import("tinyglobby");
  return globSync("**/*.d.ts", { cwd, absolute: true, ignore: ["**/node_modules/**"] });
}
