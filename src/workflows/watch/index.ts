import { Pool } from "../../run/process/pool";
import type { SuiteFile } from "../../suites/found-files";
import { dependenciesWhileRunning, sourceOf } from "../../suites/open";
import { isSetting, maySetUpSuite, scanProject } from "../../suites/project";
import { filesToOpen, type Scope } from "../../suites/scope";
import type { Dependencies } from "../../suites/suite";
import { checkFile, resultOf, type CheckedSuite, type CheckResult } from "../check";
import { FileWatcher, type FileChange } from "./file-watcher";

export interface WatchOptions {
  readonly timeoutMs: number;
  /** Gets every case's latest verdict, and how many of them are fresh. */
  readonly onResult: (result: CheckResult, rerun: number) => void;
  readonly onError: (error: unknown) => void;
}

interface WatchedSuite extends CheckedSuite {
  readonly dependencies: Dependencies;
}

/** An editor may take several steps to save. */
const SETTLE_MS = 3;

/** Checks again whatever a change affects. Each round has new processes, as a plain check would. */
export class Watch {
  private readonly latest = new Map<string, WatchedSuite>();
  private readonly changes = new Set<string>();
  private readonly watcher: FileWatcher;
  private needsScan = true;
  private spare?: Pool;
  private running?: { pool: Pool; dependencies: readonly Dependencies[] };
  private timer?: NodeJS.Timeout;

  constructor(
    private scope: Scope,
    private readonly options: WatchOptions,
  ) {
    this.watcher = new FileWatcher(scope.project.root, (change) => this.notice(change));
  }

  /** Rejects, and stops watching, if the first round cannot be run. */
  async start(): Promise<void> {
    try {
      await this.watcher.ready();
      await this.round();
    } catch (error) {
      await this.watcher.close();
      throw error;
    }
  }

  rerunAll(): void {
    this.latest.clear();
    this.schedule();
  }

  private notice({ file, isStructural }: FileChange): void {
    this.needsScan ||= isStructural;
    if (file.endsWith(".json") || isSetting(file) || file.includes("node_modules")) this.dropSpare();
    this.changes.add(file);
    const known = Array.from(this.latest.values(), ({ dependencies }) => dependencies);
    const isOutdating = [...(this.running?.dependencies ?? []), ...known].some((each) =>
      this.isOutdated(each),
    );
    if (maySetUpSuite(file) || isOutdating) this.schedule();
    else if (this.running === undefined) this.changes.delete(file);
  }

  private isOutdated({ include }: Dependencies): boolean {
    return [...this.changes].some(include);
  }

  private schedule(): void {
    // The round is out of date, and may be stuck in the very loop that has just been mended.
    this.running?.pool.close();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.round().catch(this.options.onError), SETTLE_MS);
  }

  private async round(): Promise<void> {
    if (this.needsScan) this.scope = { ...this.scope, project: scanProject(this.scope.project.root) };
    this.needsScan = false;
    for (const [file, { dependencies }] of this.latest)
      if (this.isOutdated(dependencies)) this.latest.delete(file);
    this.changes.clear();
    const { scope } = this;
    const files = filesToOpen(scope);
    const due = files.filter(({ path }) => !this.latest.has(path));
    const started = Date.now();
    const fresh = await this.checkUnlessOvertaken(scope, due);
    if (fresh === undefined) return;

    for (const checked of fresh) this.latest.set(checked.suite.file.path, checked);
    this.watcher.follow(
      fresh.flatMap(({ dependencies }) => dependencies.files),
      started,
    );
    if (fresh.some(({ dependencies }) => this.isOutdated(dependencies))) return this.schedule();
    const result = resultOf(
      scope,
      files.flatMap(({ path }) => this.latest.get(path) ?? []),
    );
    this.options.onResult(result, fresh.flatMap(({ cases }) => cases).length);
    this.spare = new Pool(this.options.timeoutMs);
    this.spare.warmUp(scope.version.tree, due.filter(({ isSearchable }) => isSearchable).map(sourceOf));
    for (const runner of this.spare.runners) runner.dryRun();
  }

  private async checkUnlessOvertaken(
    scope: Scope,
    files: readonly SuiteFile[],
  ): Promise<WatchedSuite[] | undefined> {
    const pool = this.spare ?? new Pool(this.options.timeoutMs);
    const running = { pool, dependencies: files.map(dependenciesWhileRunning) };
    [this.spare, this.running] = [undefined, running];
    try {
      for (const runner of pool.runners) runner.refresh();
      const watched = await pool.map(files, async (file, runner) => {
        const { suite, cases } = await checkFile(scope, file, runner);
        const hasCrashed = cases.some(({ crash }) => crash);
        return { suite, cases, dependencies: suite.dependencies(scope.version, hasCrashed) };
      });
      return pool.signal.aborted ? undefined : watched;
    } catch (error) {
      if (pool.signal.aborted) return undefined;
      throw error;
    } finally {
      pool.close();
      if (this.running === running) this.running = undefined;
    }
  }

  private dropSpare(): void {
    this.spare?.close();
    this.spare = undefined;
  }
}
