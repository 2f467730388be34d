import { Pool } from "../../run/pool";
import { Filters } from "../../suites/filters";
import { isCasesFile, scanProject, type Project } from "../../suites/project";
import { checkEach, resultOf, type Checked, type CheckOptions, type CheckResult } from "../check";
import { requireCases } from "../open-suites";
import { affects, isSetting } from "./affected";
import { FileWatcher, type FileChange } from "./file-watcher";

export interface WatchOptions extends CheckOptions {
  readonly timeoutMs: number;
  /** Gets every case's latest verdict, and how many of them are fresh. */
  readonly onResult: (result: CheckResult, rerun: number) => void;
  readonly onError: (error: unknown) => void;
}

/** An editor may take several steps to save. */
const SETTLE_MS = 3;
const SUITE_FILE = /[\\/](?:config|testsuite)\.[^.]+$/;

/** Checks again whatever a change affects. Each round has new processes, as a plain check would. */
export class Watch {
  private readonly latest = new Map<string, Checked>();
  private readonly changes = new Set<string>();
  private readonly watcher: FileWatcher;
  private readonly filters: Filters;
  private project?: Project;
  private spare?: Pool;
  private running?: { pool: Pool; files: ReadonlySet<string> };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly root: string,
    private readonly options: WatchOptions,
  ) {
    requireCases(this.scanned());
    this.filters = new Filters(this.scanned(), options.filters, options.shard);
    this.watcher = new FileWatcher(root, (change) => this.notice(change));
  }

  /** Rejects, and stops watching, if the first round cannot be run. */
  async start(): Promise<void> {
    try {
      await this.watcher.ready();
      this.project = undefined;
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

  private scanned(): Project {
    return (this.project ??= scanProject(this.root));
  }

  private notice({ file, isStructural }: FileChange): void {
    if (isStructural) this.project = undefined;
    if (isSetting(file) || file.includes("node_modules")) this.dropSpare();
    this.changes.add(file);
    // Nothing is known yet of what a running file imports.
    const running = Array.from(this.running?.files ?? [], (each) => ({ file: each, cases: [] }));
    if (
      isCasesFile(file) ||
      SUITE_FILE.test(file) ||
      this.areOutdated(running) ||
      this.areOutdated([...this.latest.values()])
    )
      this.schedule();
    else if (this.running === undefined) this.changes.delete(file);
  }

  private areOutdated(checked: readonly Checked[]): boolean {
    return [...this.changes].some((file) => checked.some((each) => affects(file, each)));
  }

  private schedule(): void {
    // The round is out of date, and may be stuck in the very loop that has just been mended.
    this.running?.pool.close();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.round().catch(this.options.onError), SETTLE_MS);
  }

  private async round(): Promise<void> {
    const project = this.scanned();
    for (const checked of this.latest.values()) {
      if (this.areOutdated([checked])) this.latest.delete(checked.file);
    }
    this.changes.clear();
    requireCases(project);
    const isDue = ({ path }: { path: string }): boolean => !this.latest.has(path);
    const [casesFiles, textTests] = [project.casesFiles.filter(isDue), project.textTests.filter(isDue)];
    const fresh = await this.checkUnlessOvertaken({ ...project, casesFiles, textTests });
    if (fresh === undefined) return;

    for (const checked of fresh) this.latest.set(checked.file, checked);
    if (this.areOutdated(fresh)) return this.schedule();
    const all = [...project.casesFiles, ...project.textTests].flatMap(
      ({ path }) => this.latest.get(path) ?? [],
    );
    this.options.onResult(resultOf(project, this.filters, all), fresh.flatMap(({ cases }) => cases).length);
    this.watcher.follow(fresh.flatMap(({ imports = [] }) => imports));
    this.spare = this.newPool();
    this.spare.warmUp(casesFiles.map(({ path }) => path));
  }

  private async checkUnlessOvertaken(project: Project): Promise<Checked[] | undefined> {
    const pool = this.spare ?? this.newPool();
    const running = { pool, files: new Set(project.casesFiles.map(({ path }) => path)) };
    [this.spare, this.running] = [undefined, running];
    try {
      await pool.refresh();
      const checked = await checkEach(project, pool, this.filters, { ...this.options, withImports: true });
      return pool.signal.aborted ? undefined : checked;
    } catch (error) {
      if (pool.signal.aborted) return undefined;
      throw error;
    } finally {
      pool.close();
      if (this.running === running) this.running = undefined;
    }
  }

  private newPool(): Pool {
    return new Pool({ root: this.root }, this.options.timeoutMs);
  }

  private dropSpare(): void {
    this.spare?.close();
    this.spare = undefined;
  }
}
