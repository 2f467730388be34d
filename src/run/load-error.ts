import path from "node:path";
import { fieldOf } from "../core/errors";

/** A module that cannot be found or compiled. */
export class LoadError extends Error {
  override readonly name = "LoadError";

  constructor(
    place: string,
    cause: string,
    readonly code?: string,
  ) {
    super(`${path.relative(process.cwd(), place).replaceAll(path.sep, "/")}: ${cause}`);
  }
}

/** Whether a throw comes from either loader, and so is not the code's own behaviour. */
export function isLoadFailure(error: unknown): boolean {
  return (
    ["LoadError", "TSError"].includes(fieldOf(error, "name") ?? "") ||
    /^(ERR_)?MODULE_NOT_FOUND$|^BABEL_PARSE_ERROR$|^ERR_REQUIRE_/.test(fieldOf(error, "code") ?? "")
  );
}
