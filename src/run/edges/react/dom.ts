// The little that we use of the DOM. Its own types would make every browser global look usable in all our code.

export interface Part {
  readonly nodeType: number;
  readonly textContent: string | null;
  readonly firstChild: Part | null;
  readonly nextSibling: Part | null;
}

export interface Element extends Part {
  readonly localName: string;
  readonly attributes: Iterable<{ readonly name: string; readonly value: string }>;
  readonly type?: string;
  readonly value?: string;
  readonly checked?: boolean;
  readonly disabled?: boolean;
  readonly readOnly?: boolean;
  readonly form?: Element | null;
  readonly options?: Iterable<Element>;
  getAttribute(name: string): string | null;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Iterable<Element>;
  appendChild(child: Element): Element;
  replaceChildren(): void;
  remove(): void;
  dispatchEvent(event: object): boolean;
  click(): void;
  focus(): void;
  blur(): void;
  requestSubmit(): void;
}

type EventClass = new (type: string, options: object) => object;

interface Window {
  readonly document: {
    readonly body: Element;
    readonly activeElement: Element | null;
    readonly title: string;
    createElement(name: string): Element;
  };
  readonly localStorage: { clear(): void };
  readonly Event: EventClass;
  readonly MouseEvent: EventClass;
  readonly KeyboardEvent: EventClass;
  addEventListener(type: string, listener: (event: never) => void): void;
  removeEventListener(type: string, listener: (event: never) => void): void;
}

export function dom(): Window {
  return globalThis as unknown as Window;
}

export function isElement(part: Part): part is Element {
  return part.nodeType === 1;
}

export function tidyText(text: string | null): string {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/** In jsdom, `childNodes` is a live list that is slow to walk. */
export function childrenOf({ firstChild }: Part): Part[] {
  const parts: Part[] = [];
  for (let part = firstChild; part; part = part.nextSibling) parts.push(part);
  return parts;
}
