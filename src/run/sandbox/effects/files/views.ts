import path from "node:path";
import type { Note } from "../../../../core/outputs";
import { isInside } from "../../../../core/paths";
import type { KnownSecrets } from "../../../secrets/known-secrets";
import type { View } from "./entry";

/** What `pin` and `approve` add to a project, and what differs from one clone to the next. */
const OUR_OWN =
  /^(?:approvals|\.git|\.gitignore|\.gitattributes|\.editorconfig|\.prettierignore)$|\.(?:approved|received|cases)\.|\.inputs\.json$/;

export const realView: View = { masked: () => undefined, isListed: () => true };

export function viewWithoutSecrets(
  root: string,
  secrets: KnownSecrets,
  onHidden: (note: Note) => void,
): View {
  return {
    masked(file) {
      const text = secrets.masked(file);
      if (text === undefined) return undefined;
      onHidden("secrets");
      return Buffer.from(text);
    },
    isListed(file) {
      const isOurs = isInside(file, root) && OUR_OWN.test(path.basename(file));
      if (isOurs) onHidden("own files");
      return !isOurs;
    },
  };
}
