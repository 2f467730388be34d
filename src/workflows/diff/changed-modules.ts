// The modules that have changed, and the choice of others that lead to them.
import path from "node:path";
import { both, SIDE_NAMES, type SideName } from "../../core/both";
import type { ChangedCode } from "../../search/changed-code";
import { isFile } from "../../store/files";
import type { ByModule } from "./compare-modules";
import type { Caveat, Findings } from "./findings";
import { ImportGraph } from "./import-graph";
import { hasEdge, type ModuleComparison } from "./open-modules";
import { isNamedIn } from "./source-files";
import type { Upgrade } from "./upgrades";

/** How many modules that have not changed are driven: the nearest importers, and the entry points above them. */
const MAX_NEAREST = 4;
const MAX_ENTRIES = 2;
const MAX_READERS = 12;

/** Modules go by their names on the new side. */
export class ChangedModules {
  readonly names: readonly string[];
  readonly graph: ImportGraph;
  /** The service, screen or program in which changes to several modules come together. */
  readonly application: string | undefined;
  private readonly changes: ChangedCode;

  constructor(comparison: ModuleComparison, sources: readonly string[]) {
    const { scopes, changes } = comparison;
    const nameOf = (name: string): string => changes.namesOf(name).after;
    const trees = both((side) => scopes[side].version.tree);
    this.changes = changes;
    this.names = [...new Set(sources.filter((name) => changes.named(name)).map(nameOf))];
    this.graph = new ImportGraph(trees, sources, nameOf);
    this.application = this.shared(this.graph.joining(this.names))
      .slice(0, MAX_NEAREST)
      .find((name) => hasEdge(comparison, name));
  }

  /** Each module that only one side has. */
  get caveats(): Caveat[] {
    return this.names.flatMap((id) => {
      const [side, other] = this.sidesOf(id);
      return side && !other ? { id, kind: "one-sided module", side } : [];
    });
  }

  /** Those that have changed, and those that read another changed file or use an upgraded package. */
  toDriveFirst(otherFiles: readonly string[], upgrades: readonly Upgrade[]): string[] {
    const { graph } = this;
    const readers = this.shared([
      ...otherFiles.flatMap((file) => [
        ...graph.importersOf(file),
        ...[...graph.texts].flatMap(([name, text]) => (isNamedIn(text, file) ? name : [])),
      ]),
      ...upgrades.flatMap(({ name, isInstalled }) => (isInstalled ? graph.usersOfPackage(name) : [])),
    ]);
    return this.shared([...this.names, ...readers.slice(0, MAX_READERS)]);
  }

  /** A few of those above the `open` modules, and all that an export which is gone may have broken. None has been driven yet. */
  callersToDrive(open: readonly string[], found: ByModule): string[] {
    const { graph, names } = this;
    const exportsOf = (name: string): Findings["exports"] => found.get(name)?.exports ?? [];
    const reshaped = names.filter((name) => exportsOf(name).length > 0);
    const above = this.shared(graph.above([...open, ...reshaped])).filter((name) => !found.has(name));
    const breaking = names.filter(
      (name) => this.sidesOf(name).length < 2 || exportsOf(name).some(({ change }) => change !== "added"),
    );
    return this.shared([
      ...breaking.flatMap((name) => graph.importersOf(name)).filter((name) => above.includes(name)),
      ...above.slice(0, MAX_NEAREST),
      ...above.filter((name) => graph.isOffered(name)).slice(0, MAX_ENTRIES),
      ...above.filter((name) => name === this.application),
    ]);
  }

  /** Those that both sides have, each once. */
  shared(names: readonly string[]): string[] {
    return [...new Set(names)].filter((name) => this.sidesOf(name).length === 2);
  }

  private sidesOf(name: string): SideName[] {
    const { changes } = this;
    return SIDE_NAMES.filter((side) => isFile(path.join(changes.roots[side], changes.namesOf(name)[side])));
  }
}
