import path from "node:path";
import { fieldOf } from "../../core/errors";

const MAX_FRAMES = 5;
const OUR_FOLDER = path.dirname(__dirname) + path.sep;
const NOT_THE_USERS = /node_modules|[( ]node:|<anonymous>(\)|:1:1)$/;

/** The frames of an error's stack that are in the user's own code. */
export function userFrames(error: unknown, mapFrame: (frame: string) => string, root: string): string[] {
  const frames = (fieldOf(error, "stack") ?? "").split("\n").filter((line) => /^\s+at /.test(line));
  const theirs = frames.filter((frame) => !NOT_THE_USERS.test(frame) && !frame.includes(OUR_FOLDER));
  return theirs.slice(0, MAX_FRAMES).map((frame) => mapFrame(frame.trim()).replace(root + path.sep, ""));
}
