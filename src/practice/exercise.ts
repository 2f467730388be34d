/** What a coach would say about a step. */
export interface Coaching {
  /** From a nudge to the next concrete move. */
  readonly hints: readonly string[];
  /** To discuss once it is met, by topic. */
  readonly questions: Readonly<Record<string, string>>;
}

/** Texts by their paths in the project. */
export type Files = Readonly<Record<string, string>>;

export interface Step extends Coaching {
  /** Learners' progress is stored by this name, so it never changes. */
  readonly name: string;
  readonly title: string;
  /** Pinning leaves the code alone, a refactoring keeps its behaviour, and the other two change that. */
  readonly kind: "pinning" | "refactoring" | "feature" | "test-first";
  /** What to do, in Markdown that also reads well on a terminal. It says nothing of later steps. */
  readonly brief: string;
  /**
   * The path of a module of ours whose default export is `cases({ run, examples, inputs })`. Its `run`
   * gives, from the clean engine, what the learner's must give once the step is done. A coach's own kata has none.
   */
  readonly reference?: string;
  /** The tests that come with the step. */
  readonly files?: Files;
  /** Code that meets the step, for those who skip it. Only a feature that later steps build on has any. */
  readonly catchUp?: Files;
  readonly experiment?: Experiment;
}

/** A test of the design: a cases file, run in the learner's `approvals/`, whose two examples must give the same. */
export interface Experiment {
  readonly source: string;
  /** What it means if they do not. */
  readonly failure: string;
}

export interface Exercise {
  readonly title: string;
  /** What it teaches, in a few words. */
  readonly summary: string;
  /** The opening of the project's README, with the credits. It says nothing of later steps. */
  readonly introduction: string;
  /** The folder under src/practice whose files the project starts with. */
  readonly template?: string;
  /** The project's cases file whose `run` is compared with a step's reference. */
  readonly casesFile?: string;
  /** The source of the one example that the cases file has when it starts untested. */
  readonly firstExample?: string;
  readonly steps: readonly [Step, ...Step[]];
}
