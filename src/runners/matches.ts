// The matches of one run of one test file, whichever runner it is.
import fs from "node:fs";
import path from "node:path";
import { types } from "node:util";
import type { Cases } from "../core/cases";
import { describeEnding, outcomeOf, unprintable, type Ending } from "../core/function-output";
import { groupBy } from "../core/group-by";
import { lazy } from "../core/lazy";
import { soleOutputOf, type Outcome } from "../core/outputs";
import { relativeName } from "../core/paths";
import { requireValidFields } from "../core/plan";
import { overlookingSecrets } from "../core/secrets/cleaner";
import { crashedCase, judgedCase, withNote, type CaseResult, type Master } from "../core/verdict";
import { KnownSecrets } from "../run/secrets/known-secrets";
import { discard } from "../store/files";
import { judge, wouldPass } from "../store/judge";
import { setUnusedMark, setUpgradeMark } from "../store/marks";
import { baseFor, collisionKey, masterAt, parseStoredFile } from "../store/names";
import { claimantOf, isCasesOrTestFile, stemOf } from "../suites/project";

export type MatchOptions = Pick<Cases<unknown>, "scrub" | "extension" | "keyOrder" | "secrets">;

/** Taken before any test has set a made-up one. */
const variables = { ...process.env };
const secrets = lazy(() => new KnownSecrets({ root: process.cwd() }, variables));

export interface RunningTest {
  /** With the titles of the groups around it, joined by spaces. */
  readonly title: string;
  /** Tells tests with one title apart. */
  readonly identity: object;
  /** Goes up when the test is retried. */
  readonly attempt: number;
}

export class Matches {
  private readonly claims = new Map<string, RunningTest>();
  private readonly used = new Set<string>();

  constructor(private readonly testFile: string) {}

  /** The label may be left out, with the options in its place. A mistake in the call throws. */
  match(test: RunningTest, value: unknown, ...rest: [label?: unknown, options?: unknown]): CaseResult {
    const [label, options = {}] =
      typeof rest[0] === "object" && rest[1] === undefined ? [undefined, rest[0]] : rest;
    if (label !== undefined && typeof label !== "string")
      throw new Error("toMatchApproved's label must be a string");
    if (value === undefined)
      throw new Error("toMatchApproved was given undefined, so there is nothing to approve");
    if (types.isPromise(value))
      throw new Error("toMatchApproved was given a promise. Await it, or use .resolves.");
    requireValidFields("toMatchApproved", options, ["scrub", "extension", "keyOrder", "secrets"]);
    return this.judge(
      test,
      label === undefined ? test.title : `${test.title}.${label}`,
      { kind: "returned", value },
      options as MatchOptions,
    );
  }

  /** Call this only after a run in which every test ran and passed. It says which approved files none of them used. */
  reportUnused(): void {
    const [folder, stem] = [path.dirname(this.testFile), stemOf(this.testFile)];
    const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
    const stems = groupBy(files.filter(isCasesOrTestFile), stemOf);
    const unused = files
      .flatMap((file) => (file.startsWith(`${stem}.`) ? (parseStoredFile(file) ?? []) : []))
      .filter(
        ({ role, base, approved }) =>
          role === "approved" && claimantOf(base, stems) === stem && !this.used.has(collisionKey(approved)),
      );
    // They may be those of another file with this stem, or of the approvals package.
    if (
      unused.length === 0 ||
      stems.get(stem)?.length !== 1 ||
      /["']approvals\b|\bverify\w*\(/.test(fs.readFileSync(this.testFile, "utf8"))
    )
      return;
    const { unusedReport } = require("../report/case") as typeof import("../report/case");
    const names = [this.testFile, ...unused.map(({ approved }) => approved)].map((file) =>
      relativeName(process.cwd(), file),
    );
    process.stderr.write(unusedReport(names[0] as string, names.slice(1)));
    try {
      for (const master of unused) setUnusedMark(master, this.testFile, true);
    } catch {
      // In a read-only checkout there is nothing to prune.
    }
  }

  private judge(test: RunningTest, name: string, ending: Ending, options: MatchOptions): CaseResult {
    const stem = stemOf(this.testFile);
    const id = `${relativeName(process.cwd(), stem)}.${name}`;
    const outcome = orUnprintable(() =>
      secrets()
        .cleanerFor(options.secrets?.map(String))
        .cleanOutcome(outcomeOf({ printed: "" }, describeEnding(ending, options), options.scrub)),
    );
    const output = outcome.kind === "ran" ? soleOutputOf(outcome) : undefined;
    const base = baseFor(stem, name);
    const master = masterAt(base, options.extension ?? (output?.kind === "bytes" ? "bin" : "txt"));
    this.used.add(collisionKey(master.approved));
    setUnusedMark(master, this.testFile, false);
    if (!this.claim(base, test)) {
      // Approving it would pin one of the two values, and there is no telling which.
      discard(master.received);
      throw new Error(
        `Two matches would share the approved file of "${name}". Give each test its own title, ignoring letter case, and each match in a test its own label: toMatchApproved("label").`,
      );
    }
    if (outcome.kind === "crashed") {
      discard(master.received);
      return crashedCase(id, outcome);
    }
    const judged = judgedCase(
      id,
      [(output && judge(master, output, overlookingSecrets(outcome))) ?? []].flat(),
      outcome,
    );
    const isUpgrade =
      judged.verdict === "changed" && outcome.hasGained === true && passedEarlier(master, ending);
    setUpgradeMark(master, isUpgrade);
    return isUpgrade ? withNote(judged, "upgrade from 0.1.0") : judged;
  }

  /** False if another match has the file already. A retried test gets its own files back. */
  private claim(base: string, test: RunningTest): boolean {
    const holder = this.claims.get(collisionKey(base));
    if (holder !== undefined && !(holder.identity === test.identity && holder.attempt < test.attempt))
      return false;
    this.claims.set(collisionKey(base), test);
    return true;
  }
}

/** Such a match has left a received file. Its test goes on, to leave the others, and fails at its end. */
export function awaitsApproval({ mismatches }: CaseResult): boolean {
  return mismatches.length > 0;
}

function passedEarlier(master: Master, ending: Ending): boolean {
  const { earlierOutcomeOf } =
    require("../core/print/earlier-rules") as typeof import("../core/print/earlier-rules");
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
