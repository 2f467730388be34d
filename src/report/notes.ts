import type { Note } from "../core/outputs";
import type { EdgeName } from "../core/script/edges";
import type { Settings } from "../core/plan";

const SENTENCES: Record<Note, string> = {
  function: "Not pinned: what a function in it does. Call it in run, and return what it gives.",
  "private fields":
    "Not pinned: the private fields of an object in it that shows as empty. Give its class a printer, under printers.",
  "weak collection": "Not pinned: what a WeakMap or WeakSet in it holds.",
  "pending promise": "Not pinned: what a promise in it will give. Await it in run.",
  "open stream": "Not pinned: the rest of a stream or socket in it, which had not ended.",
  "endless getters": "Not pinned: the getters of objects that their own class's getters make.",
  "unread contents":
    "Not pinned: what a promise, stream or body in it holds. A matcher cannot wait, so read it first.",
  "upgrade from 0.1.0":
    "The rules of release 0.1.0 would have passed this: the text has only gained what they left out. If the code has not changed since it was approved, this is an upgrade.",
  "upgrade from 0.2.0":
    "The rules of release 0.2.0 would have passed this: its Date, virtual clock and contained files were less like Node's, and a .json master was not JSON. If the code has not changed since it was approved, this is an upgrade.",
  secrets:
    "Not pinned: the secrets that it met. Each is shown as secret- and the name of its variable or setting.",
  "own files":
    "Not pinned: assay's own files, and the settings of git and editors, which were left out of a folder that it listed.",
  logs: "Not pinned: what it logged, which those who use it do not see.",
  tolerance: "The output differs from what is approved, and passes only within the tolerance.",
  "byte order mark":
    "The approved file starts with U+FEFF and the output does not. That passes, since editors add it. If the code used to print it, this is a change.",
  "lasting state":
    'The code uses a native addon or vm, whose state outlasts an input. If this case passes alone, set isolation: "process".',
  "differs under the command":
    "assay check gives other output for this case. The test runner's process differs: under Jest, for one, Node's errors and structuredClone's results fail instanceof, NODE_ENV is \"test\", process.argv is Jest's, and Jest's mocks and transforms apply.",
};

export function describeNote(note: Note): string {
  return SENTENCES[note];
}

const LEFT_OUT: Record<EdgeName, string[]> = {
  http: ["logs", "headers of one transfer, such as date", "stacks in error pages"],
  react: ["logs", "bare wrappers", "the order of classes", "ids and test attributes"],
  program: [],
};

/** What no transcript shows at this edge, as a list in words. It is empty if they show everything. */
export function leftOutAt({ edge, databases = [] }: Pick<Settings, "edge" | "databases">): string {
  const hasSql = databases.some((name) => /^(?:pg|mysql)/.test(name));
  return [
    ...(edge ? LEFT_OUT[edge] : []),
    ...(hasSql ? ["queries for the server's version or name"] : []),
  ].join("; ");
}
