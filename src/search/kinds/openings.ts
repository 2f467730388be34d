// Before any search: the project's own calls, a typical call of each export that succeeds, and the habits around it.
import type { Member } from "../../core/clues";
import { evenly, groupBy } from "../../core/group-by";
import { nounFor } from "../../core/script/names";
import { replyIn } from "../../core/script/replies";
import { topicOf, variableOf, type Script, type Step } from "../../core/script/script";
import type { Answers } from "../edges/answers";
import type { Find } from "../side";
import type { Knowledge } from "../knowledge";
import type { Callee, Callees } from "./callees";
import { Draft } from "./drafts";
import type { Fit } from "./fit";
import { aroundConstants, habitsOf, type Working } from "./habits";
import type { Opened, RunInFull } from "./input-kind";

interface Attempt {
  readonly script: Script;
  readonly turn: number;
  /** The export or the method that it tries, as the report calls it. */
  readonly aim: string;
  /** People wrote it. */
  readonly isWritten?: boolean;
}

interface Outcome extends Attempt, Working {}

/** About so many first attempts are shared among a module's exports, and as many among their methods. */
const ATTEMPTS = 48;
const MAX_TURNS = 6;
const MAX_MENDS = 8;
const MAX_EXAMPLES = 2;
const MAX_SCENES = 3;
const MAX_TOUR = 8;

export class Openings {
  private readonly failures = new Map<string, string>();
  private readonly working: Find[] = [];

  constructor(
    private readonly knowledge: Knowledge,
    private readonly callees: Callees,
    private readonly fit: Fit,
    private readonly run: RunInFull,
    private readonly answers?: Answers,
  ) {}

  async open(scenes: readonly Script[]): Promise<Opened> {
    const callable = this.callees.exports.filter(
      ({ member, path }) => /function|class/.test(member.kind) && path.length < 3,
    );
    const played = await this.mended(
      scenes.map((script) => ({
        script,
        turn: 0,
        aim: topicOf(script, this.callees.otherNames),
        isWritten: true,
      })),
    );
    const drafted = await this.mended(
      callable.flatMap((callee) => this.attemptsAt(callee, turnsFor(callable.length))),
    );
    const groups = ranked([...played.filter(({ script }) => script.length === 1), ...drafted]);
    const objects = groups.flatMap(([best]) => (best && methodsOf(best).length > 0 ? [best] : []));
    const plain = groups.filter(([best]) => !objects.includes(best as Outcome));
    const turns = turnsFor(objects.flatMap(methodsOf).length);
    const calls = ranked(await this.mended(objects.flatMap((object) => this.callsOn(object, turns))));
    const tours = await this.tried(objects.flatMap((object) => this.toursOf(object, calls)));
    const habits = [...plain, ...calls.filter(([best]) => best && reachesOut(best))].flatMap(
      ([best, ...others]) => habitsOf(best as Outcome, others, this.knowledge),
    );
    const written = ranked(played).flatMap((own) => own.slice(0, MAX_SCENES));
    const typical = [
      ...written,
      ...plain.flatMap(([best]) => (best && !written.some(({ aim }) => aim === best.aim) ? best : [])),
      ...tours.filter((each) => this.works(each.find)),
    ];
    const around = await this.tried(habits.map((script) => ({ script, turn: 0, aim: "" })));
    const longer = [...plain, ...calls].flatMap(([best]) =>
      aroundConstants(best?.script ?? [], this.knowledge),
    );
    await this.tried(evenly(longer, ATTEMPTS).map((script) => ({ script, turn: 0, aim: "" })));
    return {
      typical: typical.map(({ find }) => find),
      habits: around
        .map(({ find }) => find)
        .filter(
          (find) => !find.flaw && this.fit.isAnswered(find) && this.fit.misfitsIn(find.script ?? []) === 0,
        ),
      working: this.working,
      failures: this.failures,
    };
  }

  private attemptsAt(callee: Callee, turns: readonly number[]): Attempt[] {
    const aim = callee.path.join(".");
    const drafted = turns.map((turn) => ({ script: this.draft().add(callee, turn).steps, turn, aim }));
    const { value } = drafted[0]?.script.at(-1) as Step;
    const examples = this.callees.examplesFor(callee).slice(0, MAX_EXAMPLES);
    return [
      ...examples.map((items) => ({
        script: [{ value: { ...value, items } } as Step],
        turn: 0,
        aim,
        isWritten: true,
      })),
      ...drafted,
    ];
  }

  /** Each method is tried on an object that has something in it. */
  private callsOn(object: Outcome, turns: readonly number[]): Attempt[] {
    const methods = methodsOf(object);
    return methods.flatMap((member) =>
      turns.map((turn) => {
        const draft = this.draft(object.script);
        const name = draft.name(nounOf(object));
        if (!this.callees.isBuilder(member) && turn !== 2) draft.fill(name, methods, turn);
        draft.add({ member, path: [name, ...member.path] }, turn);
        return { script: draft.steps, turn, aim: `${object.aim}.${member.path.join(".")}` };
      }),
    );
  }

  /** One script uses an object's methods in turn. Another uses them again, beside a second object. */
  private toursOf(object: Outcome, calls: readonly (readonly Outcome[])[]): Attempt[] {
    const own = calls.flatMap(([best]) => (best?.aim.startsWith(`${object.aim}.`) ? [best] : []));
    const longest = own.toSorted((a, b) => b.script.length - a.script.length)[0];
    if (longest === undefined) return [object];
    const variables = longest.script.map(variableOf);
    const others = own
      .filter(
        (each) =>
          each !== longest &&
          each.find.clues.promises.length === 0 &&
          each.script.every((step) => variables.includes(variableOf(step)) || !step.target),
      )
      .map(({ script }) => script.at(-1) as Step)
      .filter(
        ({ value }) =>
          !longest.script.some(
            (step) => "path" in step.value && "path" in value && step.value.path.join() === value.path.join(),
          ),
      );
    const tour = [...longest.script, ...others.slice(0, MAX_TOUR)];
    const draft = this.draft([...tour, { value: (object.script.at(-1) as Step).value }]);
    draft.fill(draft.name(nounOf(object)), methodsOf(object), 2);
    const again = tour.slice(tour.findLastIndex(variableOf) + 1);
    return [tour, [...draft.steps, ...again]].map((script) => ({ script, turn: 0, aim: object.aim }));
  }

  /** Runs each, and again with what it lacked. Gives those that came to work. */
  private async mended(attempts: readonly Attempt[], mendsLeft = MAX_MENDS): Promise<Outcome[]> {
    const outcomes = await this.tried(attempts);
    const working = outcomes.filter(({ find }) => this.works(find));
    // One whose output is odd may be all that an export has.
    const fair = outcomes.filter(
      ({ find }) => this.works(find) || (find.flaw === "odd" && this.fit.isAnswered(find)),
    );
    this.working.push(...fair.map(({ find }) => find));
    for (const { aim, find } of outcomes)
      if (find.clues.failure && (!find.flaw || !this.failures.has(aim)))
        this.failures.set(aim, `threw ${find.clues.failure}`);
    const next = outcomes
      .filter(
        ({ find, isWritten, turn }) =>
          mendsLeft > 0 && (!this.works(find) || (!isWritten && turn === 1 && mendsLeft === MAX_MENDS)),
      )
      .map((each) => ({ ...each, script: this.draft(each.script).mended(each.find, each.turn) }))
      .filter(({ script, find }) => this.fit.inputOf(script).input !== find.input);
    return next.length > 0 ? [...working, ...(await this.mended(next, mendsLeft - 1))] : working;
  }

  private async tried(attempts: readonly Attempt[], mendsLeft = MAX_MENDS): Promise<Outcome[]> {
    const byInput = new Map(attempts.toReversed().map((each) => [this.fit.inputOf(each.script).input, each]));
    const finds = await this.run(
      [...byInput.values()].reverse().map(({ script }) => this.fit.inputOf(script)),
    );
    const outcomes = finds.map((find) => ({ ...(byInput.get(find.input) as Attempt), find }));
    const { answers } = this;
    if (answers === undefined || mendsLeft === 0) return outcomes;
    const answered = outcomes.map((each) => ({
      ...each,
      script: answers.completed(each.script, each.find.clues),
    }));
    const lacking = answered.filter(({ script, find }) => this.fit.inputOf(script).input !== find.input);
    const others = lacking.length > 0 ? await this.tried(lacking, mendsLeft - 1) : [];
    return [...answered.filter((each) => !lacking.includes(each)), ...others];
  }

  private works(find: Find): boolean {
    const waitsForCallback = find.clues.asked.some(([, expected]) => expected === "callback");
    return (
      !find.flaw &&
      !find.hasThrown &&
      !(waitsForCallback && find.clues.promises.length > 0) &&
      this.fit.isAnswered(find)
    );
  }

  private draft(start?: Script): Draft {
    return new Draft(this.knowledge, this.callees, start);
  }
}

function turnsFor(aims: number): number[] {
  return Array.from(
    { length: Math.max(1, Math.min(MAX_TURNS, Math.floor(ATTEMPTS / aims))) },
    (_, turn) => turn,
  );
}

/** By aim, the best first: what people wrote, then what was not refused, then what went furthest. */
function ranked(outcomes: readonly Outcome[]): Outcome[][] {
  const worth = ({ isWritten, find: { clues, reached } }: Outcome): number =>
    (clues.offers.at(-1)?.isRefusal ? 0 : isWritten ? 2e6 : 1e6) + reached.length;
  return Array.from(groupBy(outcomes, ({ aim }) => aim).values(), (own) =>
    own.toSorted((a, b) => worth(b) - worth(a)),
  );
}

/** A method that waits or has collaborators has habits beyond those that a tour tries. */
function reachesOut({ script, find }: Outcome): boolean {
  return find.clues.promises.length > 0 || script.some(replyIn);
}

function methodsOf({ script, find }: Outcome): Member[] {
  const members = find.clues.offers[script.length - 1]?.members ?? [];
  return members.filter(({ kind, path }) => kind === "function" && path.length < 2);
}

function nounOf({ script, find }: Outcome): string {
  return nounFor(find.clues.offers[script.length - 1]?.className ?? "Object", (script.at(-1) as Step).value);
}
