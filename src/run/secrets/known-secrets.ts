import fs from "node:fs";
import path from "node:path";
import { lazy } from "../../core/lazy";
import { literally } from "../../core/literally";
import { attempt } from "../../core/print/reflection";
import { decodeSaved } from "../../core/saved-text";
import { Cleaner, ownSecretsIn } from "../../core/secrets/cleaner";
import { secretsAmong, type Named, type Secret } from "../../core/secrets/recognise";
import { isEnvFile, settingsIn } from "../../core/secrets/settings-in";
import type { Tree } from "../versions/tree";
import { PrivateFiles } from "./private-files";

const MAX_FILE_BYTES = 2 ** 20;
const FILE_CLOCK_LAG_MS = 20;
/** Replacing `postgres` or `1234` wherever it stands would hide much else. */
const TOO_COMMON = /^.{0,5}$|^[a-z]{0,8}$/s;

/** The secrets of the environment, and of the private files that code has read. */
export class KnownSecrets {
  private privateFiles!: () => PrivateFiles;
  private readonly variables: Named[];
  private readonly files = new Map<string, Named[]>();
  private readonly labels = new Map<string, string>();
  private readonly cleaners = new Map<string, Cleaner>();

  constructor(
    private readonly tree: Tree,
    variables: NodeJS.ProcessEnv = process.env,
  ) {
    this.variables = Object.entries(variables).map(([name, value = ""]): Named => [name, value]);
    this.refresh();
  }

  /** Forgets what it knew of files, which may have been edited since. */
  refresh(): void {
    this.privateFiles = lazy(() => new PrivateFiles(this.tree));
    if (this.labels.size > 0) this.cleaners.clear();
    for (const known of [this.files, this.labels]) known.clear();
    // Node reads these itself for `--env-file`, where we cannot see it.
    for (const name of [".env", ".env.local"]) this.notice(path.join(this.tree.root, name));
  }

  /** A file that has been saved since `sinceMs` is the code's own work, and none of the user's secrets. */
  notice(file: string, sinceMs = Infinity): void {
    if (this.files.has(file)) return;
    this.files.set(file, []);
    const text = this.privateTextOf(file, sinceMs);
    if (text === undefined) return;
    const settings = settingsIn(file, text);
    this.files.set(file, settings);
    for (const secret of suspectsIn(file, settings)) this.labels.set(...secret);
    this.cleaners.clear();
  }

  noticeVariable(name: string, value: string): void {
    if (this.variables.some((each) => each[0] === name && each[1] === value)) return;
    this.variables.push([name, value]);
    this.cleaners.clear();
  }

  /** The label that `masked` gives to this whole value, if it is in a file that has been noticed. */
  labelOf(value: string): string | undefined {
    return this.labels.get(value);
  }

  /** `own` is a cases file's `secrets`. */
  cleanerFor(own: readonly string[] = []): Cleaner {
    const key = own.join("\0");
    if (!this.cleaners.has(key)) {
      const { names, patterns } = ownSecretsIn(own);
      const secrets = [
        ...[...this.files].flatMap(([file, settings]) =>
          secretsAmong(settings, isEnvFile(file) ? "random" : "named", names),
        ),
        ...secretsAmong(this.variables, "random", names),
      ];
      const isOwn = ([, label]: Secret): boolean =>
        names.some((name) => label.toLowerCase() === `secret-${name.toLowerCase()}`);
      this.cleaners.set(
        key,
        new Cleaner(
          secrets.filter((each) => isOwn(each) || !TOO_COMMON.test(each[0])),
          patterns,
        ),
      );
    }
    return this.cleaners.get(key) as Cleaner;
  }

  /**
   * A private file's text with labels for its secrets, or nothing if it has none. What code never gets, it cannot
   * give away in any encoding, and here a doubtful value can be taken out without touching any other text.
   */
  masked(file: string): string | undefined {
    const text = this.privateTextOf(file, Infinity);
    if (text === undefined) return undefined;
    const secrets = suspectsIn(file, settingsIn(file, text));
    if (secrets.length === 0) return undefined;
    const spellings = secrets.flatMap(([value, label]) =>
      [value, value.replaceAll("\n", "\\n"), value.replaceAll("\n", "\r\n")].map(
        (each) => [each, label] as const,
      ),
    );
    const labels = new Map(spellings);
    const sought = [...labels.keys()].sort((a, b) => b.length - a.length).map(literally);
    // A short secret may also be part of a name, which stays.
    const asValue = new RegExp(
      String.raw`(?<!\w)(?:${sought.join("|")})(?!\w|["']?[ \t]*[:=](?![^\s"']*@))`,
      "g",
    );
    return text.replace(asValue, (value) => labels.get(value) ?? value);
  }

  private privateTextOf(file: string, sinceMs: number): string | undefined {
    const text = attempt(() => {
      if (!fs.existsSync(file) || !this.privateFiles().has(file)) return undefined;
      const stats = fs.statSync(file);
      const isFit =
        stats.isFile() && stats.size <= MAX_FILE_BYTES && stats.mtimeMs < sinceMs - FILE_CLOCK_LAG_MS;
      return isFit ? decodeSaved(fs.readFileSync(file)) : undefined;
    });
    return typeof text === "string" && !text.includes("\0") ? text : undefined;
  }
}

function suspectsIn(file: string, settings: readonly Named[]): Secret[] {
  return secretsAmong(settings, isEnvFile(file) ? "any" : "random");
}
