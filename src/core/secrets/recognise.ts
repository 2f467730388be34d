// What counts as a secret. A change here may hide a real change, so each rule has a test of one that it must not.
import path from "node:path";

/** A secret, and the text that stands in its place. */
export type Secret = readonly [value: string, label: string];

/** A variable, or a key of a settings file. */
export type Named = readonly [name: string, value: string];

const WORDS = String.raw`pass(?:word|wd|phrase)\w*|(?<![a-z])pass|pwd|secret\w*|token|(?:api|private|access|secret)[-_]?key|authori[sz]ation|(?<![a-z])auth|cookies?|session[-_]?id|(?<![a-z])sid|credentials?|jwt|signature|cvv`;
const SECRET_NAME = new RegExp(String.raw`(?:${WORDS})\W*$`, "i");
/** A field called `key` is seldom secret, but a setting that ends so usually is. */
const SECRET_SETTING =
  /(?:[_.-](?:KEY|key|SALT|salt|PAT|PW|DSN)|[a-z]Key)$|(?:^|_)(?:TOKEN|SECRET)_[A-Z\d]+$/;
/** Secrets inside text: in JSON, in a query or a form, in a URL, after an authorization scheme, or in a well-known form. */
const IN_TEXT = [
  new RegExp(String.raw`(?:${WORDS})"\s*:\s*"((?:[^"\\]|\\.)+)"`, "gi"),
  new RegExp(String.raw`(?:${WORDS})=([^&;\s"]+)`, "gi"),
  /:\/\/[^/:@\s]*:([^/@\s]+)@/g,
  /\b(?:Bearer|Basic) +([\w.~+/=-]{6,})/g,
  /\b(eyJ[\w-]+\.[\w-]+\.[\w-]+)/g,
  /\b((?:[sr]k_(?:live|test)_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abpr]-|npm_|AKIA|AIza)(?=[\w-]*\d)[\w-]{12,})/g,
  /PRIVATE KEY-----(?:\s|\\n)*([^-]{20,}?)(?:\s|\\n)*-----END/g,
];
const COOKIE_VALUE = /(?:^|;\s*)(?!path|domain|expires|max-age|samesite)[^=;\s]+=([^;]+)/gi;
/** A long run in which letters and digits keep alternating was made by a machine. */
const RANDOM_RUN = /(?<![\w+=])(?=(?:[A-Za-z_+]*\d+[A-Za-z]){3})([\w+=]{20,})/g;
const PATH = /^(?:\.{0,2}|~|[A-Za-z]:)[\\/][\w.-]+(?:[\\/][\w.@ :;-]*)*$/;
const PLAIN = /^(?:[\d.,:]+[a-z]{0,2}|[a-z]{1,12}|[A-Z][a-z]{1,11})$|^[a-z][\w+]*:\/\/|^\w+\/\w+$/;
const LABEL = /^secret-\w+(?:-\d+)?$/;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function isLabel(text: string): boolean {
  return LABEL.test(text);
}

/** The secrets in a value. If `isSecret`, its name has said that it holds one. */
export function secretPartsOf(value: string, name: string, isSecret = isSecretName(name)): string[] {
  const partsOf = (pattern: RegExp): string[] => Array.from(value.matchAll(pattern), ([, part = ""]) => part);
  const inside = value.length < 8 ? [] : IN_TEXT.flatMap(partsOf);
  const own = /cookie/i.test(name)
    ? partsOf(COOKIE_VALUE)
    : partsOf(/^(?:Bearer|Basic|Token|Digest) +(.+)/gi);
  const whole = isSecret && value !== "" ? (own.length > 0 ? own : [value]) : [];
  return [...inside, ...whole].filter((part) => !isLabel(part));
}

/** How sure a value must look. Each level finds all that the one before it does. */
export type Suspicion =
  /** By its name, or by a well-known form. */
  | "named"
  /** Also if it looks random. */
  | "random"
  /** Unless it is plainly a number, a word, a path or an address. */
  | "any";

/** The secrets among some settings. `ownNames` are further names that the user has called secret. */
export function secretsAmong(
  settings: readonly Named[],
  suspicion: Suspicion,
  ownNames: readonly string[] = [],
): Secret[] {
  const labels = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const [name, value] of settings) {
    const isOwn = ownNames.some((each) => each.toLowerCase() === name.toLowerCase());
    if (!isOwn && (PATH.test(value) || /^(?:true|false|null|\d{1,5})$/.test(value))) continue;
    const isSuspect = suspicion === "any" && value.length >= 8 && !PLAIN.test(value);
    const isNamed = isOwn || isSecretName(name) || SECRET_SETTING.test(name);
    const random = suspicion === "named" ? [] : randomRunsIn(value);
    const parts = [
      ...secretPartsOf(value, name, isNamed || isSuspect),
      ...(isNamed || isSuspect ? [] : random),
    ];
    for (const part of parts.filter((each) => !labels.has(each)).sort((a, b) => b.length - a.length)) {
      if (labels.has(part)) continue;
      const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
      labels.set(part, `secret-${name.replace(/\W/g, "_")}${count === 1 ? "" : `-${count}`}`);
    }
  }
  return [...labels];
}

/** A list of folders, such as PATH, may hold the hashes in their names. */
function randomRunsIn(value: string): string[] {
  return path.isAbsolute(value) && /[\\/].*[\\/].*[\\/]/.test(value)
    ? []
    : Array.from(value.matchAll(RANDOM_RUN), ([run]) => run);
}
