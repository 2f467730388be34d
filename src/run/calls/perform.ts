import { readScript } from "../../core/script/read-script";
import type { Loader } from "../loader/loader";
import { LoadedCode } from "./loaded-code";
import { Transcript, type Stage } from "./transcript";

/** The transcript is printed as it goes, so that it keeps its order with what the code prints. */
export async function perform(
  stage: Omit<Stage, "code">,
  loader: Loader,
  subject: unknown,
  name: string,
  steps: unknown,
): Promise<string> {
  const transcript = new Transcript(subject, name, readScript(steps), {
    ...stage,
    code: new LoadedCode(() => loader.loadedFiles()),
  });
  stage.recording.show = (value) => transcript.show(value);
  await transcript.perform();
  return "";
}
