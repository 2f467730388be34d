import { Workspace } from "./workspace";

/** Someone working through an exercise that the built package has made. */
export class Learner extends Workspace {
  /** What the latest accepted command printed. */
  briefing;
  private effort = [];

  constructor(...words) {
    super();
    this.accepted("practice", ...words, ".");
  }

  /** Shortens each search. The default suits steps whose solutions another test has put to a longer one. */
  inAHurry(runs = 30) {
    this.effort = ["--runs", String(runs)];
    return this;
  }

  assay(...words) {
    const searches = /^(?:strength|practice,next|practice,skip)/.test(words.join());
    const options = typeof words.at(-1) === "object" ? [words.pop()] : [];
    return super.assay(...words, ...(searches ? this.effort : []), ...options);
  }

  accepted(...words) {
    const { status, output } = this.assay(...words);
    if (status !== 0) throw new Error(`assay ${words.join(" ")} gave ${status}:\n${output}`);
    this.briefing = output;
    return this;
  }

  /** Meets the first step of an untested exercise, after each way of falling short. */
  pinsIt() {
    expect([this.briefing.includes("Pin it"), this.files(/\.approved\./)]).toEqual([true, []]);
    expect(this.failsStep()).toContain("not green");
    expect(this.pin().failsStep()).toMatch(/shown by approvals[^]*your cases would miss/);
    this.assay("strength", "--keep");
    // Some of our inputs show holes that the learner's generator cannot.
    for (let round = 0; round < 5; round++) {
      const { status, stdout } = this.pin().assay("practice", "next");
      if (status === 0) return this;
      const examples = Array.from(
        stdout.matchAll(/shown by .* with (.*)/g),
        ([, input], at) => `hole${round}${at}: ${input},`,
      );
      this.edit(this.files(/\.cases\.ts$/)[0], "examples: {", `examples: { ${examples.join("")}`);
    }
    throw new Error("The holes that next shows did not run out");
  }

  /** As release 0.1.0 left an exercise at a step: the brief and tests of that step are in no commit. */
  asReleasedAt(step) {
    const { kata, tdd } = JSON.parse(this.read(".practice.json"));
    this.write({ ".practice.json": JSON.stringify({ version: 1, kata, tdd, step }) });
    this.run("git", ["-c", "user.name=L", "-c", "user.email=l@example.com", "commit", "-am", "A step"]);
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
