// The fields that a cases file, a config or a match may have.
import { types } from "node:util";
import type { Cases, Config } from "./cases";
import { messageOf, UserError } from "./errors";
import { isPlainObject } from "./json-input";
import { isPrinter } from "./print/printers";
import { isTolerance } from "./tolerance";

const isFunction = (value: unknown): boolean => typeof value === "function";
const ISO_INSTANT = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

const FIELDS: Record<keyof Cases<unknown>, [isValid: (value: unknown) => boolean, expected: string]> = {
  run: [isFunction, "a function"],
  examples: [isPlainObject, "an object of named inputs"],
  combinations: [isPlainObject, "an object of named grids"],
  inputs: [isFunction, "a function from fast-check to an arbitrary"],
  scrub: [(value) => Array.isArray(value) && value.every(isFunction), "an array of functions"],
  printers: [
    (value) => Array.isArray(value) && value.every(isPrinter),
    "an array of printer(…) or snapshot serializers",
  ],
  tolerance: [isTolerance, "like { numbers: 0.001, pixels: 20 }"],
  variant: [isFunction, "a function that gives a name"],
  extension: [(value) => typeof value === "string" && /^\.?[\w-]{1,20}$/.test(value), 'like "svg"'],
  seed: [(value) => Number.isInteger(value) || isFunction(value), "a whole number or a function"],
  now: [
    (value) => typeof value === "string" && ISO_INSTANT.test(value) && !Number.isNaN(Date.parse(value)),
    'like "2024-02-29T12:00:00Z"',
  ],
  keyOrder: [(value) => value === "kept", '"kept"'],
  clock: [(value) => value === "virtual", '"virtual"'],
  locale: [isLocale, 'a locale that Node knows, like "en-US"'],
  cwd: [(value) => typeof value === "string", "a path from the cases file's folder"],
  environment: [(value) => value === "jsdom", '"jsdom"'],
  effects: [(value) => value === "contained" || value === "real", '"contained" or "real"'],
  mock: [
    (value) => isPlainObject(value) && Object.values(value).every(isFunction),
    "an object with a function for each module",
  ],
  env: [
    (value) => isPlainObject(value) && Object.values(value).every((each) => typeof each === "string"),
    "an object with a string for each variable",
  ],
  secrets: [
    (value) =>
      Array.isArray(value) && value.every((each) => typeof each === "string" || types.isRegExp(each)),
    "an array of names and regular expressions",
  ],
  isolation: [(value) => value === "process", '"process"'],
  lineEndings: [(value) => value === "exact", '"exact"'],
};

/** Checks a cases file's exports. Neither loader checks types, so nothing is taken on trust. */
export function definitionIn(exported: unknown): Cases<unknown> {
  const definition = defaultOf(exported);
  if (!isPlainObject(definition) || definition.run === undefined) {
    throw new UserError("it must have `export default cases({ run, examples })`");
  }
  requireValidFields("cases()", definition);
  return definition as unknown as Cases<unknown>;
}

export function requireValidFields(
  taker: string,
  given: unknown,
  names: readonly string[] = Object.keys(FIELDS),
): void {
  if (!isPlainObject(given)) throw new UserError(`the options of ${taker} must be an object`);
  for (const [field, value] of Object.entries(given)) {
    if (!names.includes(field))
      throw new UserError(
        `${taker} has no field "${field}".${suggestionFor(field, names)} It takes ${names.join(", ")}.`,
      );
    const [isValid, expected] = FIELDS[field as keyof typeof FIELDS];
    if (value !== undefined && !isValid(value)) throw new UserError(`${field} must be ${expected}`);
  }
}

function suggestionFor(field: string, names: readonly string[]): string {
  const { diffChars } = require("diff") as typeof import("diff");
  const likenessTo = (name: string): number => {
    const shared = diffChars(field, name, { ignoreCase: true }).filter(
      ({ added, removed }) => !added && !removed,
    );
    return (2 * shared.reduce((sum, { value }) => sum + value.length, 0)) / (field.length + name.length);
  };
  const [nearest = ""] = names.toSorted((a, b) => likenessTo(b) - likenessTo(a));
  return likenessTo(nearest) > 0.6 ? ` Did you mean "${nearest}"?` : "";
}

/** A config's fields lie beneath one's own. Its lists and tables are added to. */
export function withDefaults<Own extends object>(config: object, own: Own): Own {
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  const merged = given.map(([field, value]: [string, unknown]) => {
    const usual: unknown = Reflect.get(config, field);
    if (Array.isArray(usual) && Array.isArray(value))
      return [field, [...(value as unknown[]), ...(usual as unknown[])]];
    return [field, isPlainObject(usual) && isPlainObject(value) ? { ...usual, ...value } : value];
  });
  return { ...own, ...config, ...(Object.fromEntries(merged) as object) };
}

export function configIn(exported: unknown, file: string): Config {
  const config = defaultOf(exported);
  const names = Object.keys(FIELDS).filter((name) => !/^(?:run|examples|combinations|inputs)$/.test(name));
  try {
    requireValidFields("the config", config, names);
    return config as Config;
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

/** What follows a case's name in the names of its masters. */
export function variantSuffixOf({ variant }: Config): string {
  const name: unknown = variant?.();
  if (variant === undefined || (typeof name === "string" && /^[^@]+$/.test(name)))
    return variant ? `@${String(name)}` : "";
  throw new UserError(`variant must give a name with no @ in it, and gave ${JSON.stringify(name)}`);
}

function isLocale(value: unknown): boolean {
  // Every Node has this one, and asking takes longer than running most inputs.
  if (value === "en-US") return true;
  try {
    return typeof value === "string" && Intl.NumberFormat.supportedLocalesOf(value).length > 0;
  } catch {
    return false;
  }
}

function defaultOf(exported: unknown): unknown {
  return isPlainObject(exported) && "default" in exported ? exported.default : exported;
}
