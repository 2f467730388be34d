import type { Note } from "../core/outputs";

const SENTENCES: Record<Note, string> = {
  "lasting state":
    'The code uses a native addon or vm, whose state outlasts an input. If this case passes alone, set isolation: "process".',
  "differs under the command":
    "assay check gives other output for this case. Jest runs it in a sandbox of its own, where Node's errors and structuredClone's results fail instanceof, NODE_ENV is \"test\", process.argv is Jest's, and Jest's mocks and transforms apply.",
};

export function describeNote(note: Note): string {
  return SENTENCES[note];
}
