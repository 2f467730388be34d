// What a reviewer is told in a pull request, as Markdown and as annotations.

export interface Remark {
  readonly level: "error" | "warning";
  /** In our own words, such as "changed". */
  readonly kind: string;
  readonly name: string;
  readonly lines: readonly string[];
  /** Its file is absolute, or named from the working folder. */
  readonly place?: { readonly file: string; readonly line?: number; readonly endLine?: number };
}

export interface JobSummary {
  readonly command: string;
  /** It holds none of the user's text. */
  readonly headline: string;
  readonly remarks: readonly Remark[];
  readonly notes: readonly string[];
}

/** The summary of a run that gave no result. */
export function failureSummary(reason: string): JobSummary {
  const remark = {
    level: "error",
    kind: "could not run",
    name: "assay",
    lines: reason.split(/\r?\n/),
  } as const;
  return { command: "assay", headline: "this run gave no result", remarks: [remark], notes: [] };
}
