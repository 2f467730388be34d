// The parts of an edge's script that are data, and the ways to change one.
import type { Clues } from "../../core/clues";
import { replyIn } from "../../core/script/replies";
import {
  childrenOf,
  isLabel,
  list,
  partsOf,
  record,
  withChild,
  type Expression,
  type Field,
  type Script,
  type Step,
} from "../../core/script/script";
import { ANY } from "../knowledge/shapes";
import { likeItself, type Spot } from "../values/spots";
import type { Data } from "./data";

export interface Place extends Spot<Script> {
  /** It is in a reply, which must stay one that the real thing could give. */
  readonly isAnswer: boolean;
  /** Its position, if it is in a list's item. */
  readonly turn: number;
}

/** How many of a step's first arguments only say what it acts on. */
const LABELS: Partial<Record<string, number>> = {
  request: 1,
  render: 1,
  renderHook: 1,
  invoke: 1,
  type: 2,
  reply: 1,
  rerender: 0,
  run: 0,
};
const OF_A_LIST = /^(?:length|map|forEach|filter|reduce|slice|find|some|every|sort|join|0)$/;
const ASKED_OF_ANYTHING =
  /^(?:toJSON|toString|valueOf|toObject|then|constructor|nodeType|asymmetricMatch|is[A-Z]\w*(?:Object|Document|Buffer|Array|Joi)|[$_].*)$/;
const ITEMS = 3;

export function placesOf(script: Script): Place[] {
  return script.flatMap((step, at) => {
    const { value } = step;
    const skipped = value.kind === "call" ? (LABELS[value.path.join()] ?? Infinity) : Infinity;
    const isAnswer = replyIn(step) !== undefined;
    const inside = (
      parent: Expression,
      name: string,
      turn: number,
      put: (other: Expression) => Script,
    ): Place[] =>
      childrenOf(parent).flatMap((child, index) => {
        const key = parent.kind === "record" ? (parent.fields[index]?.[0] ?? "") : name;
        const isOurs =
          parent === value
            ? index < skipped || (isAnswer && index > 1) || (key !== "" && index > skipped)
            : isLabel(parent, index) || /^(?:inside|headers)$/.test(key);
        if (
          isOurs ||
          (child.kind === "call" && /^(?:spy|fail|errorOf|Promise,reject)$/.test(child.path.join()))
        )
          return [];
        const own = {
          value: child,
          isAnswer,
          turn: parent.kind === "list" ? index : turn,
          put: (other: Expression) => put(withChild(parent, index, other)),
        };
        return [
          { ...own, slot: { name: key, shape: child.kind === "scalar" ? likeItself(child) : ANY } },
          ...inside(child, key, own.turn, own.put),
        ];
      });
    const label =
      value.kind === "call" && value.path[0] === "type" && value.items[1]?.kind === "scalar"
        ? String(value.items[1].value)
        : "";
    return inside(value, label, 0, (other) => script.with(at, { ...step, value: other }));
  });
}

export function fieldIn(value: Expression | undefined, name: string): Expression | undefined {
  return value?.kind === "record" ? value.fields.find(([key]) => key === name)?.[1] : undefined;
}

/** With no value, the field is taken out. */
export function withField(owner: Expression | undefined, name: string, value?: Expression): Expression {
  const fields = owner?.kind === "record" ? owner.fields : [];
  const at = fields.findIndex(([key]) => key === name);
  const added: Field[] = value ? [[name, value]] : [];
  return record(at < 0 ? [...fields, ...added] : fields.toSpliced(at, 1, ...added));
}

export function mapParts(script: Script, change: (part: Expression) => Expression | undefined): Script {
  const changed = (part: Expression): Expression =>
    change(part) ??
    childrenOf(part).reduce(
      (whole, child, at) => (isLabel(part, at) ? whole : withChild(whole, at, changed(child))),
      part,
    );
  return script.map((step) => ({ ...step, value: changed(step.value) }));
}

/** Gives records the fields that the code sought in them: those in replies, or else all others. One that it took for a list becomes one. */
export function withWanted(script: Script, { wanted }: Clues, data: Data, inAnswers: boolean): Script {
  const [parts, places] = [
    partsOf(script),
    placesOf(script).filter(({ isAnswer }) => isAnswer === inAnswers),
  ];
  const soughtIn = (part: Expression): string[] =>
    wanted.flatMap(([at, key]) =>
      parts[at] === part && /^\w+$/.test(key) && !ASKED_OF_ANYTHING.test(key) && data.isKnown(key) ? key : [],
    );
  const isAsJson = script.some((step) => replyIn(step)?.name.includes("fetch")) || !inAnswers;
  const filled = (part: Expression): Expression | undefined => {
    const place = places.find(({ value }) => value === part);
    if (part.kind !== "record" || place === undefined) return undefined;
    const siblings = parts.find((each) => each.kind === "list" && each.items.includes(part));
    const keys = new Set((siblings ? childrenOf(siblings) : [part]).flatMap(soughtIn));
    if (part.fields.length === 0 && [...keys].some((key) => OF_A_LIST.test(key)))
      return list(Array.from({ length: ITEMS }, () => record([])));
    const added = [...keys].filter((key) => !fieldIn(part, key) && !OF_A_LIST.test(key));
    // Two answers to one question must differ, or the code could use the wrong one unseen.
    const step = script.findIndex((each) => partsOf([each]).includes(part));
    const asked = replyIn(script[step] as Step)?.name;
    const earlier = script.slice(0, step).filter((each) => asked && replyIn(each)?.name === asked).length;
    const fields = added.map((name): Field => [
      name,
      data.valueFor({ name, rule: "" }, isAsJson ? "json" : "row", place.turn + earlier),
    ]);
    return fields.length > 0 ? record([...part.fields, ...fields]) : undefined;
  };
  return mapParts(script, filled);
}
