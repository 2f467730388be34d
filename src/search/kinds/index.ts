import type { Code } from "../../core/code/syntax";
import { lazy } from "../../core/lazy";
import { isTypeScript } from "../../run/loader/files";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import { shrinksOf } from "../policies/shrinking";
import type { InputKind } from "./input-kind";

const json = lazy(() => require("./json") as typeof import("./json"));
const edges = lazy(() => require("../edges/space") as typeof import("../edges/space"));
const scripts = lazy(() => require("./scripts") as typeof import("./scripts"));

/** The one place where a search asks which kind of input a suite takes. */
export function inputKindOf(suite: SearchableSuite, code: () => readonly Code[]): InputKind {
  if (suite.generator) return drawnFrom(suite.generator);
  if (suite.settings.inputKind !== "script") return json().jsonLike(suite, code());
  if (suite.settings.edge) return edges().scriptsAtEdge(suite.settings.edge);
  return scripts().scriptsOfCalls(code().some(({ file }) => isTypeScript(file)));
}

export function drawnFrom(source: InputSource): InputKind {
  return { home: "examples", source, simpler: shrinksOf(source) };
}
