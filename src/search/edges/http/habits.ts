// What slips in a route hide behind. Most of its rules live in packages and decorators, where no branch tells of them.
import { childrenOf, list, record, scalar, type Expression, type Script } from "../../../core/script/script";
import type { Tried, Workshop } from "../edge-search";
import { fieldIn, mapParts, placesOf, withField } from "../places";
import { UNKNOWN_TOKEN, type Credentials } from "./credentials";
import { addressOf, asText, partOf, takesBody, withAddress, withPart } from "./request";

const MAX_CREDENTIALS = 3;
const MAX_LENGTH = 130;
const MAX_CHOICES = 4;

/** Each starts from a request that succeeds. Only those that are answered otherwise are kept. */
export function habitsOf(typical: Tried, route: string, workshop: Workshop): Script[] {
  const { script, clues } = typical;
  const { answers } = workshop;
  const failures = answers.failures(script, clues);
  return [
    ...withOtherRows(script, workshop),
    withDistinctIds(script),
    ...(route.includes(":") ? [withAddress(script, route.replace(/:\w+/g, "no-such-id"))] : []),
    ...withOtherBodies(script, workshop),
    ...withOtherQueries(script, workshop),
    ...answers.denials(script),
    ...(takesBody(route) || route.startsWith("DELETE") ? failures : failures.slice(-1)),
  ];
}

/** The fields of a query that the project knows, each added by itself. */
export function withEachQueryField(script: Script, { data }: Workshop): Script[] {
  const fields = data.forms
    .filter(({ name }) => /query|list|filter|search/i.test(name))
    .flatMap((form) => form.fields);
  const query = partOf(script, "query");
  return [...new Map(fields.map((field) => [field.name, field])).values()]
    .filter(({ name }) => !fieldIn(query, name))
    .map((field) =>
      withPart(script, "query", withField(query, field.name, asText(data.valueFor(field, "json", 1)))),
    );
}

export function asOthers(script: Script, credentials: Credentials): Script[] {
  const headers = partOf(script, "headers");
  const [[name = "", own] = []] = headers?.kind === "record" ? headers.fields : [];
  const wrong =
    own?.kind === "scalar"
      ? record([[name, scalar(String(own.value).replace(/\S+$/, `other-${UNKNOWN_TOKEN}`))]])
      : undefined;
  const others = credentials.all
    .filter((each) => headers === undefined || fieldIn(each, name))
    .slice(0, headers ? MAX_CREDENTIALS : 1);
  return [undefined, wrong, ...others].map((each) => withPart(script, "headers", each));
}

/** A row's role, status or flag often decides the answer. */
function withOtherRows(script: Script, { data }: Workshop): Script[] {
  return placesOf(script).flatMap(({ value, slot: { name }, put, isAnswer, turn }) => {
    if (!isAnswer || turn > 0 || value.kind !== "scalar") return [];
    const choices =
      typeof value.value === "boolean"
        ? [!value.value]
        : data.choicesFor(data.fieldNamed(name.replace(/^[A-Z]\w*_/, "")));
    return choices.slice(0, MAX_CHOICES).map((choice) => put(scalar(choice)));
  });
}

/** Rows that refer to one another all hold the same id, so the code could take the wrong one unseen. */
function withDistinctIds(script: Script): Script {
  const ids = placesOf(script).filter(({ isAnswer, slot }) => isAnswer && /[a-z]Id$|_id$/.test(slot.name));
  const names = [...new Set(ids.map(({ slot }) => slot.name))];
  return mapParts(script, (part) => {
    const { slot } = ids.find(({ value }) => value === part) ?? {};
    const isNumber = part.kind === "scalar" && typeof part.value === "number";
    // An ORM may put the table's name before a row's own id.
    const isForeign = slot !== undefined && !/^[A-Z]\w*_id$/.test(slot.name);
    return isNumber && isForeign
      ? scalar(Number(part.value) + 100 * (1 + names.indexOf(slot.name)))
      : undefined;
  });
}

/** Each text that was sent, in capitals and with spaces around it. A service that tidies these answers as it did before. */
export function withOtherSpellings(script: Script): Script[] {
  return placesOf(script).flatMap(({ value, isAnswer, turn, put }) => {
    const text = !isAnswer && turn === 0 && value.kind === "scalar" ? value.value : undefined;
    if (typeof text !== "string" || !/[a-z]/.test(text)) return [];
    return [text.toUpperCase(), ` ${text} `].map((other) => put(scalar(other)));
  });
}

function withOtherBodies(script: Script, workshop: Workshop): Script[] {
  const body = partOf(script, "body");
  if (body === undefined || !takesBody(addressOf(script))) return [];
  const parts = new Set<Expression>();
  const visit = (part: Expression): void =>
    (part.kind === "list" ? childrenOf(part).slice(0, 1) : childrenOf(part)).forEach(
      (child) => parts.add(child) && visit(child),
    );
  visit(body);
  const places = placesOf(script).filter(({ value }) => parts.has(value) || value === body);
  return places.flatMap(({ value, slot: { name }, put }) => {
    if (value.kind === "record")
      return [
        record([]),
        withField(value, "unexpected", scalar(true)),
        ...value.fields.map(([key]) => withField(value, key)),
      ].map(put);
    if (value.kind === "list") return [put(list([]))];
    return value.kind === "scalar"
      ? othersFor(name, value.value, workshop).map((other) => put(scalar(other)))
      : [];
  });
}

function withOtherQueries(script: Script, workshop: Workshop): Script[] {
  const query = partOf(script, "query");
  return (query?.kind === "record" ? query.fields : []).flatMap(([name, value]) => {
    const text = value.kind === "scalar" ? String(value.value) : "";
    const others = /^\d+$/.test(text)
      ? othersFor(name, Number(text), workshop).map((other) => scalar(String(other)))
      : [];
    return [undefined, ...others].map((other) => withPart(script, "query", withField(query, name, other)));
  });
}

/** A value of another kind, and those on each side of every limit that the project's forms set. */
function othersFor(name: string, value: unknown, { data }: Workshop): (string | number | boolean)[] {
  const fields = data.forms.flatMap((form) => form.fields).filter((field) => field.name === name);
  const limits = [...new Set(fields.flatMap((field) => data.limitsOf(field)))];
  const near = limits.flatMap((limit) =>
    limits.length > 1 && limit === Math.max(...limits)
      ? [limit, limit + 1]
      : limits.length > 1
        ? [limit - 1, limit]
        : [limit - 1, limit, limit + 1],
  );
  const choices = fields.flatMap((field) => data.choicesFor(field)).slice(0, MAX_CHOICES) as (
    string | number
  )[];
  if (typeof value === "boolean") return [!value, "apple"];
  if (typeof value === "number") return [...new Set(["apple", 0, 1.5, ...near, ...choices])];
  const text = String(value);
  const lengths = near
    .filter((length) => length > 0 && length < MAX_LENGTH)
    .map((length) => text.padStart(length, "a").slice(-length));
  return [
    ...new Set([
      "",
      text.includes("@") || /\d/.test(text) ? "apple" : 7,
      ` <b>${text.toUpperCase()}</b> `,
      ...lengths,
      ...choices,
    ]),
  ];
}
