import { fieldOf, messageOf } from "../../core/errors";
import { relativeName } from "../../core/paths";

/** A module that cannot be found, compiled or linked. `place` is a file, perhaps with its line and column. */
export class LoadError extends Error {
  constructor(
    readonly place: string,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export function placeIn(file: string, source: string, offset: number): string {
  const lines = source.slice(0, offset).split("\n");
  return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** Whether a throw comes from our loader or from Jest's, and so is not the code's own behaviour. */
export function isLoadFailure(error: unknown): boolean {
  return (
    error instanceof LoadError ||
    fieldOf(error, "name") === "TSError" ||
    /^(ERR_)?MODULE_NOT_FOUND$|^BABEL_PARSE_ERROR$|^ERR_REQUIRE_/.test(fieldOf(error, "code") ?? "")
  );
}

export function describeLoadFailure(error: unknown, root: string): string {
  return error instanceof LoadError
    ? `${relativeName(root, error.place)}: ${error.message}`
    : messageOf(error);
}
