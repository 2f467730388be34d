import type { MovedSnapshots } from "../workflows/snapshots";
import { harmless } from "./harmless";
import { describeChange } from "./init";
import { counted, indented, paragraphs } from "./wording";

export function snapshotsReport({ files, loosened, left, changes }: MovedSnapshots): string {
  const approved = files.reduce((sum, each) => sum + each.approved, 0);
  const stayed = left.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  return paragraphs(
    files.map((each) => `${harmless(each.file)}: ${counted(each.approved, "snapshot")} moved`),
    changes.filter(({ action }) => action !== "left").map(describeChange),
    loosened.length === 0
      ? []
      : [
          "These property matchers became scrubbers, which hide a field and do not check its type:",
          ...indented(loosened.map(({ file, line }) => harmless(`${file}:${line}`))),
        ],
    stayed.length === 0
      ? []
      : [
          "Left as they were:",
          ...indented(stayed.map(({ file, line, reason }) => harmless(`${file}:${line}: ${reason}`))),
        ],
    [`${counted(approved, "snapshot")} moved and approved, in ${counted(files.length, "file")}`],
  );
}
