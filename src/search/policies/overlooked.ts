// Every rule by which a search masks or drops something. Each notes what it hid, for the report.
import type { Both } from "../../core/both";
import type { Observation } from "../../core/observation";
import { relativeName } from "../../core/paths";
import { KnownSecrets } from "../../run/secrets/known-secrets";
import type { Tree } from "../../run/versions/tree";
import type { ObservedInput } from "../side";

/** The last three hide what has a name. The others hide inputs, or a part of their output. */
export type Rule =
  | "varying"
  | "unreal"
  | "crashed"
  | "too long"
  | "engine wording"
  | "secrets"
  | "tolerance"
  | "request client"
  | "renamed class"
  | "private file";

/** What one rule hid in one module or cases file. */
export interface Hidden {
  readonly id: string;
  readonly rule: Rule;
  readonly what: readonly string[];
}

/** The engine's messages quote the code, which a refactor changes. So two versions are compared without them. */
export function differs({ before, after }: Both<Observation>): boolean {
  return (before.digestWithoutWording ?? before.digest) !== (after.digestWithoutWording ?? after.digest);
}

export class Overlooked {
  private readonly byRule = new Map<Rule, Set<string>>();

  note(rule: Rule, ...what: string[]): void {
    for (const each of what) this.byRule.set(rule, (this.byRule.get(rule) ?? new Set<string>()).add(each));
  }

  listFor(id: string): Hidden[] {
    return Array.from(this.byRule, ([rule, what]) => ({ id, rule, what: [...what].sort() }));
  }

  /** Notes what was masked in two outputs that passed for the same. */
  noteMasksIn({ before, after }: Both<ObservedInput>): void {
    if (after.isTolerated) this.note("tolerance", after.input);
    if (before.digest !== after.digest) this.note("engine wording", after.input);
    if (before.hasHiddenSecrets || after.hasHiddenSecrets) this.note("secrets", after.input);
    for (const { maskedClasses } of [before, after])
      if (maskedClasses) this.note("renamed class", ...maskedClasses);
  }

  /** A spy that stands for a list tells `forEach` from a loop, which no list does. */
  setsAside(trial: Both<ObservedInput>): boolean {
    const isUnreal = trial.before.flaw === "unreal" || trial.after.flaw === "unreal";
    if (isUnreal && differs(trial)) this.note("unreal", trial.after.input);
    return isUnreal;
  }

  /** Why a search cannot build on an input, if it cannot. */
  reasonToDrop({ input, crash, missingName, size }: ObservedInput, maxSize: number): string | undefined {
    if (crash) this.note("crashed", input);
    if (crash || missingName || size <= maxSize) return crash?.reason ?? missingName;
    this.note("too long", input);
    return "its output is too long to review";
  }

  /** A search would take a secret in the code for a constant to try, and a report would quote its line. */
  withoutPrivateFiles(files: readonly string[], tree: Tree): string[] {
    const secrets = new KnownSecrets(tree, {});
    const withSecrets = files.filter((file) => secrets.masked(file) !== undefined);
    this.note("private file", ...withSecrets.map((file) => relativeName(tree.root, file)));
    return files.filter((file) => !withSecrets.includes(file));
  }
}
