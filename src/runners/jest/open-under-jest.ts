import { fieldOf, messageOf } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { hostRealm } from "../../run/sandbox/conditions";
import { CasesService } from "../../run/cases/cases-service";
import { LoadedCases } from "../../run/cases/loaded-cases";
import type { Loader } from "../../run/loader/loader";
import { Sandbox } from "../../run/sandbox/sandbox";

const { jest: runtime } = require("@jest/globals") as typeof import("@jest/globals");

const MODULE_SYNTAX = /Cannot use import statement|Unexpected token 'export'|Cannot use 'import\.meta'/;

const sandbox = lazy(() => new Sandbox(globalThis));

/** Jest's own `require` brings its transforms, coverage and source maps. */
class JestLoader implements Loader {
  readonly imported = new Set<string>();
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

export function openUnderJest(file: string): CasesService {
  const host = { tree: { root: process.cwd() } };
  const loader = new JestLoader();
  const throughJest = new CasesService(new LoadedCases(file, loader, sandbox()), host);
  // Tests are declared synchronously, and Jest can only load an ES module asynchronously.
  return loader.hasMetEsModule ? new CasesService(outsideJest().casesWithOwnLoader(file), host) : throughJest;
}

/** Jest replaces the `createRequire` that a test can import, so Node's own comes from its process. */
function outsideJest(): typeof import("./open-natively") {
  const nodeRequire = hostRealm.process.getBuiltinModule("module").createRequire(__filename);
  return nodeRequire("./open-natively") as typeof import("./open-natively");
}
