// The errors that Node's file functions throw, made in Node's own shape.
import { getSystemErrorMap } from "node:util";
import { lazy } from "../../../../core/lazy";

/** A system call's refusal. Whoever knows which call it was, and on which paths, turns it into an error. */
export class Refused extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

export function refuse(code: string): never {
  throw new Refused(code);
}

const systemErrors = lazy(
  () => new Map(Array.from(getSystemErrorMap(), ([errno, [code, meaning]]) => [code, { errno, meaning }])),
);

export function asSystemCall<Result>(
  syscall: string,
  paths: readonly string[],
  action: () => Result,
): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { code } = error;
    const { errno, meaning } = systemErrors().get(code) ?? {};
    const [path, dest] = paths;
    const places = paths.map((each) => ` '${each}'`).join(" ->");
    throw Object.assign(
      new Error(`${code}: ${meaning}, ${syscall}${places}`),
      { errno, code, syscall },
      path === undefined ? {} : { path },
      dest === undefined ? {} : { dest },
    );
  }
}

class SystemError extends Error {}

/** What `rm` and `cp` throw when their own checks fail. */
export function checkFailure(code: string, syscall: string, path: string, message: string): Error {
  const error = Object.assign(new SystemError(message), { code, syscall, path });
  return Object.defineProperty(error, "name", { value: "SystemError" });
}
