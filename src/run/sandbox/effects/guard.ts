import type { Callable } from "../../../core/callable";
import type { Rules } from "../../../core/releases";
import type { Replies } from "../../calls/replies";
import type { EarlierOverlay } from "./files/earlier/overlay";
import type { Overlay } from "./files/overlay";

/** Where one input's effects go. */
export interface Containment {
  readonly overlay: Overlay | EarlierOverlay;
  readonly rules: Rules;
  readonly replies?: Replies;
  /** Tells which of Node's modules was refused. */
  readonly noteRefusal: (module: string) => void;
  readonly note: (callee: string, parameters: readonly unknown[]) => void;
  /** The same, at the end of the step, for what takes time to read. */
  readonly noteLater: (callee: string, read: () => Promise<unknown[]>) => void;
}

export interface Attempt extends Containment {
  readonly self: unknown;
  readonly parameters: unknown[];
  /** Lets the call through, with `parameters` as they are by then. */
  readonly proceed: () => unknown;
}

/** Puts stand-ins in front of Node's functions. */
export class Guard {
  private isLifted = false;
  private readonly standIns = new WeakSet<object>();

  constructor(private readonly current: () => Containment) {}

  /** A function that is missing, or has a stand-in already, is left as it is. */
  replace(holder: object, name: string, standIn: (attempt: Attempt) => unknown): void {
    const original: unknown = Reflect.get(holder, name);
    if (typeof original !== "function" || this.standIns.has(original)) return;
    const intercept = (self: unknown, parameters: unknown[], proceed: () => unknown): unknown =>
      this.isLifted ? proceed() : standIn({ ...this.current(), self, parameters, proceed });
    const guarded = new Proxy(original as Callable, {
      apply: (target, self, parameters: unknown[]) =>
        intercept(self, parameters, () => Reflect.apply(target, self, parameters)),
      construct: (target, parameters: unknown[], type) =>
        intercept(undefined, parameters, () => Reflect.construct(target, parameters, type)) as object,
    });
    this.standIns.add(guarded);
    Object.defineProperty(holder, name, { value: guarded, writable: true, configurable: true });
  }

  /** Runs code of ours that needs the real thing. */
  lifted<Result>(action: () => Result): Result {
    const { isLifted } = this;
    this.isLifted = true;
    try {
      return action();
    } finally {
      this.isLifted = isLifted;
    }
  }
}

export function refusal(what: string): Error {
  return Object.assign(new Error(`${what} is contained`), { code: "ECONTAINED" });
}
