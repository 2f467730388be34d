// What a module's scripts are to reach, and the mutants that they are to kill.
import type { SteeredCode } from "../../core/code/branches";
import { contains, mutantsOf, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import { placesIn, rangeOf, type Range } from "../../core/code/syntax";
import { relativeName } from "../../core/paths";
import type { Corpus } from "../../search/corpus";
import type { ObservedInput } from "../../search/side";
import type { Goal } from "./cover";

interface Subject {
  readonly module: string;
  readonly root: string;
  /** Only some exports are to be pinned, so only the functions that those run count. */
  readonly isNarrowed: boolean;
}

const AMONG_TESTS = /(?:^|\/)(?:tests?|specs?|__tests__|__mocks__|fixtures)\//;

export class Goals {
  /** Each with only the regions that count. */
  readonly files: readonly TracedCode[];
  readonly branches: readonly number[];
  readonly mutants: readonly Mutant[];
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
        file: { ...code, regions: code.regions.filter(counts) },
        branches: branches.map(({ mark }) => mark).filter((mark) => counts(placeOf(mark))),
        mutants: mutantsOf(code).filter(counts),
      };
    });
    this.files = parts.map(({ file }) => file);
    this.branches = parts.flatMap(({ branches }) => branches);
    this.mutants = parts.flatMap(({ mutants }) => mutants);
    this.all = new Set<Goal>([
      ...this.marks,
      ...this.branches,
      ...this.files.flatMap(({ regions }) => regions.map(({ id }) => id)),
    ]);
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
