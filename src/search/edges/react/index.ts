// Mounts each component and hook, and does all that its page offers.
import type { Clues } from "../../../core/clues";
import { UserError } from "../../../core/errors";
import { isMisuse } from "../../../core/observation";
import { replyIn, replyStep } from "../../../core/script/replies";
import {
  call,
  childrenOf,
  isCallOf,
  list,
  namesUsedIn,
  partsOf,
  record,
  scalar,
  withChild,
  type Expression,
  type Script,
  type Step,
} from "../../../core/script/script";
import { spell } from "../../../core/script/spell";
import type { Option } from "../../chance";
import type { Target } from "../../kinds/input-kind";
import { parsePattern, sampleOf } from "../../values/pattern-sample";
import {
  distinctAmong,
  type Beginnings,
  type EdgeSearch,
  type Tried,
  type Trying,
  type Workshop,
} from "../edge-search";
import { withWanted } from "../places";
import { mountablesIn, mountingStep, type Mountable } from "./first-steps";
import { providersIn } from "./providers";
import { walksFrom } from "./walks";

const MAX_TOUR = 14;
const MAX_TOURS = 8;
const MAX_MENDS = 3;
const MAX_MOVES = 30;
const LATE_MS = 500;

export class ReactSearch implements EdgeSearch {
  readonly targets: Target[];
  private readonly mountables: Mountable[];
  /** For each first step, another with other props. */
  private readonly changes = new Map<string, Step[]>();

  constructor(private readonly workshop: Workshop) {
    const { only } = workshop;
    this.mountables = mountablesIn(workshop).filter(({ path }) => only?.includes(path.join()) ?? true);
    this.targets = this.mountables.map(({ path }) => ({ name: path.join(), mark: path.join() }));
    const unknown = only?.find((wanted) => !this.targets.some(({ name }) => name === wanted));
    if (unknown !== undefined)
      throw new UserError(`--only ${unknown}: it has no component or hook of that name`);
  }

  async open(tried: Trying): Promise<Beginnings> {
    const [typical, habits, failures] = [[] as Tried[], [] as Tried[], new Map<string, string>()];
    for (const mountable of this.mountables) {
      const [first, ...others] = await this.mount(mountable, tried);
      if (first === undefined || !works(first)) {
        failures.set(mountable.path.join(), `threw ${first?.clues.failure ?? "an error"}`);
        continue;
      }
      const tours = await this.toursFrom(first, tried);
      typical.push(...(tours.length > 0 ? tours : [first]));
      const walks = await tried(await walksFrom(first, tours, tried, this.workshop.chance));
      habits.push(
        ...distinctAmong(
          [...others, ...(await this.habitsOf(first, tours, tried)), ...walks],
          [first],
        ).filter((each) => !each.missingName),
      );
    }
    return { typical, habits, failures };
  }

  variations(script: Script, clues: Clues): Option<Script>[] {
    const { chance } = this.workshop;
    const { moves = [] } = clues;
    const start = script.findIndex((step) => !replyIn(step)) + 1;
    const at = start + chance.below(script.length - start);
    const aMove = (): Step[] =>
      chance.pick(moves.map((move) => [this.filled(move, clues, chance.below(6))])) ?? [];
    const times = (): number =>
      chance.one(
        2,
        2,
        3,
        6,
        ...[...this.workshop.knowledge.usage.numbers].filter(
          (each) => Number.isInteger(each) && each > 1 && each < 25,
        ),
      );
    const step = script[at];
    const isClick = step !== undefined && isCallOf(step.value, "click");
    return [
      [
        moves.length > 0 ? 10 : 0,
        () => [...script, ...Array.from({ length: chance.one(1, 1, 2, 3, 5) }, aMove).flat()],
      ],
      [moves.length > 0 && step ? 3 : 0, () => script.toSpliced(at, chance.one(0, 1), ...aMove())],
      [isClick ? 2 : 0, () => script.with(at, { ...(step as Step), times: times() })],
      [step ? 1 : 0, () => script.toSpliced(at, 1)],
      [0.7, () => chance.pick((this.changes.get(nameIn(script)) ?? []).map((change) => [...script, change]))],
      [script.some(replyIn) ? 0.7 : 0, () => script.map((each) => (chance.is(0.5) ? late(each) : each))],
    ];
  }

  /** The best first: by itself if it works so, or else inside the project's providers. */
  private async mount(mountable: Mountable, tried: Trying): Promise<Tried[]> {
    const { workshop } = this;
    const offered = new Set(
      [...workshop.offered.members, ...(workshop.offered.uses?.members ?? [])].map(({ path }) => path[0]),
    );
    const providers = providersIn(workshop.tree)
      .map(({ expression }) => expression)
      .filter((value) => namesUsedIn([{ value }]).every((name) => offered.has(name)));
    let found: Tried[] = [];
    for (const inside of providers.length > 0 ? [[], providers] : [[]]) {
      const steps = [0, 1, 2].map((turn) => mountingStep(mountable, workshop, inside, turn));
      this.changes.set(mountable.path.join(), changesBetween(steps[0] as Step, steps[2] as Step));
      found = distinctAmong(await tried(steps.map((step) => [step])));
      for (let mends = 0; mends < MAX_MENDS && found.some(isLacking); mends++)
        found = distinctAmong(
          await tried(
            found.map((each) =>
              isLacking(each) ? withWanted(each.script, each.clues, workshop.data, false) : each.script,
            ),
          ),
        );
      if (found.some(works)) break;
    }
    return [
      ...found.filter(works),
      ...found.filter((each) => !works(each)).slice(0, Number(!found.some(works))),
    ];
  }

  /** Between them, they make each move once. A tour starts from the shortest script that offers one not yet made. */
  private async toursFrom(first: Tried, tried: Trying): Promise<Tried[]> {
    const [made, tours, visited] = [new Set<string>(), [] as Tried[], [first]];
    const newIn = ({ clues: { moves = [] } }: Tried): Step[] =>
      moves.filter((move) => !made.has(keyOf(move)));
    for (
      let here;
      tours.length < MAX_TOURS &&
      (here = visited
        .toSorted((a, b) => a.script.length - b.script.length)
        .find((each) => newIn(each).length > 0));
      tours.push(here)
    ) {
      for (let count = 0, move; count < MAX_TOUR && ([move] = newIn(here)) && move; count++) {
        made.add(keyOf(move));
        const next = await this.bestOf(here, move, tried);
        if (next && !isMisuse(next)) visited.push((here = next));
      }
    }
    return distinctAmong(tours, [first]);
  }

  /** A click that sends a form is tried with other texts in its fields, until one gets further. */
  private async bestOf({ script, clues }: Tried, move: Step, tried: Trying): Promise<Tried | undefined> {
    let [best] = await tried([[...script, this.filled(move, clues, 0)]]);
    const typed = script.flatMap((step, at) => (isCallOf(step.value, "type") ? at : []));
    for (const at of best && best.clues.patterns.length > clues.patterns.length ? typed : []) {
      const { script: own, clues: seen } = best as Tried;
      const samples = seen.patterns
        .flatMap((each) => parsePattern(...each) ?? [])
        .map((pattern) => sampleOf(pattern, this.workshop.chance));
      const others = await tried(
        samples.map((text) => own.with(at, { value: withChild((own[at] as Step).value, 2, scalar(text)) })),
      );
      best = [best, ...others]
        .filter((each) => each !== undefined)
        .sort((a, b) => progressOf(b) - progressOf(a))[0];
    }
    return best;
  }

  /** Answers that come late or fail, new props before and after an answer, and an end. */
  private async habitsOf(
    first: Tried,
    tours: readonly Tried[],
    tried: Trying,
  ): Promise<(Tried | undefined)[]> {
    const changes = this.changes.get(nameIn(first.script)) ?? [];
    const wait = { value: call("wait", scalar(2 * LATE_MS)) };
    const asking = distinctAmong([
      first,
      ...tours.filter(({ clues }) => clues.queries.length > first.clues.queries.length),
    ]).filter(({ clues }) => clues.queries.length > 0);
    const failing = asking.flatMap(({ script }) => this.failingLast(script));
    const failed = (await tried(failing)).filter((each) => each !== undefined);
    const [longest = first] = tours;
    return [
      ...(await tried(
        failed.flatMap(({ script, clues: { moves = [] } }) => [
          [...script, ...moves.filter(({ value }) => isCallOf(value, "click")).slice(-1)],
        ]),
      )),
      ...(await tried([
        ...asking.map(({ script }) => [
          ...script.map((step, at) => (at === script.findLastIndex(replyIn) ? late(step) : step)),
          wait,
        ]),
        ...changes.map((change) => [...longest.script, change]),
        ...changes.flatMap((change) =>
          first.script.some(replyIn) ? [[...first.script.map(late), change, wait]] : [],
        ),
        [...first.script.map(late), { value: call("unmount") }, wait],
      ])),
    ].slice(0, MAX_MOVES);
  }

  /** The script with the last thing that it asks of a service failing, up to the step that asks. */
  private failingLast(script: Script): Script[] {
    const at = script.findLastIndex(replyIn);
    const name = replyIn(script[at] as Step)?.name ?? "";
    const others = this.workshop.answers.failures(script.slice(at), { queries: [{ name, values: [] }] });
    return others.map((rest) => [...script.slice(0, at), ...rest]);
  }

  /** A move with something to type, or to pass. */
  private filled(move: Step, { words = [] }: Clues, turn: number): Step {
    const { chance, data } = this.workshop;
    const items = childrenOf(move.value);
    const at = isCallOf(move.value, "invoke") ? 1 : 2;
    const [role, name] = [items[0], items[at - 1]].map((each) =>
      each?.kind === "scalar" ? String(each.value) : "",
    );
    const given = items[at];
    if (given?.kind !== "scalar" || given.value !== "") return move;
    const isSearch = /search|filter|query|find/i.test(`${role} ${name}`) && words.length > 0;
    const usual = data.valueFor(
      { name: name ?? "", rule: at === 1 ? "" : /spin|slider/.test(role ?? "") ? "number" : "string" },
      "json",
      turn,
    );
    const text = isSearch
      ? turn === 0
        ? "E"
        : chance.pick(words)?.toUpperCase()
      : usual.kind === "scalar"
        ? String(usual.value)
        : "apple";
    return { value: withChild(move.value, at, at === 1 ? usual : scalar(text)) };
  }
}

function works({ hasThrown, flaw }: Tried): boolean {
  return !hasThrown && !isMisuse({ flaw });
}

/** It failed, or it was given a list of records that have no fields yet. */
function isLacking(tried: Tried): boolean {
  const isBare = (part: Expression): boolean => part.kind === "record" && part.fields.length === 0;
  return (
    !works(tried) || partsOf(tried.script).some((part) => part.kind === "list" && part.items.some(isBare))
  );
}

function progressOf({ clues, size, flaw }: Tried): number {
  // A page that complains of less is shorter.
  return isMisuse({ flaw }) ? -Infinity : 1e4 * (clues.queries.length + clues.asked.length) - size / 10;
}

function nameIn(script: Script): string {
  return namesUsedIn(script.filter((step) => !replyIn(step)))[1] ?? "";
}

/** Moves that differ only in a number, such as a count in a button's name, are one. */
function keyOf({ value }: Step): string {
  return spell(value).replace(/\d{2,}|(?<=\w )\d/g, "0");
}

function late(step: Step): Step {
  const reply = replyIn(step);
  return reply ? replyStep({ ...reply, afterMs: LATE_MS }) : step;
}

/** A step for each prop that is data, which gives it the value that it has in `other`. */
function changesBetween(first: Step, other: Step): Step[] {
  const [own, given] = [first, other].map(({ value }) => childrenOf(value)[1]) as [Expression, Expression];
  const changes =
    given.kind === "record" ? given.fields.map((field) => record([field])) : [list(childrenOf(given))];
  return changes
    .filter((each) => !spell(own).includes(spell(each).slice(2, -2)))
    .map((each) => ({ value: call("rerender", each) }));
}
