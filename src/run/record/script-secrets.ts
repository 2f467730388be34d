// Takes what looks like a secret out of a script, wherever in it that value appears.
import { literally } from "../../core/literally";
import { childrenOf, scalar, withChild, type Expression } from "../../core/script/script";
import { ownSecretsIn } from "../../core/secrets/cleaner";
import { isSecretName, secretPartsOf } from "../../core/secrets/recognise";
import { Patches } from "../sandbox/patches";
import { KnownSecrets } from "../secrets/known-secrets";
import { watchReads } from "../secrets/watch-reads";
import type { Job } from "./job";
import { signedWith, signerOf } from "./tokens";

/** A shorter one is replaced only where it stands alone, or it would be found inside ordinary words. */
const MIN_LENGTH = 4;
const MIN_SENT_LENGTH = 8;
const MAX_REMEMBERED = 200;

export class ScriptSecrets {
  /** The latest, since a token that one call returns is the next one's nameless argument. */
  private readonly known = new Set<string>();
  /** These have labels that a replay gives them too. */
  private readonly settings: KnownSecrets;
  private readonly filesRead = new Set<string>();
  private readonly ownNames: readonly string[];

  constructor(private readonly job: Job) {
    this.settings = new KnownSecrets({ root: job.root });
    this.ownNames = ownSecretsIn(job.secrets).names.map((name) => name.toLowerCase());
    const patches = new Patches();
    watchReads(patches, (file) => this.filesRead.add(file));
    patches.apply();
  }

  isSecretName(name: string): boolean {
    return isSecretName(name) || this.ownNames.includes(/[\w-]*(?=\W*$)/.exec(name)?.[0].toLowerCase() ?? "");
  }

  noticeVariable(name: string, value: string): void {
    this.settings.noticeVariable(name, value);
    this.noticeText(value, name);
  }

  /** What the module sends is in no script, but it may show that something which is in one is a secret. */
  noticeSent(value: Expression): void {
    this.notice(value, "", MIN_SENT_LENGTH);
  }

  /** `name` is the parameter, field or header that holds the value. */
  notice(value: Expression, name = "", minLength = 0): void {
    if (value.kind === "scalar") return this.noticeText(value.value, name, minLength);
    const isSecret = this.isSecretName(name);
    const [first, second] = value.kind === "list" ? value.items : [];
    if (second && first?.kind === "scalar" && typeof first.value === "string")
      this.notice(second, first.value, minLength);
    for (const [index, child] of childrenOf(value).entries()) {
      const isOurs =
        value.kind === "call" &&
        /^(?:spy|standIn|errorOf)$/.test(value.path.join()) &&
        child.kind === "scalar";
      const own = value.kind === "record" ? (value.fields[index]?.[0] ?? "") : "";
      const isEncoding = value.kind === "call" && index > 0;
      this.notice(
        child,
        isSecret && !isOurs && !isEncoding && !this.isSecretName(own) && own !== "type" ? name : own,
        minLength,
      );
    }
  }

  /** Gives the way to clean one script. Equal secrets get equal stand-ins, so the code's comparisons still hold. */
  cleaner(): { clean: (value: Expression) => Expression; readonly found: Map<string, string> } {
    const found = new Map<string, string>();
    for (const file of this.filesRead) this.settings.notice(file);
    this.filesRead.clear();
    const settings = this.settings.cleanerFor(this.job.secrets);
    const signedAgain = (token: string): string | undefined => {
      const name = signerOf(token) ?? "";
      const real = process.env[name] ?? "";
      const key = this.job.variables.includes(name)
        ? cleanText(real)
        : (this.job.service?.env[name] ?? this.settings.labelOf(real));
      return name && key ? signedWith(token, key) : undefined;
    };
    const standInFor = (secret: string): string => {
      const standIn = found.get(secret) ?? signedAgain(secret) ?? `secret-${found.size + 1}`;
      found.set(secret, standIn);
      return standIn;
    };
    const cleanText = (whole: string): string => {
      const label = this.settings.labelOf(whole);
      if (label !== undefined) return found.set(whole, label).get(whole) as string;
      const text = settings.clean(whole, found);
      if (this.known.has(text)) return standInFor(text);
      const inside = [...this.known].filter((secret) => secret.length >= MIN_LENGTH && text.includes(secret));
      return inside.length === 0
        ? text
        : text.replace(
            new RegExp(
              [...found.values(), ...inside]
                .sort((a, b) => b.length - a.length)
                .map(literally)
                .join("|"),
              "g",
            ),
            (match) => (inside.includes(match) ? standInFor(match) : match),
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
      if (typeof value.value === "number" && value.value >= 100 && this.known.has(String(value.value)))
        return scalar(standInFor(String(value.value)).length);
      return typeof value.value === "string" ? scalar(cleanText(value.value)) : value;
    };
    return { found, clean };
  }

  private noticeText(value: unknown, name: string, minLength = 0): void {
    const isSecret = this.isSecretName(name);
    if (
      typeof value === "number" &&
      value >= 100 &&
      minLength === 0 &&
      isSecret &&
      /pass|pwd|cvv/i.test(name)
    )
      this.add(String(value));
    if (typeof value !== "string") return;
    for (const part of secretPartsOf(value, name, isSecret))
      if (part.length >= Math.max(minLength, part === value ? 0 : MIN_LENGTH)) this.add(part);
  }

  private add(secret: string): void {
    const signer = signerOf(secret);
    if (signer !== undefined) this.add(process.env[signer] ?? "");
    this.known.delete(secret);
    this.known.add(secret);
    if (this.known.size > MAX_REMEMBERED) this.known.delete(this.known.values().next().value as string);
  }
}
