import { pageOf, type Origin } from "./page";
import { preformatted } from "./parts";

/** The page of a run that gave no result. */
export function failurePage(reason: string, origin: Origin): string {
  const notes = preformatted(reason.split(/\r?\n/));
  return pageOf({ command: "assay error", headline: "This run gave no result", notes, entries: [] }, origin);
}
