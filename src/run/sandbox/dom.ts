import { UserError } from "../../core/errors";
import { requireTool } from "../loader/files";
import type { Tree } from "../versions/tree";
import { Patches } from "./patches";
import type { Realm } from "./realm";

interface Window extends Record<string, unknown> {
  readonly document: object;
  close(): void;
}

export interface Jsdom {
  JSDOM: new (html: string, options: object) => { window: Window };
  VirtualConsole: new () => { on(event: string, listener: (error: Error) => void): void };
}

/** Node has these too, but the DOM accepts only its own. */
const REPLACED = /^(?:\w*Event|EventTarget|Abort\w+|Blob|File|FormData|DOMException|navigator|\w+Storage)$/;
const ITSELF = ["window", "self", "top", "parent", "frames"];

/** jsdom itself is loaded once, by Node. */
export function jsdomFor(casesFile: string, tree: Tree): Jsdom {
  const jsdom = requireTool("jsdom", casesFile, tree) as Jsdom | undefined;
  if (jsdom !== undefined) return jsdom;
  throw new UserError(
    'environment: "jsdom" needs the jsdom package. Install it: npm install --save-dev jsdom',
  );
}

/** Makes the global object a new window, so that `window.x` and `x` are one variable. Returns the way back. */
export function openWindow(
  realm: Realm,
  { JSDOM, VirtualConsole }: Jsdom,
  onError: (error: unknown) => void,
): () => void {
  const virtualConsole = new VirtualConsole();
  // A browser only logs what an event listener throws, and so would hide it from the text.
  virtualConsole.on("jsdomError", (error) => onError(error.message));
  const { window } = new JSDOM("<!doctype html>", { url: "http://localhost/", virtualConsole });
  const patches = new Patches();
  const inherited = ["addEventListener", "removeEventListener", "dispatchEvent"];
  for (const name of [...Object.getOwnPropertyNames(window), ...inherited]) {
    if (name.startsWith("_") || (name in realm && !REPLACED.test(name))) continue;
    const value = inherited.includes(name) ? (window[name] as () => void).bind(window) : undefined;
    if (value) patches.add(realm, { [name]: value });
    else
      patches.define(realm, name, {
        get: () => window[name],
        set: (given) => void Reflect.set(window, name, given),
      });
  }
  patches.add(realm, {
    ...Object.fromEntries(ITSELF.map((name) => [name, realm])),
    requestAnimationFrame: (draw: (ms: number) => void) =>
      realm.setTimeout(() => draw(realm.performance.now()), 16),
    cancelAnimationFrame: (timer: NodeJS.Timeout) => realm.clearTimeout(timer),
  });
  patches.apply();
  return () => {
    patches.revert();
    window.close();
  };
}
