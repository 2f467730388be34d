import { fieldOf } from "../../core/errors";
import { relativeName } from "../../core/paths";

/** A module that cannot be found or compiled. */
export class LoadError extends Error {
  override readonly name = "LoadError";

  constructor(
    place: string,
    cause: string,
    readonly code?: string,
  ) {
    super(`${relativeName(process.cwd(), place)}: ${cause}`);
  }
}

/** Whether a throw comes from either loader, and so is not the code's own behaviour. */
export function isLoadFailure(error: unknown): boolean {
  return (
    ["LoadError", "TSError"].includes(fieldOf(error, "name") ?? "") ||
    /^(ERR_)?MODULE_NOT_FOUND$|^BABEL_PARSE_ERROR$|^ERR_REQUIRE_/.test(fieldOf(error, "code") ?? "")
  );
}
