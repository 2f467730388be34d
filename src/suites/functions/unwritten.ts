import type { Crash } from "../../core/outputs";
import type { Runner } from "../../run/runner";
import { casesFileAt, stemOf } from "../project";
import type { Scope } from "../scope";
import type { SearchableSuite } from "../suite";
import { sourceOf } from "./source";
import { functionSuite } from "./suite";

/** Opens a cases file that exists only as this text. */
export async function openUnwritten(
  scope: Scope,
  { path, text, id }: { readonly path: string; readonly text: string; readonly id: string },
  runner: Runner,
): Promise<SearchableSuite | Crash> {
  const file = { ...casesFileAt(scope.project.root, path), stem: stemOf(path), id };
  const opened = await runner.on(scope.version).ask({ ...sourceOf(file), borrowed: text }, "plan", []);
  if (opened.kind === "crashed") return opened;
  return functionSuite(scope, file, runner, opened.plan, text);
}
