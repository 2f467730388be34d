// What to try next for a request that was refused. The response often says what was wrong.
import { list, record, scalar, type Expression, type Script } from "../../../core/script/script";
import type { Form } from "../../knowledge/forms";
import { wordsOf } from "../../values/ordinary";
import { parsePattern, sampleOf } from "../../values/pattern-sample";
import { singular } from "../../values/typical";
import { INSTANTS } from "../data";
import type { Tried, Workshop } from "../edge-search";
import { fieldIn, placesOf, withField, withWanted } from "../places";
import { towardsOperands } from "../values";
import type { Credentials } from "./credentials";
import { addressOf, asText, partOf, takesBody, withAddress, withPart, type Part } from "./request";

const MAX_FORMS = 4;
const MAX_NAMED = 3;
const VERBS: Partial<Record<string, string>> = {
  POST: "create add new",
  PUT: "update edit",
  PATCH: "update edit",
  GET: "get list query find",
};
export const IDS = ["7", "1", "5f0000000000000000000007", "00000000-0000-4000-8000-000000000007", "apple"];

export class Mends {
  constructor(
    private readonly workshop: Workshop,
    private readonly credentials: Credentials,
  ) {}

  /** The likeliest come first. */
  of({ script, clues }: Tried, route: string): Script[] {
    const { answers, data } = this.workshop;
    const { status = 0, text = "" } = clues.response ?? {};
    const isRefused = status === 401 || status === 403;
    const hasAsked = clues.queries.length > 0;
    return [
      ...(isRefused || (status === 500 && partOf(script, "headers"))
        ? this.credentials.all.map((headers) => withPart(script, "headers", headers))
        : []),
      withWanted(script, clues, data, false),
      ...towardsOperands(script, clues),
      ...answers.denials(script).slice(0, 2),
      ...(isRefused ? this.withOtherChoices(script) : []),
      ...this.withTokens(script),
      ...(isRefused && !hasAsked
        ? []
        : [
            ...this.withForms(script, route, text),
            ...this.withOtherIds(script, route),
            ...this.withNamedFields(script, clues, text),
          ]),
      ...this.withOtherNumbers(script, clues),
      ...(hasAsked ? withoutEachField(script) : []),
    ];
  }

  /** The forms that may describe a part of a request, by how many words they share with its route and with a complaint. */
  formsFor(route: string, complaint = ""): Form[] {
    const [method = ""] = route.split(" ");
    const own = new Set(
      [...wordsOf(route), ...wordsOf(VERBS[method] ?? ""), takesBody(route) ? "body" : "query"].map(singular),
    );
    const named = new Set(complaint.match(/\w+/g));
    const worth = ({ name, fields }: Form): number =>
      wordsOf(name).filter((word) => own.has(singular(word))).length +
      2 * fields.filter((field) => named.has(field.name)).length +
      Number(/dto|input/i.test(name)) / 2 -
      fields.length / 20;
    const fits = ({ name }: Form): boolean =>
      !/^enum |\bparams\b/.test(name) && (takesBody(route) || /query|list|filter|search/i.test(name));
    return this.workshop.data.forms.filter(fits).sort((a, b) => worth(b) - worth(a));
  }

  private withForms(script: Script, route: string, complaint: string): Script[] {
    const { data } = this.workshop;
    const body = partOf(script, "body");
    // The code may expect the form under one key, as in `{ user: { … } }`.
    const keys =
      body?.kind === "record" ? body.fields.flatMap(([key, { kind }]) => (kind === "record" ? key : [])) : [];
    return this.formsFor(route, complaint)
      .slice(0, MAX_FORMS)
      .flatMap((form) => {
        const made = data.recordOf(form, "json");
        const query = record(
          made.kind === "record" ? made.fields.map(([key, value]) => [key, asText(value)]) : [],
        );
        const isOfQuery = !takesBody(route) || /\bquery\b/.test(form.name);
        return isOfQuery
          ? [withPart(script, "query", query)]
          : [made, ...keys.map((key) => withField(body, key, made))].map((each) =>
              withPart(script, "body", each),
            );
      });
  }

  private withOtherIds(script: Script, route: string): Script[] {
    return route.includes(":") ? IDS.map((id) => withAddress(script, route.replace(/:\w+/g, id))) : [];
  }

  private withTokens(script: Script): Script[] {
    const places = placesOf(script).filter(({ slot, isAnswer }) => !isAnswer && /token$/i.test(slot.name));
    return places.flatMap(({ put }) =>
      Array.from(this.credentials.tokens.values(), (token) => put(scalar(token))),
    );
  }

  private withOtherChoices(script: Script): Script[] {
    const { data } = this.workshop;
    return placesOf(script).flatMap(({ value, slot: { name }, put, isAnswer }) => {
      if (!isAnswer || value.kind !== "scalar") return [];
      const others =
        typeof value.value === "boolean"
          ? [!value.value]
          : data.choicesFor(data.fieldNamed(name.replace(/.*_/, "")));
      return others.map((other) => put(scalar(other)));
    });
  }

  /** A field that the complaint names gets a value of each other kind, and each that the complaint or a pattern suggests. */
  private withNamedFields(script: Script, { patterns }: Tried["clues"], complaint: string): Script[] {
    const { chance } = this.workshop;
    const words = [...new Set(complaint.replace(/"\w+":/g, "").match(/\w[\w@.-]*\w|\d/g))];
    const named = placesOf(script).filter(
      ({ slot, isAnswer, turn }) =>
        !isAnswer && turn === 0 && words.includes(slot.name) && !/^(?:body|query|headers)$/.test(slot.name),
    );
    const samples = patterns
      .flatMap((each) => parsePattern(...each) ?? [])
      .map((pattern) => sampleOf(pattern, chance));
    const suggested = words
      .filter((word) => /\d/.test(word) && !/^[45]\d\d$/.test(word))
      .map((word) => (/^\d+$/.test(word) ? Number(word) : word));
    const others: Expression[] = [
      ...[
        ...suggested.slice(0, 3),
        ...samples.slice(-2),
        3,
        "apple",
        true,
        INSTANTS[0],
        INSTANTS[0]?.slice(0, 10),
      ].map(scalar),
      list([record([]), record([])]),
    ];
    const isInQuery = !takesBody(addressOf(script));
    const part = isInQuery ? "query" : "body";
    return [
      ...[...new Set<Part>([part, "query"])].map((each) => this.withMissing(script, each, words)),
      ...named
        .slice(0, MAX_NAMED)
        .flatMap(({ put, slot }) => [
          withPart(script, part, withField(partOf(script, part), slot.name)),
          ...others.map((other) => put(isInQuery ? asText(other) : other)),
        ]),
    ];
  }

  private withMissing(script: Script, part: Part, words: readonly string[]): Script {
    const { data } = this.workshop;
    const own = partOf(script, part) ?? record([]);
    const isField = (word: string): boolean =>
      data.forms.some(({ fields }) => fields.some(({ name }) => name === word));
    const filled = words
      .filter((word) => isField(word) && !fieldIn(own, word))
      .reduce((whole, name) => {
        const value = data.valueFor({ name, rule: "" }, "json");
        return withField(whole, name, part === "query" ? asText(value) : value);
      }, own);
    return withPart(script, part, filled);
  }

  /** The last numbers that the code compared are the likeliest to have failed a rule. */
  private withOtherNumbers(script: Script, { operands }: Tried["clues"]): Script[] {
    const places = placesOf(script);
    return operands.slice(-2).flatMap(([left, right]) =>
      places.flatMap(({ value, put }) => {
        if (value.kind !== "scalar" || typeof left !== "number" || typeof right !== "number") return [];
        return value.value === left ? [put(scalar(right))] : value.value === right ? [put(scalar(left))] : [];
      }),
    );
  }
}

function withoutEachField(script: Script): Script[] {
  const body = partOf(script, "body");
  const fields = body?.kind === "record" ? body.fields : [];
  return fields.map(([key]) => withPart(script, "body", withField(body, key)));
}
