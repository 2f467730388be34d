export function all<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return Array.from(within.querySelectorAll<Found>(selector));
}

/** For an element that the page always has. */
export function one<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  return within.querySelector(selector) as Found;
}

/** It hears of elements that are drawn later, too. */
export function onClick(selector: string, act: (element: HTMLElement) => unknown): void {
  addEventListener("click", ({ target }) => {
    const element = (target as Element).closest<HTMLElement>(selector);
    if (element) act(element);
  });
}

/** Also after Back, when the browser fills the controls in again and fires no event for it. */
export function onInput(update: () => void): void {
  addEventListener("input", update);
  addEventListener("pageshow", () => setTimeout(update));
  update();
}
