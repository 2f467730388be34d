// Finds the inputs that tell mutants from the code. Lean runs find them, and full ones prove them.
import { contains, sourceOf, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import { withSwitches, type Switch } from "../../core/code/switches";
import { evenly, groupBy, inChunks } from "../../core/group-by";
import { SURVIVED, type Manner } from "../../core/observation";
import type { Asking } from "../../core/plan";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { withSubstitutes, type Version } from "../../run/versions/version";
import type { SearchableSuite } from "../../suites/suite";
import { asked, askingOf, spelledOut } from "../asking";
import type { GeneratedInput } from "../inputs";
import { reachOf, type Reach } from "../reach";
import { hasTolerance, isWithinTolerance, observeAll, type ObservedInput, type Side } from "../side";
import { Sides } from "../sides";
import { type Budget, stepsLike, timeLike, type Limits } from "./budget";
import { Freshness, mannerOfProof } from "./freshness";
import { shrink, type Simpler } from "./shrinking";
import { changedAmong, isStateless, varyingOn } from "./stability";

/** Traced code that is compiled once, with a switch for each mutant that can have one. */
export interface Switched {
  readonly version: Version;
  readonly switches: ReadonlyMap<Mutant, Switch>;
}

export interface Ground {
  /** The suite, on the traced code. */
  readonly side: Side<SearchableSuite>;
  /** What the objects of new inputs are asked. */
  readonly asking?: Asking;
  readonly onLoading: ReadonlySet<number>;
  readonly stepsOfLoading: number;
  readonly proof: Manner;
  /** How many times its usual limit of steps a mutant gets before it is proved endless. One may only be slow. */
  readonly leeway: number;
}

export type Kills = Map<Mutant, ObservedInput>;

/** Neighbours go to one runner together, which first tries the input that killed the last of them. */
export const NEIGHBOURS = 40;
/** Each chunk loads the code again, which takes longer in a file with more mutants. */
const MAX_CHUNKS = 100;

export async function groundFor(
  side: Side<SearchableSuite>,
  code: readonly TracedCode[],
  inputs: readonly ObservedInput[],
  leeway: number,
): Promise<Ground> {
  const { reached, steps } = await side.suite.traceOfLoading(side.version);
  const proof = await mannerOfProof(code, () => isStateless(side, inputs));
  return {
    side,
    asking: askingOf(side, code),
    onLoading: new Set(reached),
    stepsOfLoading: steps,
    leeway,
    proof,
  };
}

export function switchedOver(traced: Version, mutants: readonly Mutant[]): Switched {
  const switches = new Map<Mutant, Switch>();
  const byFile = [...groupBy(mutants, ({ code }) => code)];
  const files = byFile.map(([code, own]) => [code.file, withSwitches(code, own, switches)] as const);
  return { version: withSubstitutes(traced, files), switches };
}

export class Hunt {
  private constructor(
    readonly ground: Ground,
    private readonly switched: Switched,
    /** The suite's own inputs, with the mutants that each infects. */
    readonly known: readonly ObservedInput[],
    readonly freshness = new Freshness(),
  ) {}

  /** The switches are used only if, with all of them off, the `known` inputs give what they gave before. */
  static async start(
    ground: Ground,
    switched: Switched,
    known: readonly ObservedInput[],
    freshness?: Freshness,
  ): Promise<Hunt> {
    const { side, proof: manner } = ground;
    const run = (inputs: readonly ObservedInput[], purpose?: "scout"): Promise<ObservedInput[]> =>
      observeAll({ ...side, version: switched.version }, inputs, { manner, purpose });
    const scouted = await run(known, "scout");
    // Scouting reads some values twice, which a getter may notice.
    const disturbed = changedAmong(known, scouted);
    const others = known.filter(({ input }) => disturbed.has(input));
    if (changedAmong(others, await run(others)).size > 0)
      return new Hunt(ground, { version: side.version, switches: new Map() }, known, freshness);
    return new Hunt(
      ground,
      switched,
      [...scouted.filter(({ input }) => !disturbed.has(input)), ...others],
      freshness,
    );
  }

  on(runner: Runner): Hunt {
    const side = { ...this.ground.side, suite: this.ground.side.suite.using(runner) };
    return new Hunt({ ...this.ground, side }, this.switched, this.known, this.freshness.fork());
  }

  /** The same hunt with fewer switches, for inputs that are yet to be scouted. */
  over(fewer: Switched): Hunt {
    return this.switched.switches.size === 0 ? this : new Hunt(this.ground, fewer, [], this.freshness);
  }

  /** The version that has a mutant in it. */
  versionWith(mutant: Mutant): Version {
    const [{ version }, number] = [this.switched, this.switched.switches.get(mutant)?.number];
    return number === undefined
      ? withSubstitutes(version, [[mutant.code.file, sourceOf(mutant)]])
      : { ...version, mutant: number };
  }

  /** Shares out neighbouring mutants among the runners. */
  async inChunks(
    pool: Pool,
    mutants: readonly Mutant[],
    work: (hunt: Hunt, chunk: Mutant[]) => Promise<Kills>,
  ): Promise<Kills> {
    const size = Math.max(NEIGHBOURS, Math.ceil(mutants.length / MAX_CHUNKS));
    const parts = await pool.share(inChunks(mutants, size), (chunk, runner) => work(this.on(runner), chunk));
    return new Map(parts.flatMap((part) => [...part]));
  }

  /** The mutants that some inputs, which were run in full, are proved to kill. `thoroughly` proves the others alive too. */
  async kills(mutants: readonly Mutant[], reach: Reach, how?: "thoroughly"): Promise<Kills> {
    const kills = await this.exactKills(mutants, reach, how);
    for (const [mutant, killer] of hasTolerance(this.side) ? [...kills] : []) {
      const other = await this.firstBeyondTolerance(
        mutant,
        new Set([killer, ...this.candidatesFor(mutant, reach)]),
      );
      if (other) kills.set(mutant, other);
      else kills.delete(mutant);
    }
    return kills;
  }

  private async firstBeyondTolerance(
    mutant: Mutant,
    inputs: Iterable<ObservedInput>,
  ): Promise<ObservedInput | undefined> {
    const [{ leeway, stepsOfLoading }, mutated] = [
      this.ground,
      { ...this.side, version: this.versionWith(mutant) },
    ];
    for (const each of inputs) {
      const [seen] = await observeAll(mutated, [each], {
        maxSteps: stepsLike(each.steps, leeway) + stepsOfLoading,
      });
      if (seen?.digest === each.digest) continue;
      if (seen?.crash || !(await isWithinTolerance(this.side, mutated, each.input))) return each;
    }
    return undefined;
  }

  private async exactKills(mutants: readonly Mutant[], reach: Reach, how?: "thoroughly"): Promise<Kills> {
    const likely = mutants.map((mutant) => [mutant, this.likeliestFor(mutant, reach)] as const);
    const atOnce = await this.firstKillers(likely, this.ground.proof, "proving");
    const choices = mutants
      .filter((mutant) => !atOnce.has(mutant))
      .map((mutant) => [mutant, this.candidatesFor(mutant, reach)] as const);
    const { manner } = this.freshness;
    const needsLead = (candidates: readonly ObservedInput[]): boolean =>
      candidates.length > 1 && manner.run === "lean";
    const leads = await this.firstKillers(
      choices.filter(([, candidates]) => needsLead(candidates)),
      manner,
    );
    const ordered = choices.map(([mutant, candidates]) => {
      const lead = leads.get(mutant);
      const rest = how || !needsLead(candidates) ? candidates.filter((each) => each !== lead) : [];
      return [mutant, lead ? [lead, ...rest] : rest] as const;
    });
    return new Map([...atOnce, ...(await this.firstKillers(ordered, this.ground.proof, "proving"))]);
  }

  /** Runs new inputs lean on the unchanged code, to learn which mutants each could kill. */
  async scout(inputs: readonly GeneratedInput[], { limitMs, maxSteps }: Limits): Promise<ObservedInput[]> {
    const sides = Sides.of(this.askingSide, this.freshness).forked(0, limitMs);
    const trials = await sides.glance(inputs, { purpose: "scout", maxSteps });
    this.freshness.join(sides.freshness);
    return trials.map(({ after }) => after);
  }

  /** For each mutant, the first of some scouted inputs that seems to kill it. */
  leads(mutants: readonly Mutant[], reach: Reach, maxTries = Infinity): Promise<Kills> {
    const choices = mutants.map(
      (mutant) => [mutant, evenly(this.candidatesFor(mutant, reach), maxTries)] as const,
    );
    return this.firstKillers(choices, this.freshness.manner, "asking");
  }

  /** Shrinks a lead, among the inputs that are `usable`. Gives it, as run in full, if it is stable and does kill. */
  async follow(
    mutant: Mutant,
    lead: ObservedInput,
    { simpler, usable, budget }: { simpler: Simpler; usable: Usable; budget?: Budget },
  ): Promise<ObservedInput | undefined> {
    const findFirst = async (
      inputs: readonly GeneratedInput[],
      last: ObservedInput,
    ): Promise<ObservedInput | undefined> =>
      (await this.leads([mutant], reachOf(await usable(inputs, last), "as given"))).get(mutant);
    for (const found of new Set([await shrink(lead, simpler, findFirst, budget), lead])) {
      const observed = await observeAll(this.side, await spelledOut(this.askingSide, [found]), {
        purpose: "scout",
      });
      if (observed[0]?.crash || (await varyingOn(this.side, observed)).size > 0) continue;
      if ((await this.kills([mutant], reachOf(observed))).size > 0) return observed[0];
    }
    return undefined;
  }

  private get side(): Side<SearchableSuite> {
    return { ...this.ground.side, version: this.switched.version };
  }

  private get askingSide(): Side<SearchableSuite> {
    return asked(this.side, this.ground.asking);
  }

  /** An input cannot kill a mutant that it does not reach, or whose expression has the same value either way. */
  private candidatesFor(mutant: Mutant, reach: Reach): readonly ObservedInput[] {
    if (this.ground.onLoading.has(mutant.region)) return reach.all;
    const own = this.switched.switches.get(mutant);
    return reach
      .through(mutant.region)
      .filter(({ infected }) => !own?.isScouted || (infected?.includes(own.number) ?? true));
  }

  /** Any input may kill a mutant of loading. If that drops a function, an input that enters it nearly always does. */
  private likeliestFor(mutant: Mutant, reach: Reach): readonly ObservedInput[] {
    const { onLoading } = this.ground;
    if (!onLoading.has(mutant.region)) return [];
    const inner = mutant.code.regions.find((region) => contains(mutant, region) && !onLoading.has(region.id));
    return inner ? reach.through(inner.id).slice(0, 1) : [];
  }

  private async firstKillers(
    choices: readonly (readonly [Mutant, readonly ObservedInput[]])[],
    manner: Manner,
    aim?: "proving" | "asking",
  ): Promise<Kills> {
    const [{ suite, version }, isProof] = [aim === "asking" ? this.askingSide : this.side, aim === "proving"];
    const tried = choices.filter(([, candidates]) => candidates.length > 0);
    const inputs = [...new Set(tried.flatMap(([, candidates]) => candidates))];
    const places = new Map(inputs.map((input, place) => [input, place]));
    const trials = tried.map(([mutant, candidates]) => ({
      change: this.switched.switches.get(mutant)?.number ?? {
        file: mutant.code.file,
        source: sourceOf(mutant),
      },
      isOnLoading: this.ground.onLoading.has(mutant.region),
      candidates: candidates.map((each) => places.get(each) as number),
    }));
    const { leeway, stepsOfLoading } = this.ground;
    const sent = inputs.map(({ input, script, steps, digest }) => ({
      input: script ?? input,
      maxSteps: stepsLike(steps, isProof ? leeway : 1) + stepsOfLoading,
      expected: isProof ? digest : undefined,
    }));
    const killers = await suite.tryMutants(version, sent, trials, {
      manner,
      limitMs: timeLike(inputs, suite.runner.timeoutMs),
    });
    return new Map(
      tried.flatMap(([mutant], at) =>
        killers[at] === SURVIVED ? [] : [[mutant, inputs[killers[at] ?? 0] as ObservedInput]],
      ),
    );
  }
}

/** Scouts some inputs that are simpler than the `last`, and gives those that could be kept in its place. */
type Usable = (inputs: readonly GeneratedInput[], last: ObservedInput) => Promise<ObservedInput[]>;
