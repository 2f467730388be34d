import type { Step } from "../../practice/exercise";
import { git } from "../../run/versions/git";

/** Kept in git's own settings, since asking for a hint should change no file. */
const KEY = "assay.hints";

/** The step's hints so far, with one more than last time. */
export async function nextHints(root: string, { name, hints }: Step): Promise<string[]> {
  const [step, given] = (await git(root, ["config", "--local", KEY]).catch(() => "")).split(" ");
  const count = Math.min((step === name ? Number(given) || 0 : 0) + 1, hints.length);
  await git(root, ["config", "--local", KEY, `${name} ${count}`]);
  return hints.slice(0, count);
}
