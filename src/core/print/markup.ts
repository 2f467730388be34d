import type { NewPlugin } from "pretty-format";
import { lazy } from "../lazy";
import { isObject, type Key } from "./reflection";

const prettyFormat = lazy(() => require("pretty-format") as typeof import("pretty-format"));

interface Control {
  readonly [field: string]: unknown;
  getAttribute(name: string): string | null;
}

/** A DOM node or list of nodes, or a React element. */
export function isMarkup(value: Record<Key, unknown>): boolean {
  if (typeof value.$$typeof === "symbol") return /^react\..*element$/.test(value.$$typeof.description ?? "");
  return typeof value.cloneNode === "function" && typeof value.nodeType === "number";
}

/** `printProp` prints what a React element's props hold. */
export function markupOf(value: Record<Key, unknown>, printProp: (prop: unknown) => string): string {
  const { format, plugins } = prettyFormat();
  const props: NewPlugin = {
    test: (each: unknown) => isObject(each) && !isMarkup(each),
    serialize: (each: unknown, _config, indent) => printProp(each).replaceAll("\n", `\n${indent}`),
  };
  const node = value.documentElement ?? value;
  if (!plugins.DOMElement.test(node) && !plugins.ReactElement.test(node))
    return String(value.outerHTML ?? value.nodeValue ?? value.nodeName);
  return format(node, { plugins: [plugins.ReactElement, plugins.DOMElement, props] });
}

/** What has been typed or ticked in a form is in no attribute. */
export function enteredIn(node: Record<Key, unknown>): Record<string, unknown> {
  if (typeof node.querySelectorAll !== "function") return {};
  const inside = Reflect.apply(node.querySelectorAll, node, ["input, textarea, option"]) as Iterable<Control>;
  const entered = [node as unknown as Control, ...inside].flatMap((control, index) => {
    const pairs =
      control.tagName === "OPTION"
        ? [["selected", "defaultSelected"]]
        : [
            ["value", "defaultValue"],
            ["checked", "defaultChecked"],
          ];
    return pairs
      .filter(
        ([now = "", initial = ""]) =>
          initial in control && control[now] !== control[initial] && control[now] !== "on",
      )
      .map(
        ([now = ""]) =>
          [
            `${String(control.tagName).toLowerCase()} ${control.getAttribute("name") ?? ""}#${index}.${now}`,
            control[now],
          ] as const,
      );
  });
  return Object.fromEntries(entered);
}
