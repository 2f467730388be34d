import path from "node:path";
import { crash } from "../../core/outputs";
import { crashedCase, type CaseResult } from "../../core/verdict";
import type { CheckResult } from "../../workflows/check";
import { failureMessage } from "../case";
import { escaped } from "../html/markup";
import { PLAIN } from "../style";

export function checkJunit({ root, cases }: CheckResult): string {
  const errors = cases.filter(({ verdict }) => verdict === "crashed").length;
  const failures = cases.filter(({ verdict }) => verdict !== "same").length - errors;
  const counts = `name="assay" tests="${Math.max(1, cases.length)}" failures="${failures}" errors="${errors}"`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites ${counts}>`,
    `  <testsuite ${counts}>`,
    ...cases.map((result) => `    ${testCaseOf(result, root)}`),
    // Jenkins aborts on a file with no test case, and a shard may be empty.
    ...(cases.length === 0
      ? [`    <testcase classname="." name="no case to run"><skipped/></testcase>`]
      : []),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

/** The report of a run that gave no result. */
export function failureJunit(reason: string): string {
  return checkJunit({ root: "", cases: [crashedCase("assay", crash(reason))], unclaimed: [] });
}

function testCaseOf(result: CaseResult, root: string): string {
  const { id, verdict } = result;
  const opening = `<testcase classname="${escaped(path.posix.dirname(id))}" name="${escaped(id)}"`;
  if (verdict === "same") return `${opening}/>`;
  const tag = verdict === "crashed" ? "error" : "failure";
  const report = failureMessage(result, root, PLAIN).split("\n").map(escaped).join("\n");
  return `${opening}><${tag} type="${verdict}" message="${verdict}">${report}</${tag}></testcase>`;
}
