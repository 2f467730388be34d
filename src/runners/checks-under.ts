// All that a test runner needs from us, whichever it is.
import fs from "node:fs";
import inspector from "node:inspector";
import path from "node:path";
import { lazy } from "../core/lazy";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import type { CasesService } from "../run/cases/cases-service";
import type { Question, Runner } from "../run/runner";
import { versionOf } from "../run/versions/version";
import { openSuiteNow } from "../suites/open";
import { scanProject } from "../suites/project";
import { filesToOpen } from "../suites/scope";
import { checksOf, type Check } from "../workflows/check-case";

/** The checks that the command would make under a folder. `load` is the test runner's way to load a cases file. */
export function checksUnder(folder: string, load: (file: string) => CasesService): Check[] {
  const root = process.cwd();
  const project = scanProject(root, fs.realpathSync(path.resolve(folder)));
  const scope = { project, version: versionOf({ root }), selection: { filters: [] } };
  return filesToOpen(scope, folder).flatMap((file) => {
    const service = lazy(() => load(file.path));
    const suite = openSuiteNow(scope, file, inThisProcess(service), () => service().plan());
    return checksOf(suite, scope);
  });
}

/** The process is the test runner's, so it has only the working tree, and cannot be restarted. */
function inThisProcess(service: () => CasesService): Runner {
  const ask = (_file: unknown, question: Question, parameters: unknown[]): Promise<never> => {
    const answer: unknown = Reflect.apply(Reflect.get(service(), question), service(), parameters);
    return Promise.resolve(answer as never);
  };
  return {
    // Whoever is stopped at a breakpoint has not hung.
    timeoutMs: inspector.url() === undefined ? DEFAULT_TIMEOUT_MS : Infinity,
    on: () => ({ ask, restart: () => undefined }),
  };
}
