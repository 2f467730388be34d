import { Workspace } from "./workspace";

/** Someone working through an exercise that the built package has made. */
export class Learner extends Workspace {
  /** What the latest accepted command printed. */
  briefing;

  constructor(...words) {
    super();
    this.accepted("practice", ...words, ".");
  }

  accepted(...words) {
    const { status, output } = this.assay(...words);
    if (status !== 0) throw new Error(`assay ${words.join(" ")} gave ${status}:\n${output}`);
    this.briefing = output;
    return this;
  }

  passesStep() {
    return this.accepted("practice", "next");
  }

  /** Returns the reasons that `next` gives. */
  failsStep() {
    const commit = this.run("git", ["rev-parse", "HEAD"]).stdout;
    const { status, output } = this.assay("practice", "next");
    expect([status, output]).toEqual([1, expect.stringContaining("Not yet")]);
    expect(this.run("git", ["rev-parse", "HEAD"]).stdout).toBe(commit);
    return output;
  }
}
