import { lazy } from "../../core/lazy";
import type { SentInput } from "../../core/observation";
import { readScript } from "../../core/script/read-script";
import { openingRepliesOf, replyIn } from "../../core/script/replies";
import { isCallOf, type Script } from "../../core/script/script";
import { spellStep } from "../../core/script/spell";
import type { Cue } from "../cases/cue";
import type { Running } from "../running";
import type { Printout } from "../sandbox/printout";
import { Interpreter } from "./interpreter";
import type { LoadedCode } from "./loaded-code";
import { Replies } from "./replies";
import { Transcript } from "./transcript";

const nothing = (): undefined => undefined;
const NO_LISTENERS = {
  onCallback: nothing,
  onRecord: (record: object) => record,
  onFunction: nothing,
  load: nothing,
};

export function scriptCue(input: SentInput): Cue {
  const script = lazy(() => (typeof input === "string" ? readScript(JSON.parse(input)) : input));
  // Of a tree, only the step that gives a seed is spelled out.
  const value = (): unknown =>
    typeof input === "string"
      ? JSON.parse(input)
      : input.filter((step) => isCallOf(step.value, "seedRandom")).map((step) => spellStep(step));
  let current: Running;
  return {
    value,
    loadKey: (sought) =>
      script()
        .filter((step) => {
          const name = replyIn(step)?.name;
          return name !== undefined && (name.startsWith("process.") || sought.has(name));
        })
        .map((step) => spellStep(step))
        .join(),
    prepare(running, printout, code) {
      current = running;
      running.replies = openingReplies(script(), printout, code());
    },
    play(definition, stageOf) {
      const stage = stageOf();
      current.clues = stage.search?.signs.clues;
      // The transcript is printed as it goes, so that it keeps its order with what the code prints.
      current.perform = async (subject, name) => {
        const transcript = new Transcript(subject, name, stage, current.replies as Replies);
        stage.printout.show = (parameter) => transcript.looks.ofParameter(parameter);
        await transcript.perform();
        return "";
      };
      return definition.run(value());
    },
    // No later step is taken, and there are no exports.
    textOnExit(search) {
      if (search?.signs.clues) search.signs.clues.exports = { members: [] };
      const taken = [...openingRepliesOf(script()).map((step) => spellStep(step)), "load()"];
      return taken.map((step) => `> ${step}\n`).join("");
    },
  };
}

function openingReplies(script: Script, printout: Printout, code: LoadedCode): Replies {
  const replies = new Replies(script, printout);
  const interpreter = lazy(() => new Interpreter(undefined, "", code, NO_LISTENERS));
  replies.evaluate = (expression) => interpreter().evaluate(expression);
  for (const step of openingRepliesOf(script)) replies.add(step);
  return replies;
}
