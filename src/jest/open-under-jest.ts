import { stripVTControlCharacters } from "node:util";
import { fieldOf, messageOf } from "../core/errors";
import { lazy } from "../core/lazy";
import { hostRealm } from "../run/conditions";
import { LoadedCases, type Opened } from "../run/loaded-cases";
import type { Loader } from "../run/loader";
import { Sandbox } from "../run/sandbox";

const { jest: runtime } = require("@jest/globals") as typeof import("@jest/globals");

const MODULE_SYNTAX = /Cannot use import statement|Unexpected token 'export'|Cannot use 'import\.meta'/;

const sandbox = lazy(() => new Sandbox(globalThis));

/** Jest's own `require` brings its transforms, coverage and source maps. */
class JestLoader implements Loader {
  hasMetEsModule = false;

  loadFresh(file: string): unknown {
    runtime.resetModules();
    try {
      return require(file) as unknown;
    } catch (error) {
      this.hasMetEsModule =
        fieldOf(error, "code") === "ERR_REQUIRE_ESM" || MODULE_SYNTAX.test(messageOf(error));
      throw error;
    }
  }

  mapFrame(frame: string): string {
    return frame;
  }
}

export function openUnderJest(file: string): { cases: LoadedCases; opened: Opened } {
  const loader = new JestLoader();
  const throughJest = open(new LoadedCases(file, loader, sandbox()));
  // Tests are declared synchronously, and Jest can only load an ES module asynchronously.
  return loader.hasMetEsModule ? open(outsideJest().casesWithOwnLoader(file)) : throughJest;
}

function open(cases: LoadedCases): { cases: LoadedCases; opened: Opened } {
  const opened = cases.open();
  if (opened.kind === "opened") return { cases, opened };
  return { cases, opened: { ...opened, reason: stripVTControlCharacters(opened.reason) } };
}

/** Jest replaces the `createRequire` that a test can import, so Node's own comes from its process. */
function outsideJest(): typeof import("./open-natively") {
  const nodeRequire = hostRealm.process.getBuiltinModule("module").createRequire(__filename);
  return nodeRequire("./open-natively") as typeof import("./open-natively");
}
