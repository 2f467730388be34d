import { types } from "node:util";
import type { MatcherContext, SyncExpectationResult } from "expect";
import { describeEnding, outcomeOf, unprintable, type Ending } from "../../core/function-output";
import { soleOutputOf, type Outcome } from "../../core/outputs";
import { crashedCase, judgedCase, withNote, type Master } from "../../core/verdict";
import { discard } from "../../store/files";
import { judge, wouldPass } from "../../store/judge";
import { setUpgradeMark } from "../../store/upgrade-mark";
import { relativeName } from "../../core/paths";
import { baseFor, masterAt } from "../../store/names";
import { stemOf } from "../../suites/project";
import { claimFile, runningTest } from "./file-claims";
import { messageFor } from "../failure";

export function toMatchApproved(this: MatcherContext, value: unknown, label?: string): SyncExpectationResult {
  if (this.isNot) throw new Error("toMatchApproved cannot be used with .not");
  if (label !== undefined && typeof label !== "string")
    throw new Error("toMatchApproved's label must be a string");
  if (value === undefined)
    throw new Error("toMatchApproved was given undefined, so there is nothing to approve");
  if (types.isPromise(value))
    throw new Error("toMatchApproved was given a promise. Await it, or use .resolves.");

  const test = runningTest(this);
  const stem = stemOf(test.file);
  const name = label === undefined ? test.title : `${test.title}.${label}`;
  const id = `${relativeName(process.cwd(), stem)}.${name}`;
  const ending = { kind: "returned", value } as const;
  const outcome = orUnprintable(() => outcomeOf({ printed: "" }, describeEnding(ending)));
  const output = outcome.kind === "ran" ? soleOutputOf(outcome) : undefined;
  const base = baseFor(stem, name);
  const master = masterAt(base, output?.kind === "bytes" ? "bin" : "txt");
  if (!claimFile(base, test)) {
    // Approving it would pin one of the two values, and there is no telling which.
    discard(master.received);
    throw new Error(
      `Two matches would share the approved file of "${name}". Give each test its own title, ignoring letter case, and each match in a test its own label: toMatchApproved("label").`,
    );
  }

  if (outcome.kind === "crashed") discard(master.received);
  const judged =
    outcome.kind === "crashed"
      ? crashedCase(id, outcome)
      : judgedCase(id, [(output && judge(master, output)) ?? []].flat(), outcome);
  const isUpgrade =
    judged.verdict === "changed" &&
    outcome.kind === "ran" &&
    outcome.hasGained === true &&
    passedEarlier(master, ending);
  setUpgradeMark(master, isUpgrade);
  const result = isUpgrade ? withNote(judged, "upgrade") : judged;
  return { pass: result.verdict === "same", message: () => messageFor(result) };
}

function passedEarlier(master: Master, ending: Ending): boolean {
  const { earlierOutcomeOf } =
    require("../../core/print/earlier-rules") as typeof import("../../core/print/earlier-rules");
  const earlier = orUnprintable(() => earlierOutcomeOf("", ending));
  const output = earlier.kind === "ran" ? soleOutputOf(earlier) : undefined;
  return output !== undefined && wouldPass(master, output);
}

function orUnprintable(print: () => Outcome): Outcome {
  try {
    return print();
  } catch (error) {
    return unprintable(error);
  }
}
