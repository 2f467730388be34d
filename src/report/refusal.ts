import type { RefusalReason } from "../workflows/refusal";
import { checkReport } from "./check";
import { describeUnmeasured } from "./strength";
import { commandLine, type Style } from "./style";

export function refusalReport(reason: RefusalReason, style: Style): string {
  switch (reason.kind) {
    case "nothing to compare":
      return "The filters leave no case to compare.";
    case "not two files":
      return [
        `${reason.file} is a file, and can be compared only with a second one, with no --filter, --changed or --module.`,
        `To compare it with its last commit: ${commandLine(style, "diff", "--module", reason.file)}`,
      ].join("\n");
    case "no such module":
      return `--module ${reason.file}: the ${reason.side === "before" ? "old" : "new"} side has no such TypeScript or JavaScript file.`;
    case "no line matches":
      return `No changed line of an approved file matches ${String(reason.pattern)}, so nothing was approved.`;
    case "not green":
      return `Strength can be measured only when the cases are green.\n\n${checkReport(reason.check, style).trimEnd()}`;
    case "unstable":
      return `${reason.id} is unstable: its output varies from run to run, or holds a function's source. Scrub what varies, or if one input leaves state for the next, set isolation: "process".`;
    case "no reason":
      return `${reason.file}:${reason.line}: say why the mutants mean nothing, as in // assay-ignore-mutants: only a log message`;
    case "not loaded":
      return `The cases load no code at "${reason.path}".`;
    case "nothing to mutate":
      return [
        "There is nothing to mutate: the cases load no project code but their own files.",
        ...reason.notMeasured.map((each) => `Not measured: ${describeUnmeasured(each)}`),
      ].join("\n");
  }
}
