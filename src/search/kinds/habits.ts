// What slips hide behind, and no branch or mutant of today's code asks for. Each habit starts from a script that works.
import { unusedName } from "../../core/script/names";
import { replyIn, replyStep, type Reply } from "../../core/script/replies";
import {
  call,
  callback,
  childrenOf,
  list,
  named,
  namesUsedIn,
  partsOf,
  record,
  scalar,
  variableOf,
  withChild,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import { spell } from "../../core/script/spell";
import type { Find } from "../side";
import type { Knowledge } from "../knowledge";
import { Question } from "./made-replies";

/** A Saturday, a Sunday, a leap day and a year's last second. */
export const INSTANTS = [
  "2024-03-16T12:00:00Z",
  "2024-03-17T23:30:00Z",
  "2024-02-29T06:00:00Z",
  "2024-12-31T23:59:59Z",
];
const ZONES = ["Asia/Tokyo", "America/Los_Angeles"];
const LATE_MS = 20;
const MAX_SIZE = 12;
const MAX_FAILURES = 4;
const DATE = /\d{4}-\d\d-\d\d/;

export interface Working {
  readonly script: Script;
  readonly find: Find;
}

/** `others` are more scripts that work for the same export. */
export function habitsOf(
  { script, find }: Working,
  others: readonly Working[],
  knowledge: Knowledge,
): Script[] {
  const [before, last] = [script.slice(0, -1), { value: (script.at(-1) as Step).value }];
  const between = callsBetween(script, others);
  const isOverlapping = find.clues.promises.includes(script.length - 1);
  const together = call("Promise.all", list([last, last, ...between.slice(0, 1)].map(({ value }) => value)));
  return [
    ...(last.value.kind === "call" && last.value.isNew
      ? []
      : [[...before, ...changingResult(script, find), ...between, last]]),
    ...(isOverlapping ? [[...before.map(answeredLate), { value: together }]] : []),
    ...failuresIn(script, knowledge).slice(0, MAX_FAILURES),
    ...elsewhere(script, knowledge),
    ...knowledge.sizes.flatMap((size) => {
      const at = childrenOf(last.value).findIndex(({ kind }) => kind === "list");
      // Plain numbers keep the transcript short, where the code takes any item.
      const lists = [
        longListLike(childrenOf(last.value)[at], size + 1),
        longListLike(list([scalar(1)]), 2 * size + 1),
      ];
      return lists.flatMap((longer) =>
        longer && at >= 0 ? [[...before, { value: withChild(last.value, at, longer) }]] : [],
      );
    }),
  ];
}

/** The fullest other call, and then the barest, which shows what the full one left behind. */
function callsBetween(first: Script, others: readonly Working[]): Step[] {
  const [own, known] = [first.at(-1) as Step, first.map(variableOf)];
  const calls = others.flatMap(({ script }) => {
    const step = { value: (script.at(-1) as Step).value };
    const isFree = namesUsedIn([step]).every(
      (name) => known.includes(name) || !script.map(variableOf).includes(name),
    );
    return isFree && spell(step.value) !== spell(own.value) ? step : [];
  });
  const sorted = calls.toSorted((a, b) => partsOf([b]).length - partsOf([a]).length);
  const [fullest, barest] = [sorted[0], sorted.at(-1)];
  if (!fullest || !barest) return [];
  return partsOf([barest]).length < partsOf([fullest]).length ? [fullest, barest] : [fullest];
}

/** The call with lists about as long as the code's small numbers, or twice that, and filled with those numbers too. */
export function aroundConstants(script: Script, { usage }: Knowledge): Script[] {
  const { value } = script.at(-1) as Step;
  const at = childrenOf(value).findIndex(({ kind }) => kind === "list");
  const [item] = childrenOf(childrenOf(value)[at] ?? list([]));
  if (item?.kind !== "scalar") return [];
  const sizes = [...usage.numbers].filter((each) => Number.isInteger(each) && each > 3 && each <= MAX_SIZE);
  return sizes.slice(0, 3).flatMap((size) => {
    const fillings = typeof item.value === "number" ? [1, size >> 1, size].map(scalar) : [item];
    return fillings.flatMap((filling) =>
      [size + 1, size + 2, 2 * size, 2 * size + 1].map((length) =>
        script.with(-1, { value: withChild(value, at, list(Array<Expression>(length).fill(filling))) }),
      ),
    );
  });
}

export function longListLike(sample: Expression | undefined, count: number): Expression | undefined {
  const [item] = sample?.kind === "list" ? sample.items : [];
  const isNumber = (part: Expression): boolean => part.kind === "scalar" && typeof part.value === "number";
  const at = item?.kind === "record" ? item.fields.findIndex(([, field]) => isNumber(field)) : -1;
  const numbered = item && (isNumber(item) ? named("x") : at < 0 ? item : withChild(item, at, named("x")));
  return numbered && call("listOf", scalar(count), callback(numbered, ["x"]));
}

export function answeredLate(step: Step): Step {
  const reply = replyIn(step);
  return reply?.value.kind === "call" && reply.value.path[0] === "Promise"
    ? replyStep({ ...reply, afterMs: LATE_MS })
    : step;
}

/** The call, and a change to the list that it gave. An object may rightly hand out its own list, so this is for functions. */
function changingResult(script: Script, { clues }: Find): Step[] {
  const [{ value }, offer] = [script.at(-1) as Step, clues.offers[script.length - 1]];
  if (offer?.listAt === undefined || script.some(variableOf)) return [{ value }];
  const name = unusedName("result", new Set(namesUsedIn(script)));
  return [
    { target: [name], value },
    { value: { ...call("", scalar("added")), path: [name, ...offer.listAt, "push"] } },
  ];
}

/** Each collaborator fails in turn, or answers with text that is cut short. */
function failuresIn(script: Script, knowledge: Knowledge): Script[] {
  return script.flatMap((step, at) => {
    const reply = replyIn(step);
    if (reply === undefined) return [];
    const question = new Question(reply.name, knowledge, reply.callbacks.length > 0 ? "callback" : undefined);
    const isParsed = question.slot.shape.kind === "json";
    const others: (Reply | undefined)[] = [
      question.failure(),
      isParsed ? question.answer(scalar('{"id": ')) : undefined,
    ];
    if (reply.name === "fetch()") others.push(question.answer(record([]), 500));
    return others.flatMap((other) => (other ? [script.with(at, replyStep(other))] : []));
  });
}

/** In other time zones, and on other days. */
function elsewhere(script: Script, { usesDates, readsClock }: Knowledge): Script[] {
  const hasDate = partsOf(script).some((part) => part.kind === "scalar" && DATE.test(String(part.value)));
  const zones = usesDates && (hasDate || readsClock) ? ZONES : [];
  return [
    ...zones.map((zone) => [
      replyStep({ name: "process.env.TZ", value: scalar(zone), callbacks: [] }),
      ...script,
    ]),
    ...(readsClock ? INSTANTS.slice(0, 2) : []).map((instant) => [
      { value: call("setClock", scalar(instant)) },
      ...script,
    ]),
  ];
}
