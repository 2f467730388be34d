import { lazy } from "../core/lazy";
import type { Settings } from "../core/plan";
import { CasesService, withoutDefinition } from "../run/cases/cases-service";
import { LoadedCases, type Opened, type OpenedHere } from "../run/cases/loaded-cases";
import { writtenSettings } from "../run/cases/written-settings";
import { readSource } from "../run/loader/files";
import type { Loader } from "../run/loader/loader";
import type { CasesSource, Runner, VersionRunner } from "../run/runner";
import { Sandbox } from "../run/sandbox/sandbox";
import { versionOf } from "../run/versions/version";

/** A test runner's own way to load a cases file. */
export interface RunnersLoader extends Loader {
  /** Its loads are promises, which cannot be awaited while tests are being declared. */
  readonly waits?: boolean;
  /** Whether what it has just loaded, or failed to, is better left to the command's loader: at all, or for this input. */
  needsHelp(input?: string): boolean;
}

const sandbox = lazy(() => new Sandbox(globalThis, { root: process.cwd() }, "shared"));

/**
 * Runs a cases file in the test runner's process, so that its coverage and debugger see the code, where that can be
 * done. It also opens the file, unless its loader waits.
 */
export function openInProcess(
  { path: file, release }: CasesSource,
  root: string,
  loader: RunnersLoader,
  timeoutMs: number,
  commandsRunner: () => Runner,
): { opened?: Opened; runner: Runner } | undefined {
  const written = { ...writtenSettings(file, readSource(file)), release };
  if (needsOwnProcess(written)) return undefined;
  const cases = new LoadedCases(file, loader, sandbox());
  const opening = lazy(() => cases.open(written));
  const needsHelp = (opened: OpenedHere, input?: string): boolean =>
    (opened.kind === "crashed" ? loader.waits === true : needsOwnProcess(opened.plan.settings)) ||
    loader.needsHelp(input);
  const opened = loader.waits ? undefined : (opening() as OpenedHere);
  if (opened && needsHelp(opened)) return undefined;

  const service = new CasesService(cases, opening, { tree: { root } });
  const ask = async (...request: Parameters<VersionRunner["ask"]>): Promise<never> => {
    const [, question, parameters] = request;
    const askCommand = (): Promise<unknown> =>
      commandsRunner()
        .on(versionOf({ root }))
        .ask(...request);
    if (loader.waits && needsHelp(await opening(), JSON.stringify(parameters[0])))
      return askCommand() as never;
    const answer: unknown = await Reflect.apply(Reflect.get(service, question), service, parameters);
    // Only the command's process can see what goes straight to a descriptor.
    return (sandbox().hasMissedOutput ? askCommand() : answer) as never;
  };
  // The process is not ours, so it has only the working tree, and cannot be restarted.
  const runner = { timeoutMs, on: () => ({ ask, importsOf: () => [], restart: () => undefined }) };
  return { opened: opened && withoutDefinition(opened), runner };
}

/** A test runner's process has done real things, and cannot be walled. */
function needsOwnProcess({ environment, isolation, mocks, effects }: Settings): boolean {
  return effects === "contained" || Boolean(environment ?? isolation ?? mocks);
}
