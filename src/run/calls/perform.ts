import { readScript } from "../../core/script/read-script";
import { openingRepliesOf } from "../../core/script/replies";
import { spellStep } from "../../core/script/spell";
import type { Loader } from "../loader/loader";
import type { Running } from "../running";
import type { Recording } from "../sandbox/recording";
import { Interpreter } from "./interpreter";
import { LoadedCode } from "./loaded-code";
import { Replies } from "./replies";
import { Transcript, type Stage } from "./transcript";

/** Call this before the module loads. */
export function repliesFor(steps: unknown, recording: Recording, loader: Loader): Replies {
  const replies = new Replies(readScript(steps), recording);
  const nothing = (): undefined => undefined;
  const code = new LoadedCode(loader);
  const interpreter = new Interpreter(undefined, "", code, {
    onCallback: nothing,
    onRecord: (record) => record,
    onFunction: nothing,
    load: nothing,
  });
  replies.evaluate = (expression) => interpreter.evaluate(expression);
  for (const step of openingRepliesOf(replies.script)) replies.add(step);
  return replies;
}

/** The transcript is printed as it goes, so that it keeps its order with what the code prints. */
export function performerFor(stage: Omit<Stage, "code">, loader: Loader): Running["perform"] {
  return async (subject, name) => {
    const transcript = new Transcript(subject, name, { ...stage, code: new LoadedCode(loader) });
    stage.recording.show = (value) => transcript.show(value);
    await transcript.perform();
    return "";
  };
}

/** How a transcript starts when the module exits as it loads. No later step is taken, and there are no exports. */
export function stepsOfLoading(steps: unknown, search: Stage["search"]): string {
  if (search?.detail === "full") search.clues.exports = { members: [] };
  const taken = [...openingRepliesOf(readScript(steps)).map((step) => spellStep(step)), "load()"];
  return taken.map((step) => `> ${step}\n`).join("");
}
