// The project's own tests as a kind of input. Each is run as it is, and then with other values and statements.
import type { Node } from "@babel/types";
import { contains } from "../../core/code/mutants";
import { placesIn, rangeOf, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import {
  inputOfVariant,
  variantIn,
  type Literal,
  type TestVariant,
  type Twist,
} from "../../core/test-variant";
import { isTypeScript } from "../../run/loader/files";
import type { Chance } from "../chance";
import { asExample, type GeneratedInput } from "../inputs";
import type { InputKind, Space } from "../kinds/input-kind";
import { Budget } from "../policies/budget";
import { CallUsage } from "./call-sites";
import { likeliest, type Surroundings } from "./likeliest";
import { neighboursOf } from "./neighbours";
import type { Site, TestFile } from "./test-file";

const MAX_TESTS = 1500;
const MAX_TWISTS = 4;
const MAX_LIKELIEST = 20;
const MAX_SWEPT = 800;

/** The tests themselves and their small edits get so many `seconds`, whatever the search has. */
export function variantsOf(files: readonly TestFile[], runs: number, seconds: number): InputKind {
  return {
    home: "test",
    openSpace: ({ chance, steered, changed, focus = [] }) =>
      new Variants(
        files,
        chance,
        surroundingsOf(
          changed,
          steered.map(({ code }) => code),
        ),
        focus,
        runs,
        Budget.ofSeconds(seconds),
      ),
    *simpler({ input }) {
      const steps = JSON.parse(input) as string[];
      yield steps.slice(1).map((_, at) => asExample(JSON.stringify(steps.toSpliced(at + 1, 1))));
    },
  };
}

function testsIn({ name: file, tests }: TestFile): { input: JsonInput; file: string; text: string }[] {
  return Array.from(tests, ([line, { text }]) => ({
    input: inputOfVariant({ file, line, twists: new Map() }),
    file,
    text,
  }));
}

class Variants implements Space {
  readonly maxSize = Infinity;
  /** Tests bring all that the project uses, which is too much to load for each. */
  readonly stepsOfLoading = Infinity;
  readonly needsNoClues = true;
  readonly seeds: readonly GeneratedInput[];
  private readonly tests: readonly JsonInput[];
  private readonly likeliest: readonly JsonInput[];
  private readonly byRole = new Map<string, Literal[]>();
  private readonly values: { readonly changed: Literal[]; readonly around: Literal[] };
  private readonly takesLists: boolean;
  private readonly usage: CallUsage;

  constructor(
    private readonly files: readonly TestFile[],
    private readonly chance: Chance,
    { changed, around }: Surroundings,
    private readonly changedFunctions: readonly string[],
    runs: number,
    readonly budgetOfSeeds: Budget,
  ) {
    const all = files.flatMap(testsIn);
    this.tests = all.slice(0, MAX_TESTS).map(({ input }) => input);
    this.likeliest = likeliest(all, { changed, around })
      .slice(0, MAX_LIKELIEST)
      .map(({ input }) => input);
    this.values = { changed: literalsAmong(changed), around: literalsAmong(around) };
    const sweep = this.likeliest
      .flatMap((input, rank) =>
        this.editsOf(input).map((each) => [each, (rank + 1) * chance.share()] as const),
      )
      .sort(([, a], [, b]) => a - b)
      .slice(0, Math.min(MAX_SWEPT, runs / 4));
    this.seeds = [...this.likeliest, ...this.tests, ...sweep.map(([input]) => input)].map(asExample);
    this.takesLists = around.some(
      (node) => node.type === "Identifier" && /^(?:isArray|flat)/.test(node.name),
    );
    const sites = files.flatMap(({ tests }) => [...tests.values()].flatMap((test) => test.sites));
    this.usage = new CallUsage(
      sites.filter((site) => site.kind === "call"),
      chance,
    );
    for (const site of sites)
      if (site.kind === "literal" && !this.byRole.get(site.role)?.includes(site.value))
        addToGroup(this.byRole, site.role, site.value);
  }

  readonly breaksTypes = (): boolean => false;

  fresh(): GeneratedInput | undefined {
    const test = this.chance.pick(this.tests);
    return test === undefined ? undefined : this.varied(test);
  }

  learn({ input }: GeneratedInput): () => GeneratedInput | undefined {
    return () => (this.chance.is(0.5) ? this.varied(input) : this.varyALikelyOne());
  }

  private varyALikelyOne(): GeneratedInput | undefined {
    const { chance, likeliest } = this;
    const input = likeliest[Math.min(chance.below(likeliest.length), chance.below(likeliest.length))];
    return input === undefined ? undefined : this.varied(input);
  }

  /** Each has one small edit to one value. */
  private editsOf(input: JsonInput): JsonInput[] {
    const variant = variantIn(JSON.parse(input) as string[]);
    return this.sitesOf(variant).flatMap((site) =>
      (site.kind === "literal" ? neighboursOf(site.value, this.values.changed) : [])
        .flatMap((value) => twistTo(value, site, isTypeScript(variant.file)) ?? [])
        .map((twist) => inputOfVariant({ ...variant, twists: new Map([[site.place, twist]]) })),
    );
  }

  private sitesOf({ file, line }: TestVariant): readonly Site[] {
    return this.files.find(({ name }) => name === file)?.tests.get(line)?.sites ?? [];
  }

  private varied(input: JsonInput): GeneratedInput | undefined {
    const variant: TestVariant = variantIn(JSON.parse(input) as string[]);
    const twists = new Map(variant.twists);
    const isTyped = isTypeScript(variant.file);
    do {
      const site = this.aSiteAmong(this.sitesOf(variant));
      const twist = site && this.twistOf(site, twists.get(site.place), isTyped);
      if (site && twist) twists.set(site.place, twist);
    } while (this.chance.is(0.35));
    return twists.size <= MAX_TWISTS ? asExample(inputOfVariant({ ...variant, twists })) : undefined;
  }

  /** Favours the calls of a changed function, and their arguments. */
  private aSiteAmong(sites: readonly Site[]): Site | undefined {
    const isAimed = (site: Site): boolean =>
      this.changedFunctions.some((name) =>
        site.kind === "call"
          ? site.name === name
          : site.kind === "literal" && site.role.split(",")[0] === name,
      );
    return this.chance.among(
      [1, () => this.chance.pick(sites.filter(isAimed))],
      [2, () => this.chance.pick(sites)],
    );
  }

  private twistOf(site: Site, earlier: Twist | undefined, isTyped: boolean): Twist | undefined {
    const { chance } = this;
    if (site.kind === "statement") return { kind: chance.one("runs twice", "is left out") };
    if (site.kind === "call") return this.usage.twistOf(site, isTyped);
    if (site.kind === "literal") {
      if (this.takesLists && !isTyped && chance.is(0.1)) return { kind: "is in a list" };
      const value = this.valueFor(earlier?.kind === "is" ? earlier.value : site.value, site.role);
      return value === undefined ? undefined : twistTo(value, site, isTyped);
    }
    if (isTyped) return undefined;
    if (site.kind !== "record") return this.takesLists ? { kind: "is in a list" } : undefined;
    const key = chance.pick(site.keys);
    return key === undefined ? undefined : { kind: chance.one("has only", "lacks"), value: key };
  }

  private valueFor(value: Literal, role: string): Literal | undefined {
    const { chance } = this;
    const aConstant = (): Literal | undefined => {
      const { changed, around } = this.values;
      const own = (chance.is(0.7) ? changed : around).filter((each) => typeof each === typeof value);
      return chance.pick(own);
    };
    return chance.among<Literal>(
      [4, () => chance.pick(this.byRole.get(role) ?? [])],
      [0.5, aConstant],
      [2.5, () => chance.pick(neighboursOf(value, this.values.changed))],
      [2.5, () => (typeof value === "string" ? this.withMarks(value, aConstant) : undefined)],
    );
  }

  private withMarks(value: string, aConstant: () => Literal | undefined): string {
    const { chance } = this;
    // Code that takes a text apart looks for several marks, as with the brackets and colons of an address.
    const marks = (): string =>
      Array.from({ length: chance.one(1, 1, 2, 3) }, () => aConstant() ?? "").join("");
    const [a, b, at] = [marks(), marks(), chance.below(value.length + 1)];
    const [start, end] = [value.slice(0, at), value.slice(at)];
    return chance.one(
      `${a}${value}`,
      `${value}${a}`,
      `${a}${value}${b}`,
      `${start}${a}${end}`,
      `${value}${value}`,
      `${a}${b}`,
      start,
    );
  }
}

/** Types rule out a value of another type, and JSON one that is not finite. */
function twistTo(value: Literal, site: Site, isTyped: boolean): Twist | undefined {
  const fitsTypes = !isTyped || (site.kind === "literal" && typeof value === typeof site.value);
  return fitsTypes && (typeof value !== "number" || Number.isFinite(value))
    ? { kind: "is", value }
    : undefined;
}

function surroundingsOf(changed: readonly Node[], files: readonly Code[]): Surroundings {
  const isChanged = new Set(changed);
  const around = files.flatMap(({ program }) => {
    const nodes = placesIn(program).map(({ node }) => node);
    const functions = nodes
      .filter((node) => isChanged.has(node))
      .flatMap(
        (own) => nodes.findLast((node) => "params" in node && contains(rangeOf(node), rangeOf(own))) ?? [],
      );
    return [...new Set(functions)].flatMap((each) => placesIn(each).map(({ node }) => node));
  });
  return { changed, around };
}

function literalsAmong(nodes: readonly Node[]): Literal[] {
  const values = nodes.flatMap((node) =>
    node.type === "StringLiteral" || node.type === "NumericLiteral" ? node.value : [],
  );
  return [...new Set(values)];
}
