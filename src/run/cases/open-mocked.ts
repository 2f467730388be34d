import { crash } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import type { LoadedCases, OpenedHere } from "./loaded-cases";
import { StandIns } from "./stand-ins";

/** Opens a cases file with a spy for each mock. Where the code needs more than that to load, its first input's mocks serve. */
export async function openMocked(
  cases: LoadedCases,
  settings: Settings,
  source: string,
): Promise<OpenedHere> {
  const { mocks = [] } = settings;
  const unwritten = crash("the names in mock are read before the file runs, so write each as a plain string");
  if (mocks.length === 0 && !/\bmock\s*:\s*\{\s*\}/.test(source)) return unwritten;
  const opened = await cases.open(settings);
  if (opened.kind === "opened")
    return opened.plan.settings.mocks?.some((name) => !mocks.includes(name)) ? unwritten : opened;

  const bare = (await cases.openBare(settings)) ?? opened;
  if (bare.kind === "crashed") return opened;
  // A script brings its own replies.
  return bare.plan.settings.inputKind === "script"
    ? bare
    : cases.open(settings, new StandIns(bare.definition, bare.plan.cases[0]?.inputs[0]));
}
