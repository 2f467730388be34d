// Takes what looks like a secret out of a script, wherever in it that value appears.
import { literally } from "../../core/literally";
import { childrenOf, scalar, withChild, type Expression } from "../../core/script/script";

const WORDS = String.raw`pass(?:word|wd|phrase)\w*|(?<![a-z])pass|pwd|secret\w*|token|(?:api|private|access|secret)[-_]?key|authori[sz]ation|(?<![a-z])auth|cookies?|session[-_]?id|(?<![a-z])sid|credentials?|jwt|signature|cvv`;
const SECRET_NAME = new RegExp(String.raw`(?:${WORDS})\W*$`, "i");
/** Secrets inside text: in JSON, in a query or a form, in a URL, and after an authorization scheme. */
const IN_TEXT = [
  new RegExp(String.raw`(?:${WORDS})"\s*:\s*"((?:[^"\\]|\\.)+)"`, "gi"),
  new RegExp(String.raw`(?:${WORDS})=([^&;\s"]+)`, "gi"),
  /:\/\/[^/:@\s]*:([^/@\s]+)@/g,
  /\b(?:Bearer|Basic) +([\w.~+/=-]{6,})/g,
  /\b(eyJ[\w-]+\.[\w-]+\.[\w-]+)/g,
];
const COOKIE_VALUE = /(?:^|;\s*)(?!path|domain|expires|max-age|samesite)[^=;\s]+=([^;]+)/gi;
/** A shorter one is replaced only where it stands alone, or it would be found inside ordinary words. */
const MIN_LENGTH = 4;
const MAX_REMEMBERED = 200;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

export class Secrets {
  /** The latest, since a token that one call returns is the next one's nameless argument. */
  private readonly known = new Set<string>();

  /** `name` is the parameter, field or header that holds the value. */
  notice(value: Expression, name = ""): void {
    if (value.kind === "scalar") return this.noticeText(value.value, name);
    const isSecret = isSecretName(name);
    const [first, second] = value.kind === "list" ? value.items : [];
    if (second && first?.kind === "scalar" && typeof first.value === "string")
      this.notice(second, first.value);
    for (const [index, child] of childrenOf(value).entries()) {
      const isOurs =
        value.kind === "call" &&
        /^(?:spy|standIn|errorOf)$/.test(value.path.join()) &&
        child.kind === "scalar";
      const own = value.kind === "record" ? (value.fields[index]?.[0] ?? "") : "";
      const isEncoding = value.kind === "call" && index > 0;
      this.notice(
        child,
        isSecret && !isOurs && !isEncoding && !isSecretName(own) && own !== "type" ? name : own,
      );
    }
  }

  /** Gives the way to clean one script. Equal secrets get equal stand-ins, so the code's comparisons still hold. */
  cleaner(): { clean: (value: Expression) => Expression; readonly found: Map<string, string> } {
    const found = new Map<string, string>();
    const standInFor = (secret: string): string =>
      found.get(secret) ?? (found.set(secret, `secret-${found.size + 1}`).get(secret) as string);
    const cleanText = (text: string): string => {
      if (this.known.has(text)) return standInFor(text);
      const inside = [...this.known].filter((secret) => secret.length >= MIN_LENGTH && text.includes(secret));
      return inside.length === 0
        ? text
        : text.replace(
            new RegExp(
              inside
                .sort((a, b) => b.length - a.length)
                .map(literally)
                .join("|"),
              "g",
            ),
            standInFor,
          );
    };
    const clean = (value: Expression): Expression => {
      if (value.kind === "record")
        return { ...value, fields: value.fields.map(([key, field]) => [cleanText(key), clean(field)]) };
      if (value.kind !== "scalar")
        return childrenOf(value).reduce(
          (whole, child, index) => withChild(whole, index, clean(child)),
          value,
        );
      if (typeof value.value === "number" && this.known.has(String(value.value)))
        return scalar(standInFor(String(value.value)).length);
      return typeof value.value === "string" ? scalar(cleanText(value.value)) : value;
    };
    return { found, clean: this.known.size === 0 ? (value) => value : clean };
  }

  private noticeText(value: unknown, name: string): void {
    if (typeof value === "number" && value >= 100 && /pass|pwd|cvv/i.test(name) && isSecretName(name))
      this.add(String(value));
    if (typeof value !== "string" || value === "") return;
    const partsOf = (pattern: RegExp): string[] =>
      Array.from(value.matchAll(pattern), ([, part = ""]) => part);
    const parts = value.length < 8 ? [] : IN_TEXT.flatMap(partsOf);
    if (isSecretName(name)) {
      const own = /cookie/i.test(name)
        ? partsOf(COOKIE_VALUE)
        : partsOf(/^(?:Bearer|Basic|Token|Digest) +(.+)/gi);
      parts.push(...(own.length > 0 ? own : [value]));
    }
    for (const part of parts) this.add(part);
  }

  private add(secret: string): void {
    this.known.delete(secret);
    this.known.add(secret);
    if (this.known.size > MAX_REMEMBERED) this.known.delete(this.known.values().next().value as string);
  }
}
