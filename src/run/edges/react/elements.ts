// Finds elements as a person does, by their role and name.
import { computeAccessibleName, getRole } from "dom-accessibility-api";
import type { Clues } from "../../../core/clues";
import { groupBy } from "../../../core/group-by";
import { call, scalar, type Step } from "../../../core/script/script";
import { NoSuchName } from "../../calls/interpreter";
import { childrenOf, dom, tidyText, type Element } from "./dom";

const MAX_NAME = 60;
const MAX_WORDS = 40;
const IS_TYPED_IN = /^(?:textbox|searchbox|spinbutton|slider)$/;
const IS_CLICKED = /^(?:button|checkbox|radio)$/;
/** Working out an element's styles takes jsdom longer than all else in a step. */
const UNSTYLED = {
  getComputedStyle: () => ({ getPropertyValue: () => "" }),
  computedStyleSupportsPseudoElements: false,
};

/** `place` counts from 1, among those of the same role and name. */
export function elementFor(role: string, name: string, place: number): Element {
  let count = 0;
  const element = allElements().find(
    (each) => roleOf(each) === role && nameOf(each) === name && ++count === place,
  );
  if (element === undefined) throw new NoSuchName(`there is no ${role} ${JSON.stringify(name)}`, "member");
  return element;
}

/** Where the code has put the focus, if anywhere. Our own steps leave it alone. */
export function focusLine(): string {
  const { activeElement: element, body } = dom().document;
  return element && element !== body ? `focus on ${roleOf(element)} ${JSON.stringify(nameOf(element))}` : "";
}

/** A step for each thing that a user could do. The search fills in what is to be typed. */
export function movesOnPage(hasTimers: boolean): Pick<Clues, "moves" | "words"> {
  const elements = allElements();
  const names = new Map<Element, string>();
  const knownName = (element: Element): string =>
    names.get(element) ?? (names.set(element, nameOf(element)).get(element) as string);
  const byRole = groupBy(elements, roleOf);
  const moves = elements.flatMap((element): Step[] => {
    const [role, actions] = [roleOf(element), actionsFor(element)];
    if (actions.length === 0) return [];
    const name = knownName(element);
    const place = (byRole.get(role) ?? []).filter((each) => knownName(each) === name).indexOf(element) + 1;
    return actions.map(([action = "", ...texts]) => ({
      value: call(action, ...[role, name, ...texts, ...(place > 1 ? [place] : [])].map(scalar)),
    }));
  });
  const words = elements.flatMap((element) =>
    childrenOf(element).flatMap((each) =>
      each.nodeType === 3 ? (each.textContent?.match(/\p{L}{3,}/gu) ?? []) : [],
    ),
  );
  const waits = hasTimers ? [500, 5000].map((ms) => ({ value: call("wait", scalar(ms)) })) : [];
  return { moves: [...moves, ...waits], words: [...new Set(words)].slice(0, MAX_WORDS) };
}

function actionsFor(element: Element): string[][] {
  const role = roleOf(element);
  const key = Object.keys(element).find((each) => /^__react(?:Props|EventHandlers)\$/.test(each));
  const handlers = Object.entries((Reflect.get(element, key ?? "") ?? {}) as object).flatMap(
    ([name, value]) => (typeof value === "function" ? name : []),
  );
  const hears = (pattern: RegExp): boolean => handlers.some((name) => pattern.test(name));
  const isField =
    IS_TYPED_IN.test(role) ||
    (/^(?:input|textarea)$/.test(element.localName) &&
      !IS_CLICKED.test(role) &&
      !/^(?:hidden|file)$/.test(element.type ?? ""));
  if (element.disabled) return [];
  return [
    ...(IS_CLICKED.test(role) || hears(/^on(?:Click|MouseDown)$/) ? [["click"]] : []),
    ...(isField ? [["type", ""]] : []),
    ...Array.from(element.options ?? [], (option) => ["type", tidyText(option.textContent)]),
    ...(hears(/^onKey/) ? ["Enter", "Escape"].map((each) => ["press", each]) : []),
    ...(hears(/^onBlur$/) ? [["leave"]] : []),
    ...(hears(/^onSubmit$/) && !element.querySelector("button:not([type=button]), [type=submit]")
      ? [["submit"]]
      : []),
  ];
}

function allElements(): Element[] {
  return [...dom().document.body.querySelectorAll("*")];
}

/** An element with no role goes by its tag. */
function roleOf(element: Element): string {
  return getRole(element) ?? element.localName;
}

function nameOf(element: Element): string {
  // Most buttons hold only their name, and working it out in full is slow.
  const isPlain =
    element.localName === "button" &&
    !element.querySelector("*") &&
    ![...element.attributes].some(({ name }) => /^(?:aria-|id$|title$)/.test(name));
  if (isPlain && tidyText(element.textContent) !== "")
    return tidyText(element.textContent).slice(0, MAX_NAME).trim();
  const own = element.localName === "form" ? "" : element.textContent;
  const name =
    computeAccessibleName(element, UNSTYLED) ||
    element.getAttribute("placeholder") ||
    element.getAttribute("name") ||
    own;
  return tidyText(name).slice(0, MAX_NAME).trim();
}
