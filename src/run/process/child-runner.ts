import pLimit from "p-limit";
import { groupBy } from "../../core/group-by";
import { kindOf } from "../cases/written-settings";
import type { CasesSource, Runner, VersionRunner } from "../runner";
import type { ProcessKind } from "../sandbox/process-kind";
import type { Tree } from "../versions/tree";
import type { Substitutes, Version } from "../versions/version";
import { startProcess } from "./head-start";
import type { RunnerProcess } from "./runner-process";

/** A process, and what it has been told so far. */
interface Child {
  readonly root: string;
  readonly process: RunnerProcess;
  /** Each with its text, if that is borrowed. */
  readonly openFiles: Map<string, string | undefined>;
  substitutes: Substitutes;
}

/** Runs each tree's code in a child process of the kind that it needs, and replaces one that user code kills. */
export class ChildRunner implements Runner {
  /** Lowers the limit on its processes' memory. */
  maxResidentMib?: number;
  private readonly children = new Map<string, Child>();
  private readonly queues = new Map<string, pLimit.Limit>();
  private readonly spendOnOpening = new Set<string>();

  /** `imports` are by cases file. They are kept here, since a process may be replaced after each input. */
  constructor(
    readonly timeoutMs: number,
    readonly signal: AbortSignal,
    private readonly imports = new Map<string, Set<string>>(),
  ) {}

  on(version: Version): VersionRunner {
    const { root } = version.tree;
    return {
      ask: (...request) => this.queueFor(root)(() => this.ask(version, ...request)) as Promise<never>,
      importsOf: ({ path }) => [...(this.imports.get(path) ?? [])],
      restart: () =>
        void this.queueFor(root)(() => {
          for (const child of this.children.values()) if (child.root === root) child.process.stop();
        }),
    };
  }

  /** Starts a tree's process and compiles these files ahead of need. None of the user's code runs. */
  warmUp(tree: Tree, files: readonly CasesSource[] = []): void {
    if (files.length === 0) this.childFor(tree, "open");
    for (const [kind, own] of groupBy(files, kindOf)) {
      const { process } = this.childFor(tree, kind);
      void this.queueFor(tree.root)(() => process.call("prepare", own));
    }
  }

  /** Makes its processes quicker on their first case. It is worth it only while nobody waits. */
  dryRun(): void {
    for (const { root, process } of this.children.values())
      void this.queueFor(root)(() => process.call("dryRun", []));
  }

  /** Forgets what `warmUp` compiled from files that have changed since. */
  refresh(): void {
    for (const { root, process } of this.children.values())
      void this.queueFor(root)(() => process.call("refresh", []));
  }

  stop(): void {
    for (const { process } of this.children.values()) process.stop();
  }

  private async ask(
    version: Version,
    ...[file, question, parameters, limitMs = this.timeoutMs]: Parameters<VersionRunner["ask"]>
  ): Promise<unknown> {
    const child = this.childFor(version.tree, kindOf(file));
    const { process, openFiles } = child;
    process.maxResidentMib = this.maxResidentMib ?? process.maxResidentMib;
    if (
      !openFiles.has(file.path) ||
      (file.borrowed !== undefined && file.borrowed !== openFiles.get(file.path))
    ) {
      await process.call("prepare", [file]);
      // Where opening a file spends its process, its inputs would never get a clean one.
      const settings = this.spendOnOpening.has(file.path) ? file.settings : undefined;
      const opened = await process.call("open", [file.path, settings, file.release], this.timeoutMs);
      if (process.isSpent) this.spendOnOpening.add(file.path);
      if (opened?.kind !== "crashed") openFiles.set(file.path, file.borrowed);
      else openFiles.delete(file.path);
      if (opened?.kind === "crashed" || question === "plan") return this.afterwards(child, file, opened);
      if (process.isSpent) {
        process.stop();
        return this.ask(version, file, question, parameters, limitMs);
      }
    }
    if (question !== "draw") await changeSubstitutes(child, version.substitutes);
    return this.afterwards(
      child,
      file,
      await process.call("ask", [file.path, question, parameters, version.mutant], limitMs),
    );
  }

  private afterwards({ process }: Child, { path }: CasesSource, answer: unknown): unknown {
    const imports = this.imports.get(path) ?? new Set();
    this.imports.set(path, imports);
    for (const file of process.newImports.splice(0)) imports.add(file);
    if (process.isSpent) process.stop();
    return answer;
  }

  /** A process takes one call at a time. */
  private queueFor(root: string): pLimit.Limit {
    if (!this.queues.has(root)) this.queues.set(root, pLimit(1));
    return this.queues.get(root) as pLimit.Limit;
  }

  private childFor(tree: Tree, kind: ProcessKind): Child {
    this.signal.throwIfAborted();
    const { root } = tree;
    const known = this.children.get(kind + root);
    if (known !== undefined && known.process.death === undefined) return known;
    const child = {
      root,
      process: startProcess(tree, kind),
      openFiles: new Map<string, string | undefined>(),
      substitutes: new Map(),
    };
    this.children.set(kind + root, child);
    return child;
  }
}

async function changeSubstitutes(child: Child, substitutes: Substitutes): Promise<void> {
  const changes = [...new Set([...child.substitutes.keys(), ...substitutes.keys()])]
    .filter((file) => child.substitutes.get(file) !== substitutes.get(file))
    .map((file) => [file, substitutes.get(file)] as const);
  child.substitutes = substitutes;
  if (changes.length > 0) await child.process.call("changeSubstitutes", [changes]);
}
