// Names from the user's files, spelled so that they stay text in the code that we write.

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

export function objectKey(name: string): string {
  // Even in quotes, this one would set the object's prototype.
  if (name === "__proto__") return `[${literal(name)}]`;
  return IDENTIFIER.test(name) ? name : literal(name);
}

export function fieldAccess(owner: string, path: readonly string[]): string {
  return owner + path.map((name) => (IDENTIFIER.test(name) ? `.${name}` : `[${literal(name)}]`)).join("");
}
