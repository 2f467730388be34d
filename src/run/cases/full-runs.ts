import type { Clues } from "../../core/clues";
import type { JsonInput } from "../../core/json-input";
import { observationOf, flawShownBy, type Observation } from "../../core/observation";
import { soleTextOf, type Outcome } from "../../core/outputs";
import { isSlowToLoad, type Settings } from "../../core/plan";
import type { Loaded } from "../loader/loader";
import { realElapsed } from "../sandbox/realm";
import type { RunOptions } from "./full-run";
import type { LoadedCases } from "./loaded-cases";
import { TOO_MANY_STEPS, type Asking, type Observing, type Runs, type Subject } from "./runs";

/** What a cases file's earlier full runs have shown. */
export class Habits {
  packagesHaveState = false;
  changesGlobals = false;
  runsOnKeptPackages = 0;
}

type Run = (
  input: JsonInput,
  options: Pick<RunOptions, "settings" | "timeoutMs" | "keeps">,
) => Promise<{ outcome: Outcome; loaded?: Loaded }>;

/** Full runs for a search, which cannot afford to load large packages, or to look over the globals, for each input. */
export class FullRuns implements Runs {
  wasShared = false;
  private keeps: RunOptions["keeps"] = "packages";
  private runsOnLoad = 0;
  private hasRunTwice?: boolean;
  private hasMetState = false;

  constructor(
    private readonly subject: Subject,
    private readonly run: Run,
    private readonly habits: Habits,
    private readonly options: Observing,
  ) {
    // Finding a change only at the end means running them all again, which an application cannot afford.
    subject.cases.sandbox.tidiesLater = !habits.changesGlobals && !isSlowToLoad(options.settings);
  }

  /** Packages are kept only while a fresh load, now and then, is seen to give the same. */
  async observe(input: JsonInput, asking: Asking): Promise<Observation> {
    const { habits } = this;
    const first = await this.observeOnce(input, asking);
    const isDue = this.subject.cases.loader.hasKeptPackages && isPowerOfTwo(++habits.runsOnKeptPackages);
    if (!isDue || first.status === "timed out") return first;
    this.reload("all");
    const fresh = await this.observeOnce(input, asking);
    this.hasMetState ||= habits.packagesHaveState = fresh.digest !== first.digest;
    return fresh;
  }

  reload(what: "project" | "all"): void {
    this.keeps = what === "all" ? undefined : "packages";
  }

  end(): boolean {
    const { sandbox } = this.subject.cases;
    const hasChangedGlobals = sandbox.tidiesLater && sandbox.tidyUp();
    sandbox.tidiesLater = false;
    this.habits.changesGlobals ||= hasChangedGlobals;
    return !this.hasMetState && !(hasChangedGlobals && this.hasRunTwice);
  }

  private async observeOnce(
    input: JsonInput,
    { purpose, maxSteps = Infinity }: Asking,
  ): Promise<Observation> {
    const { cases, tracer } = this.subject;
    const { limitMs, isTimed, manner, settings, leniency } = this.options;
    const mayKeep = !this.habits.packagesHaveState && !cases.sandbox.wasDisturbed;
    // Mocks, variables and arguments are all set as the modules load.
    const mayShare = !settings.mocks && !settings.edge && !input.includes("process.");
    const keeps = !mayKeep ? undefined : mayShare ? this.keeps : this.keeps && "packages";
    const started = realElapsed();
    tracer.start(maxSteps, purpose);
    const { outcome, loaded } = await this.run(input, {
      settings,
      keeps,
      timeoutMs: isTimed ? limitMs : Infinity,
    });
    const trace = tracer.finish();
    this.hasRunTwice = this.hasRunTwice !== undefined;
    this.wasShared = typeof keeps === "object" || cases.loader.hasKeptPackages === true;
    this.runsOnLoad = typeof keeps === "object" ? this.runsOnLoad + 1 : 1;
    this.keeps = (mayShare && this.runsOnLoad < (manner?.perLoad ?? 1) && loaded) || "packages";

    if (purpose && outcome.kind === "ran") trace.flaw = flawShownBy(soleTextOf(outcome) ?? "", trace.flaw);
    if (trace.clues) dropPrivateValues(trace.clues, cases, settings);
    const lenient = outcome.kind === "ran" ? { ...outcome, leniency } : outcome;
    const observation = observationOf(trace.steps > maxSteps ? TOO_MANY_STEPS : lenient);
    if (observation.status !== "timed out") return { ...observation, ...trace, ms: realElapsed() - started };
    // Code that was cut off may have left a library half loaded.
    cases.sandbox.isSpent = true;
    return observation;
  }
}

/** What the code compares an input with, or returns, becomes the search's next input. No secret may, nor the project's place on this machine. */
export function dropPrivateValues({ operands, offers }: Clues, cases: LoadedCases, settings: Settings): void {
  const [cleaner, { root }] = [cases.cleanerFor(settings), cases.sandbox.tree];
  const isOfPlace = (text: string): boolean =>
    text.includes(root) || (text.length > 1 && root.startsWith(text));
  const isPublic = (value: unknown): boolean =>
    typeof value !== "string" || (!isOfPlace(value) && (cleaner.isIdle || cleaner.clean(value) === value));
  operands.splice(0, Infinity, ...operands.filter((pair) => pair.every(isPublic)));
  offers.forEach((offer, step) => {
    if (offer && !isPublic(offer.text)) offers[step] = { ...offer, text: undefined };
  });
}

function isPowerOfTwo(count: number): boolean {
  return (count & (count - 1)) === 0;
}
