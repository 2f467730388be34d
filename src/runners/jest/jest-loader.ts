import { fieldOf, messageOf } from "../../core/errors";
import { isInside, OWN_CODE } from "../../core/paths";
import { isInstalled, readSource } from "../../run/loader/files";
import type { Loaded } from "../../run/loader/loader";
import type { RunnersLoader } from "../in-process";

const { jest: runtime } = require("@jest/globals") as typeof import("@jest/globals");

/** What Jest says of an ES module, a top-level `await` or a style sheet that no transform has taken. */
const FOREIGN_SYNTAX =
  /Cannot use import statement|Unexpected token|Invalid or unexpected token|import\.meta|await is only valid|Unexpected identifier|Missing semicolon|Missing initializer|Unexpected reserved word/;

/** Jest's own `require` brings its transforms, coverage and source maps. */
export class JestLoader implements RunnersLoader {
  private failure?: unknown;

  constructor(private readonly file: string) {}

  loadFresh(): Loaded {
    runtime.resetModules();
    try {
      return { exports: require(this.file) };
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  needsHelp(): boolean {
    if (this.failure === undefined) return Object.keys(require.cache).some(isScript);
    return (
      /^ERR_REQUIRE_/.test(fieldOf(this.failure, "code") ?? "") ||
      FOREIGN_SYNTAX.test(messageOf(this.failure))
    );
  }

  loadedFiles(): string[] {
    return Object.keys(require.cache).filter((file) => !isInside(file, OWN_CODE));
  }

  loadedExports(): unknown[] {
    return this.loadedFiles().map((file): unknown => require.cache[file]?.exports);
  }

  mapFrame(frame: string): string {
    return frame;
  }
}

/** Jest cannot reach what a script with no exports declares. */
function isScript(file: string): boolean {
  const exports: unknown = require.cache[file]?.exports;
  if (isInstalled(file) || typeof exports !== "object" || Reflect.ownKeys(exports ?? {}).length > 0)
    return false;
  const source = /\.[cm]?[jt]sx?$/.test(file) ? readSource(file) : "";
  return /^\s*(?:async |function|class |var |let |const )/m.test(source) && !/\bexports\b/.test(source);
}
