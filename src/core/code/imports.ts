const IMPORT = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;

/** The modules that some text seems to name. It is not parsed, since a check cannot wait for the parser to load. */
export function importsIn(source: string): string[] {
  return Array.from(source.matchAll(IMPORT), ([, specifier = ""]) => specifier);
}

export function importsPackage(source: string, name: string): boolean {
  return importsIn(source).some((specifier) => `${specifier}/`.startsWith(`${name}/`));
}

/** The same text, with the modules that it seems to name called otherwise. */
export function withSpecifiers(source: string, others: ReadonlyMap<string, string>): string {
  return source.replace(IMPORT, (whole, specifier: string) =>
    others.has(specifier)
      ? whole.slice(0, -specifier.length - 2) + JSON.stringify(others.get(specifier))
      : whole,
  );
}
