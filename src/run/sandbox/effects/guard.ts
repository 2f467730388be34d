import path from "node:path";
import type { Callable } from "../../../core/callable";
import { isInside } from "../../../core/paths";
import type { Replies } from "../../calls/replies";
import type { Overlay } from "./overlay";

/** Where one input's effects go. */
export interface Containment {
  readonly overlay: Overlay;
  readonly replies?: Replies;
  /** Tells which of Node's modules was refused. */
  readonly noteRefusal: (module: string) => void;
  readonly note: (callee: string, parameters: readonly unknown[]) => void;
}

export interface Attempt extends Containment {
  readonly self: unknown;
  readonly parameters: unknown[];
  /** Lets the call through. */
  readonly proceed: () => unknown;
}

const OWN_CODE = path.join(__dirname, "..", "..", "..");

/** Puts stand-ins in front of Node's functions. */
export class Guard {
  private isLifted = false;

  constructor(
    private readonly current: () => Containment | undefined,
    private readonly isShared: boolean,
  ) {}

  replace(holder: object, name: string, standIn: (attempt: Attempt) => unknown): void {
    const original: unknown = Reflect.get(holder, name);
    if (typeof original !== "function") return;
    const intercept = (self: unknown, parameters: unknown[], proceed: () => unknown): unknown => {
      const containment = this.isLifted ? undefined : this.current();
      return containment && !(this.isShared && isJestCompiling())
        ? standIn({ ...containment, self, parameters, proceed })
        : proceed();
    };
    const guarded = new Proxy(original as Callable, {
      apply: (target, self, parameters: unknown[]) =>
        intercept(self, parameters, () => Reflect.apply(target, self, parameters)),
      construct: (target, parameters: unknown[], type) =>
        intercept(undefined, parameters, () => Reflect.construct(target, parameters, type)) as object,
    });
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

/** Jest writes its cache while the code is loading. No module runs inside its transformer. */
function isJestCompiling(): boolean {
  return callersFiles().some((file) => /@jest[\\/]transform[\\/]/.test(file));
}

/** The files on the stack, from the innermost, except for Node's and ours. */
export function callersFiles(): string[] {
  const { stackTraceLimit, prepareStackTrace } = Error as {
    stackTraceLimit: number;
    prepareStackTrace: unknown;
  };
  Object.assign(Error, {
    stackTraceLimit: 30,
    prepareStackTrace: (_: Error, frames: NodeJS.CallSite[]) =>
      frames.map((frame) => frame.getFileName()).join("\0"),
  });
  const { stack } = new Error();
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return (stack ?? "").split("\0").filter((file) => path.isAbsolute(file) && !isInside(file, OWN_CODE));
}
