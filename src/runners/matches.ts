// The matches of one run of one test file, whichever runner it is.
import fs from "node:fs";
import path from "node:path";
import { types } from "node:util";
import type { Cases, Config } from "../core/cases";
import { describeEnding, outcomeOf, unprintable, type Ending } from "../core/function-output";
import { groupBy } from "../core/group-by";
import { lazy } from "../core/lazy";
import { soleOutputOf, type Leniency, type Outcome, type Ran } from "../core/outputs";
import { relativeName } from "../core/paths";
import { requireValidFields, variantSuffixOf, withDefaults } from "../core/fields";
import type { Release } from "../core/releases";
import { overlookingSecrets } from "../core/secrets/cleaner";
import { crashedCase, judgedCase, withNote, type CaseResult, type Master } from "../core/verdict";
import { configAt, configFileFor } from "../run/cases/config";
import { KnownSecrets } from "../run/secrets/known-secrets";
import { discard } from "../store/files";
import { judge, needsTolerance, wouldPass } from "../store/judge";
import { setUnusedMark, setUpgradeMark } from "../store/marks";
import { baseFor, collisionKey, fileSafe, masterAt, parseStoredFile, withoutVariant } from "../store/names";
import { claimantOf, isCasesOrTestFile, stemOf } from "../suites/project";
import { InlineMatches } from "./inline-matches";

const OPTIONS = ["scrub", "printers", "tolerance", "variant", "extension", "keyOrder", "secrets"] as const;

export type MatchOptions = Pick<Cases<unknown>, (typeof OPTIONS)[number]>;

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
  /** The bases, less their variant, of the matches that have one. */
  private readonly varied = new Set<string>();
  private readonly inlineCounts = new WeakMap<object, { attempt: number; count: number }>();
  private readonly inline: InlineMatches;
  private readonly config = lazy(() => {
    const file = configFileFor(this.testFile);
    return file === undefined ? {} : configAt(file);
  });

  constructor(private readonly testFile: string) {
    this.inline = new InlineMatches(testFile);
  }

  /** The label may be left out, with the options in its place. A mistake in the call throws. */
  match(test: RunningTest, value: unknown, ...rest: [label?: unknown, options?: unknown]): CaseResult {
    const [label, options = {}] =
      typeof rest[0] === "object" && rest[1] === undefined ? [undefined, rest[0]] : rest;
    if (label !== undefined && typeof label !== "string")
      throw new Error("toMatchApproved's label must be a string");
    const name = label === undefined ? test.title : `${test.title}.${label}`;
    return this.judge(
      test,
      name,
      endingOf("toMatchApproved", value),
      this.withConfig("toMatchApproved", options),
    );
  }

  /** The literal and the options may come in either order, and each may be left out. */
  matchInline(test: RunningTest, value: unknown, ...rest: unknown[]): CaseResult {
    const [ending, written] = [
      endingOf("toMatchApprovedInline", value),
      rest.find((each) => typeof each === "string"),
    ];
    const options = this.withConfig(
      "toMatchApprovedInline",
      rest.find((each) => typeof each !== "string") ?? {},
    );
    const earlier = this.inlineCounts.get(test.identity);
    const count = earlier?.attempt === test.attempt ? earlier.count + 1 : 1;
    this.inlineCounts.set(test.identity, { attempt: test.attempt, count });
    let place = this.placeOf(`${test.title}.inline ${count}`);
    // Its name is only that of a received file, so tests may share a title.
    for (let extra = 2; !this.claim(place.base, test); extra++)
      place = this.placeOf(`${test.title}.inline ${count}-${extra}`);
    const outcome = outcomeFor(ending, options);
    if (outcome.kind === "ran")
      return this.inline.judge(place, outcome, ending, written, leniencyOf(outcome, options));
    discard(masterAt(place.base, "txt").received);
    return crashedCase(place.id, outcome);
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
          role === "approved" &&
          claimantOf(base, stems) === stem &&
          !this.used.has(collisionKey(approved)) &&
          (withoutVariant(base) === base || !this.varied.has(withoutVariant(base))),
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

  private withConfig(taker: string, options: unknown): MatchOptions & Config {
    requireValidFields(taker, options, OPTIONS);
    return withDefaults(this.config(), options as MatchOptions);
  }

  private placeOf(name: string, suffix = ""): { id: string; base: string } {
    const stem = stemOf(this.testFile);
    return {
      id: `${relativeName(process.cwd(), stem)}.${name}${suffix}`,
      base: baseFor(stem, name) + fileSafe(suffix),
    };
  }

  private judge(test: RunningTest, name: string, ending: Ending, options: MatchOptions): CaseResult {
    const [{ id, base }, outcome] = [
      this.placeOf(name, variantSuffixOf(options)),
      outcomeFor(ending, options),
    ];
    const output = outcome.kind === "ran" ? soleOutputOf(outcome) : undefined;
    if (options.variant) this.varied.add(withoutVariant(base));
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
    const leniency = leniencyOf(outcome, options);
    const judged = judgedCase(id, [(output && judge(master, output, leniency)) ?? []].flat(), outcome);
    const release =
      judged.verdict === "changed" ? releaseThatPassed(master, outcome, ending, options) : undefined;
    setUpgradeMark(master, release !== undefined);
    if (release) return withNote(judged, `upgrade from ${release}`);
    return judged.verdict === "same" && output && needsTolerance(master, output, leniency)
      ? withNote(judged, "tolerance")
      : judged;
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

function endingOf(taker: string, value: unknown): Ending {
  if (value === undefined) throw new Error(`${taker} was given undefined, so there is nothing to approve`);
  if (types.isPromise(value)) throw new Error(`${taker} was given a promise. Await it, or use .resolves.`);
  return { kind: "returned", value };
}

function outcomeFor(ending: Ending, options: MatchOptions): Outcome {
  return orUnprintable(() =>
    secrets()
      .cleanerFor(options.secrets?.map(String))
      .cleanOutcome(outcomeOf({ printed: "" }, describeEnding(ending, options), options.scrub)),
  );
}

function leniencyOf(ran: Ran, { tolerance, lineEndings }: Config): Leniency {
  return { ...overlookingSecrets(ran), tolerance, exactLineEndings: lineEndings === "exact" };
}

function releaseThatPassed(
  master: Master,
  ran: Ran,
  ending: Ending,
  options: MatchOptions,
): Release | undefined {
  const passes = (earlier: Outcome): boolean => {
    const output = earlier.kind === "ran" ? soleOutputOf(earlier) : undefined;
    return output !== undefined && wouldPass(master, output);
  };
  if (ran.isJson && passes(outcomeFor(ending, { ...options, extension: undefined }))) return "0.2.0";
  const { earlierOutcomeOf } =
    require("../core/print/earlier-rules") as typeof import("../core/print/earlier-rules");
  return ran.hasGained && passes(orUnprintable(() => earlierOutcomeOf("", ending))) ? "0.1.0" : undefined;
}

function orUnprintable(print: () => Outcome): Outcome {
  try {
    return print();
  } catch (error) {
    return unprintable(error);
  }
}
