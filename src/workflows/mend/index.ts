// Follows moved files and renamed exports. A guess is taken only if its scripts then give the approved answers.
import path from "node:path";
import { importsIn } from "../../core/code/imports";
import { labelledEntry } from "../../core/function-output";
import { soleOutputOf, type Outcome } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { areGreen } from "../../core/verdict";
import { isTypeScript } from "../../run/loader/files";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { isFile } from "../../store/files";
import type { SuiteFile } from "../../suites/found-files";
import { isPinnedSuite, openUnwritten } from "../../suites/open";
import { filesToOpen, scopeOf, type Scope } from "../../suites/scope";
import { checkFile } from "../check";
import { specifierFor } from "../init/file-style";
import { draftOf, namesIn, save, withImported, withNewName, withSpecifier, type Draft } from "./draft";
import { exportLostIn, Whereabouts, type LostModule } from "./whereabouts";

/** What became of one module or export. */
export interface Finding {
  readonly what: string;
  /** "changed" is found, but gives other answers. "pruned" was gone, and its scripts are deleted. */
  readonly fate: "followed" | "changed" | "gone" | "pruned";
  readonly now?: string;
}

export interface MendedSuite {
  readonly file: string;
  readonly findings: readonly Finding[];
  readonly isGreen: boolean;
}

/** How one script has fared. */
type Result = "same" | "differs" | { readonly lost: string };

/** Gives the suites that had lost something. */
export async function mend(scope: Scope, pool: Pool, mayPrune: boolean): Promise<MendedSuite[]> {
  const { tree } = scope.version;
  const whereabouts = new Whereabouts(tree);
  const mended = await pool.map(filesToOpen(scope).filter(isPinnedSuite), async (file, runner) => {
    const { cases } = await checkFile(scope, file, runner);
    if (cases.every(({ verdict }) => verdict !== "crashed")) return [];
    const before = draftOf(file);
    const mending = new Mending(scope, file, runner, whereabouts, before);
    await mending.followAll(mayPrune);
    save(file, before, mending.draft);
    runner.on(scope.version).restart();
    const isGreen = !isFile(file.path) || areGreen((await checkFile(scopeOf(tree), file, runner)).cases);
    return { file: relativeName(tree.root, file.path), findings: mending.findings, isGreen };
  });
  return mended.flat();
}

class Mending {
  readonly findings: Finding[] = [];
  private readonly names: readonly string[];

  constructor(
    private readonly scope: Scope,
    private readonly file: SuiteFile,
    private readonly runner: Runner,
    private readonly whereabouts: Whereabouts,
    public draft: Draft,
  ) {
    this.names = [...new Set(draft.entries.flatMap(namesIn))];
  }

  async followAll(mayPrune: boolean): Promise<void> {
    const lost = this.whereabouts.modulesLostBy(this.file.path, this.names);
    if (lost.length > 0 && !(await this.followModules(lost, mayPrune))) return;
    const tried = new Set<string>();
    for (let name; (name = lostAmong(await this.resultsOf(this.draft)).find((each) => !tried.has(each)));) {
      tried.add(name);
      await this.followExport(name, mayPrune);
    }
  }

  /** Returns whether the suite loads again. The first module is tried in each likely place, and the others in their likeliest. */
  private async followModules(
    [first, ...others]: readonly LostModule[],
    mayPrune: boolean,
  ): Promise<boolean> {
    const { specifier, guesses } = first as LostModule;
    const moved = (draft: Draft, { specifier, guesses: [file] }: LostModule): Draft =>
      file === undefined ? draft : withSpecifier(draft, specifier, this.specifierOf(file, specifier));
    let best: { draft: Draft; moves: LostModule[]; same: number } | undefined;
    for (const guess of guesses) {
      const moves = [{ specifier, guesses: [guess] }, ...others];
      const draft = moves.reduce(moved, this.draft);
      const results = await this.resultsOf(draft);
      const [same, differing] = [count(results, "same"), count(results, "differs")];
      // It is the same module if most of what can be asked is the same. The rest is for `check` to show.
      const isIt = results.length > 0 && same >= differing;
      if (isIt && same > (best?.same ?? -1)) best = { draft, moves, same };
    }
    if (best) {
      this.draft = best.draft;
      for (const move of best.moves) this.note(move.specifier, "followed", move.guesses[0]);
    } else if (guesses.length > 0) this.note(specifier, "changed", guesses[0]);
    else if (mayPrune && specifier === this.subject) {
      this.draft = { ...this.draft, entries: [] };
      this.note(specifier, "pruned");
    } else this.note(specifier, "gone");
    return best !== undefined;
  }

  private async followExport(what: string, mayPrune: boolean): Promise<void> {
    const { whereabouts, draft, subject = "" } = this;
    const names = draft.entries.flatMap(namesIn);
    const places = whereabouts.placesFor(what, whereabouts.fileOf(subject, this.file.path), names);
    const isConcerned = draft.entries.map((entry) => namesIn(entry).includes(what));
    let nearest: { now: string; same: number } | undefined;
    for (const place of places) {
      const tried =
        place.name === undefined
          ? withImported(draft, what, this.specifierOf(place.file, subject))
          : withNewName(draft, what, place.name);
      const results = (await this.resultsOf(tried)).filter((_, at) => isConcerned[at]);
      const [same, now] = [count(results, "same"), whereabouts.describe(place)];
      if (same > 0 && count(results, "differs") === 0) {
        this.draft = tried;
        return void this.findings.push({ what, fate: "followed", now });
      }
      if (same > (nearest?.same ?? 0) || (place.file && !nearest)) nearest = { now, same };
    }
    // What seems to live on is never pruned.
    if (nearest) return void this.findings.push({ what, fate: "changed", now: nearest.now });
    if (mayPrune) this.draft = { ...draft, entries: draft.entries.filter((_, at) => !isConcerned[at]) };
    this.findings.push({ what, fate: mayPrune ? "pruned" : "gone" });
  }

  /** None if it does not load. */
  private async resultsOf({ text, entries }: Draft): Promise<Result[]> {
    const { scope, file, runner } = this;
    const suite = await openUnwritten(scope, { path: file.path, text, id: file.id }, runner);
    const results: Result[] = [];
    if (suite.kind === "suite")
      for (const { input, approved } of entries)
        results.push(resultOf(await suite.run(scope.version, input), approved));
    return results;
  }

  /** The specifier of its module. */
  private get subject(): string | undefined {
    return importsIn(this.draft.text).find((each) => each.startsWith("."));
  }

  /** With an ending only if the cases file writes them. */
  private specifierOf(module: string, like: string): string {
    const style = {
      isTyped: isTypeScript(module) && !/\.[cm]?tsx?$/.test(like),
      isNativeModule: /\.[cm]?js$/.test(like),
    };
    return specifierFor(module, this.file.path, style);
  }

  private note(specifier: string, fate: Finding["fate"], file?: string): void {
    const { root } = this.scope.project;
    const what = relativeName(root, path.resolve(path.dirname(this.file.path), specifier));
    this.findings.push({ what, fate, now: file && relativeName(root, file) });
  }
}

function resultOf(outcome: Outcome, approved: string | undefined): Result {
  if (outcome.kind !== "ran") return "differs";
  const [lost, output] = [exportLostIn(outcome.missingName?.problem), soleOutputOf(outcome)];
  if (lost !== undefined) return { lost };
  const isSame = output && withUnixLineEnds(labelledEntry("1", output)) === `--- 1 ---\n${approved}`;
  return isSame && !outcome.missingName ? "same" : "differs";
}

function lostAmong(results: readonly Result[]): string[] {
  return results.flatMap((result) => (typeof result === "object" ? result.lost : []));
}

function count(results: readonly Result[], kind: Result): number {
  return results.filter((result) => result === kind).length;
}
