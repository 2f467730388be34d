import type { Change } from "./new-files";

/** What `init` did, and where the user goes on from. */
export interface Starter {
  readonly kind: "module" | "script" | "command";
  readonly changes: readonly Change[];
  /** The file that holds the arguments. */
  readonly toEdit: string;
  /** A filter that selects the new cases. */
  readonly filter: string;
}
