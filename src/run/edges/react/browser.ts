// What a browser does with an event once the page's own handlers have run. Each returns the way back.
import { dom } from "./dom";

interface PageEvent {
  readonly error: unknown;
  readonly defaultPrevented: boolean;
  preventDefault(): void;
}

/** A browser hears of what a handler throws, and its caller does not. */
export function hearErrors(report: (error: unknown) => void): () => void {
  return hear("error", (event) => {
    event.preventDefault();
    report(event.error);
  });
}

/** Unless a handler prevents it, sending a form loads another page. */
export function hearDepartures(say: (line: string) => void): () => void {
  return hear("submit", (event) => {
    if (!event.defaultPrevented) say("the browser sends the form, and leaves the page");
    event.preventDefault();
  });
}

function hear(type: string, listener: (event: PageEvent) => void): () => void {
  dom().addEventListener(type, listener);
  return () => dom().removeEventListener(type, listener);
}
