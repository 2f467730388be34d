import { lazy } from "../core/lazy";
import { CasesService, withoutDefinition } from "../run/cases/cases-service";
import { LoadedCases, type Opened, type OpenedHere } from "../run/cases/loaded-cases";
import { writtenSettings } from "../run/cases/written-settings";
import { readSource } from "../run/loader/files";
import type { Loader } from "../run/loader/loader";
import type { Runner, VersionRunner } from "../run/runner";
import { Sandbox } from "../run/sandbox/sandbox";
import { versionOf } from "../run/versions/version";

/** A test runner's own way to load a cases file, which never waits. */
export interface RunnersLoader extends Loader {
  /** Whether what it has just loaded, or failed to, is better left to the command's loader. */
  needsHelp(): boolean;
}

const sandbox = lazy(() => new Sandbox(globalThis, { root: process.cwd() }));

/** Opens a cases file in the test runner's process, so that its coverage and debugger see the code, if it can be. */
export function openInProcess(
  file: string,
  root: string,
  loader: RunnersLoader,
  timeoutMs: number,
  commandsRunner: () => Runner,
): { opened: Opened; runner: Runner } | undefined {
  const written = writtenSettings(file, readSource(file));
  if (written.environment || written.mocks) return undefined;
  const cases = new LoadedCases(file, loader, sandbox());
  const opened = cases.open(written) as OpenedHere;
  const settings = opened.kind === "opened" ? opened.plan.settings : {};
  if (loader.needsHelp() || settings.environment || settings.isolation || settings.mocks) return undefined;

  const service = new CasesService(cases, () => opened, { tree: { root } });
  const ask = async (...request: Parameters<VersionRunner["ask"]>): Promise<never> => {
    const [, question, parameters] = request;
    const answer: unknown = await Reflect.apply(Reflect.get(service, question), service, parameters);
    // Only the command's process can see what goes straight to a descriptor.
    return (
      sandbox().hasMissedOutput
        ? commandsRunner()
            .on(versionOf({ root }))
            .ask(...request)
        : answer
    ) as never;
  };
  // The process is not ours, so it has only the working tree, and cannot be restarted.
  const runner = { timeoutMs, on: () => ({ ask, importsOf: () => [], restart: () => undefined }) };
  return { opened: withoutDefinition(opened), runner };
}
