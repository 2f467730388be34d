// What a person does to an element, as the events that a browser would fire.
import { NoSuchName } from "../../calls/interpreter";
import { dom, tidyText, type Element } from "./dom";

const BUBBLING = { bubbles: true, cancelable: true };
const KEY_CODES: Partial<Record<string, number>> = {
  Enter: 13,
  Escape: 27,
  Tab: 9,
  ArrowUp: 38,
  ArrowDown: 40,
};

/** One with a second parameter is given a text. */
export const ACTIONS: Record<string, (element: Element, text: string) => void> = {
  click(element) {
    if (element.disabled) return;
    for (const type of ["mousedown", "mouseup"])
      element.dispatchEvent(new (dom().MouseEvent)(type, BUBBLING));
    if (element.click === undefined) element.dispatchEvent(new (dom().MouseEvent)("click", BUBBLING));
    else element.click();
  },

  /** Replaces a field's text, or chooses the option that shows this text. */
  type(element, text) {
    if (element.disabled || element.readOnly) return;
    const option = [...(element.options ?? [])].find((each) => tidyText(each.textContent) === text);
    if (element.options && !option)
      throw new NoSuchName(`there is no option ${JSON.stringify(text)}`, "member");
    // React replaces an element's own setter, and would take the change for one that it had made.
    Reflect.set(Object.getPrototypeOf(element) as object, "value", option?.value ?? text, element);
    for (const type of ["input", "change"]) element.dispatchEvent(new (dom().Event)(type, BUBBLING));
  },

  press(element, key) {
    const keyCode = KEY_CODES[key] ?? 0;
    const fire = (type: string): boolean =>
      element.dispatchEvent(
        new (dom().KeyboardEvent)(type, {
          ...BUBBLING,
          key,
          code: key,
          keyCode,
          which: keyCode,
          charCode: type === "keypress" ? keyCode : 0,
        }),
      );
    if (fire("keydown") && key === "Enter" && fire("keypress") && element.localName === "input")
      element.form?.requestSubmit();
    fire("keyup");
  },

  leave(element) {
    element.focus();
    element.blur();
  },

  submit(element) {
    (element.form ?? element).requestSubmit();
  },
};
