// What a project's suites reach already, so that a second run goes on from the first.
import { steer } from "../../core/code/branches";
import type { Pool } from "../../run/process/pool";
import { ownInputs } from "../../search/inputs";
import { traceFiles, withSteering } from "../../search/reach";
import { observeAll } from "../../search/side";
import { textsOf } from "../../search/knowledge/project-texts";
import type { SuiteFile } from "../../suites/found-files";
import { isPinnedSuite, openSuite } from "../../suites/open";
import type { Scope } from "../../suites/scope";
import { isSearchable } from "../../suites/suite";
import type { Ledger } from "../pin/ledger";

/** Gives the suites that `pin` wrote, by the file of their module. It stops when `isLate`. */
export async function noteEarlierSuites(
  scope: Scope,
  pool: Pool,
  ledger: Ledger,
  isLate: () => boolean,
): Promise<Map<string, SuiteFile>> {
  const { version, project } = scope;
  const pinned = new Map<string, SuiteFile>();
  await pool.map(
    project.suiteFiles.filter((file) => file.isSearchable),
    async (file, runner) => {
      const { sources } = textsOf(version.tree);
      const [module] = sources.importedBy(file.path);
      if (module !== undefined && isPinnedSuite(file)) pinned.set(module, file);
      const suite = isLate() ? undefined : await openSuite(scope, file, runner);
      if (suite?.kind !== "suite" || !isSearchable(suite)) return;
      const steered = steer(traceFiles(suite.filesUnderTest(version)));
      const observed = await observeAll({ suite, version: withSteering(version, steered) }, ownInputs(suite));
      const sound = observed.filter(({ crash, missingName }) => !crash && !missingName);
      ledger.noteReach(steered, new Set(sound.flatMap(({ reached }) => reached)));
    },
  );
  return pinned;
}
