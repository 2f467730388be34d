import { stripVTControlCharacters } from "node:util";
import { lazy } from "../core/lazy";
import { LoadedCases, type Opened } from "../run/loaded-cases";
import type { Loader } from "../run/loader";
import { Sandbox } from "../run/sandbox";

const { jest: runtime } = require("@jest/globals") as typeof import("@jest/globals");

const sandbox = lazy(() => new Sandbox(globalThis));

/** Jest's own `require` brings its transforms, coverage and source maps. */
const jestLoader: Loader = {
  loadFresh(file) {
    runtime.resetModules();
    return require(file) as unknown;
  },
  mapFrame: (frame) => frame,
};

export function openUnderJest(file: string): { cases: LoadedCases; opened: Opened } {
  const cases = new LoadedCases(file, jestLoader, sandbox());
  const opened = cases.open();
  if (opened.kind === "opened") return { cases, opened };
  return { cases, opened: { ...opened, reason: stripVTControlCharacters(opened.reason) } };
}
