// What a module's scripts are to reach, and the mutants that they are to kill.
import type { SteeredCode } from "../../core/code/branches";
import { contains, mutantsOf, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import { placesIn, rangeOf, type Range } from "../../core/code/syntax";
import { relativeName } from "../../core/paths";
import type { Corpus } from "../../search/corpus";
import type { ObservedInput } from "../../search/side";
import type { Goal } from "./cover";
import type { Ledger } from "./ledger";

interface Subject {
  readonly module: string;
  readonly root: string;
  /** Only some exports are to be pinned, so only the functions that those run count. */
  readonly isNarrowed: boolean;
  /** What other suites have pinned already. */
  readonly ledger?: Ledger;
}

const AMONG_TESTS = /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|fixtures)\//;

export class Goals {
  /** Each with only the regions and branches that count. */
  readonly files: readonly Pick<SteeredCode, "code" | "branches">[];
  private readonly parts: readonly {
    readonly code: TracedCode;
    readonly counts: (range: Range) => boolean;
  }[];
  private readonly marks: ReadonlySet<string>;
  private readonly all: ReadonlySet<Goal>;

  constructor(
    steered: readonly SteeredCode[],
    { space, finds }: Corpus,
    private readonly subject: Subject,
  ) {
    const isHelping = (file: string): boolean => AMONG_TESTS.test(relativeName(subject.root, file));
    // A fake that the project's tests use is a part of the input.
    const own = steered.filter(({ code }) => !isHelping(code.file) || isHelping(subject.module));
    this.marks = new Set(space.targets?.map(({ mark }) => mark));
    const entered = new Set(finds.flatMap((find) => (this.concerns(find) ? find.reached : [])));
    const parts = own.map(({ code, branches, offsets }) => {
      const idle = subject.isNarrowed ? functionsNotEntered(code, entered) : [];
      const counts = (range: Range): boolean => !idle.some((each) => contains(each, range));
      const placeOf = (mark: number): Range => ({
        start: offsets.get(mark) ?? 0,
        end: offsets.get(mark) ?? 0,
      });
      return {
        file: {
          code: { ...code, regions: code.regions.filter(counts) },
          branches: branches.filter(({ mark }) => counts(placeOf(mark))),
        },
        code,
        counts,
      };
    });
    this.files = parts.map(({ file }) => file);
    this.parts = parts;
    const others = own.filter(({ code }) => code.file !== subject.module);
    const settled = new Set<Goal>(others.flatMap((each) => subject.ledger?.reachedIn(each) ?? []));
    const all = [
      ...this.marks,
      ...this.files.flatMap(({ branches }) => branches.map(({ mark }) => mark)),
      ...this.files.flatMap(({ code }) => code.regions.map(({ id }) => id)),
    ];
    this.all = new Set(all.filter((goal) => !settled.has(goal)));
  }

  /**
   * In a whole project, a mutant belongs to the first suite that calls its code, and if it survives, to its own module's.
   * An application answers for all that it loads.
   */
  mutantsFor(chosen: readonly ObservedInput[], isApplication: boolean): Mutant[] {
    const { ledger, module } = this.subject;
    const reached = new Set(chosen.flatMap((each) => each.reached));
    return this.parts.flatMap(({ code, counts }) => {
      const [loading, ...inner] = code.regions.map(({ id }) => id);
      const isOwn = code.file === module;
      if (ledger && !isOwn && !isApplication && !inner.some((id) => reached.has(id))) return [];
      const isDue = (mutant: Mutant): boolean =>
        isOwn
          ? !ledger?.isKilled(mutant)
          : ledger?.isKilled(mutant) === undefined &&
            (isApplication || (mutant.region !== loading && reached.has(mutant.region)));
      return mutantsOf(code).filter((mutant) => counts(mutant) && (!ledger || isDue(mutant)));
    });
  }

  metBy({ reached, names = [] }: ObservedInput): Goal[] {
    return [...new Set([...reached, ...names])].filter((goal) => this.all.has(goal));
  }

  /** Whether a script calls something that is to be pinned. A call that throws leaves no mark, so it is told by its text. */
  concerns({ names = [], input, hasThrown }: ObservedInput): boolean {
    const isCalled = (mark: string): boolean =>
      names.includes(mark) || (!!hasThrown && input.includes(`${mark.split(".").at(-1)}(`));
    return !this.subject.isNarrowed || [...this.marks].some(isCalled);
  }
}

function functionsNotEntered({ program, regions }: TracedCode, entered: ReadonlySet<number>): Range[] {
  const bodies = placesIn(program).filter(
    ({ parent, key }) => key === "body" && /Function|Method/.test(parent.type),
  );
  return bodies
    .map(({ node }) => rangeOf(node))
    .filter((body) => !regions.some((region) => entered.has(region.id) && contains(body, region)));
}
