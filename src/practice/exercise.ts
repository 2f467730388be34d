export interface Step {
  /** Learners' progress is stored by this name, so it never changes. */
  readonly name: string;
  readonly title: string;
  /** A refactoring keeps behaviour, and a feature changes it. */
  readonly kind: "refactoring" | "feature";
  /** What to do, in Markdown that also reads well on a terminal. It says nothing of later steps. */
  readonly brief: string;
  /**
   * The path of a module of ours whose default export is `cases({ run, examples, inputs })`. Its `run`
   * gives, from the clean engine, what the learner's must give once the step is done.
   */
  readonly reference: string;
  /** Files to add when the step begins, by their paths in the project. */
  readonly files?: Readonly<Record<string, string>>;
}

export interface Exercise {
  readonly title: string;
  /** What it teaches, in a few words. */
  readonly summary: string;
  /** The opening of the project's README, with the credits. It says nothing of later steps. */
  readonly introduction: string;
  /** The folder under src/practice whose files the project starts with. */
  readonly template: string;
  /** The project's cases file whose `run` is compared with a step's reference. */
  readonly casesFile: string;
  readonly steps: readonly [Step, ...Step[]];
}
