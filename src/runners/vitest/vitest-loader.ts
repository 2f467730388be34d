import { isMainThread } from "node:worker_threads";
import { lazy } from "../../core/lazy";
import { isInside, OWN_CODE } from "../../core/paths";
import { isAsset } from "../../run/loader/compile/assets";
import type { Loaded } from "../../run/loader/loader";
import { Sources } from "../../run/loader/sources";
import type { RunnersLoader } from "../in-process";

const sources = lazy(() => new Sources({ root: process.cwd() }));

/** Vitest's own `import` brings its transforms, coverage and source maps. */
export class VitestLoader implements RunnersLoader {
  readonly waits = true;
  /** Vitest does not tell which files it has loaded, so they are worked out from the text. */
  private readonly files = lazy(() => {
    const seen = new Set<string>();
    sources().prepare({ file: this.file, query: "", isNative: false }, seen);
    return [...seen];
  });
  private readonly required = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly load: (file: string) => Promise<unknown>,
  ) {}

  async loadFresh(): Promise<Loaded> {
    // Vitest leaves `require` to Node, which would keep a module from one input to the next.
    const stale = [...this.files(), ...this.required].filter(
      (file) => !isInside(file, OWN_CODE) && !file.endsWith(".node"),
    );
    for (const file of stale) Reflect.deleteProperty(require.cache, file);
    const known = new Set(Object.keys(require.cache));
    const { default: definition } = (await this.load(this.file)) as { default?: unknown };
    for (const file of Object.keys(require.cache)) if (!known.has(file)) this.required.add(file);
    return { exports: { default: definition } };
  }

  /** A thread cannot change its time zone. A recorded script looks classes up among loaded modules. */
  needsHelp(input = ""): boolean {
    const isForeign = (file: string): boolean => {
      const resolved = { file, query: "", isNative: false };
      return isAsset(resolved) || sources().get(resolved).isScript === true;
    };
    return !isMainThread || /\b(?:standIn|errorOf)\(/.test(input) || this.files().some(isForeign);
  }

  loadedFiles(): string[] {
    return this.files();
  }

  loadedExports(): unknown[] {
    return [];
  }

  mapFrame(frame: string): string {
    return frame;
  }
}
