// Makes up the value of a field, from its name and from what the project's forms say of it.
import {
  call,
  construct,
  list,
  record,
  scalar,
  type Expression,
  type Field,
  type Scalar,
} from "../../core/script/script";
import type { Form, FormField } from "../knowledge/forms";
import type { Usage } from "../knowledge/usage";
import { kindSuggestedBy, ordinaryValues, wordsOf } from "../values/ordinary";
import { singular } from "../values/typical";

/** A row holds dates as such, and JSON as text. */
export type Medium = "row" | "json";

const ITEMS = 3;
const MAX_DEPTH = 3;
/** In working hours, and after the day on which a script's clock starts. */
export const INSTANTS = ["2024-03-15T10:00:00Z", "2024-06-03T13:30:00Z", "2024-11-25T15:00:00Z"];
const CHOICES =
  /\b(?:valid|only|isIn|oneOf|enum|in)\b\s*:?\s*[([]+([^)\]]*)|^:((?:\s*\|?\s*["'][^"']*["'])+)/i;
const LITERAL = /(["'])(.*?)\1|-?\b\d+(?:\.\d+)?/g;
const LIMIT = /\b(?:min|max|length|varchar|gte?|lte?|greater|less)\w*\s*[(:]\s*(\d+)(?:\s*,\s*(\d+))?/gi;
const IS_A_FLAG = /^(?:done|active|visible|(?:complet|publish|check|select|enabl|disabl|archiv|verifi)ed)$/;
// prettier-ignore
const KINDS = [
  ["id", /ObjectId/], ["uuid", /uuid|guid/i], ["email", /email/i], ["url", /\b(?:is)?ur[il]\b/i], ["day", /DateString.*Length\(10|^date\b/],
  ["date", /date|timestamp/i], ["boolean", /bool/i], ["number", /number|int(?:eger)?\b|serial|numeric|decimal|float|real|double/i], ["string", /string|text|char/i],
] as const;

export class Data {
  constructor(
    readonly forms: readonly Form[],
    private readonly usage: Usage,
    private readonly words: ReadonlySet<string>,
    /** Ids are MongoDB's. */
    private readonly hasLongIds: boolean,
  ) {}

  /** The form that describes a table, a collection or a type of this name. */
  formFor(noun: string): Form | undefined {
    const plain = (name: string): string =>
      singular(
        wordsOf(name)
          .filter((word) => !/^(?:entity|schema|model|properties)$/.test(word))
          .join(""),
      );
    const fitting = this.forms.filter(({ name }) => plain(name) === plain(noun) && plain(name) !== "");
    return fitting.sort((a, b) => b.fields.length - a.fields.length)[0];
  }

  /** Whether the project's own code has this name. Packages look for many fields of their own. */
  isKnown(name: string): boolean {
    return this.words.has(name);
  }

  recordOf({ fields }: Form, medium: Medium, turn = 0, depth = 0): Expression {
    return record(
      fields.flatMap((field): Field[] =>
        depth > 0 && this.formIn(field.rule)
          ? []
          : [[field.name, this.valueFor(field, medium, turn, depth + 1)]],
      ),
    );
  }

  /** A field as a form has it, or else as any has. */
  fieldNamed(name: string, form?: Form): FormField {
    const isIt = (field: FormField): boolean =>
      wordsOf(field.name).join() === wordsOf(name).join() && field.rule !== "";
    return {
      name,
      rule: (form?.fields.find(isIt) ?? this.forms.flatMap(({ fields }) => fields).find(isIt))?.rule ?? "",
    };
  }

  valueFor({ name, rule: own }: FormField, medium: Medium, turn = 0, depth = 0): Expression {
    const rule = own || this.fieldNamed(name).rule;
    const pick = <Item>(items: readonly Item[]): Item => items[turn % items.length] as Item;
    const kind = this.kindOf(name, rule);
    const isList =
      /\[]|\bArray<|^\[|\.array\(|["']array["']/.test(rule.split("@")[0] ?? "") ||
      (kind === "list" && rule === "");
    const form = this.formIn(rule) ?? (kind === "list" || kind === "record" ? this.formFor(name) : undefined);
    if (depth > MAX_DEPTH && (isList || form)) return isList ? list([]) : record([]);
    if (isList) {
      const item = { name: singular(name), rule: rule.replace(/\[]|^\[|Array<|array/g, "") };
      const itemAt = (at: number): Expression =>
        form
          ? this.recordOf(form, medium, turn + at, depth)
          : item.rule || (kindSuggestedBy(item.name) ?? "function") !== "function"
            ? this.valueFor(item, medium, turn + at, depth + 1)
            : record([]);
      return list(Array.from({ length: depth > 1 ? 1 : ITEMS }, (_, at) => itemAt(at)));
    }
    if (form) return this.recordOf(form, medium, turn, depth);
    const choices = this.choicesFor({ name, rule });
    if (choices.length > 0) return scalar(pick(choices));
    switch (kind) {
      case "id":
        return scalar(`5f${String(7 + turn).padStart(22, "0")}`);
      case "uuid":
        return scalar(`00000000-0000-4000-8000-${String(7 + turn).padStart(12, "0")}`);
      case "day":
        return scalar(pick(INSTANTS).slice(0, 10));
      case "date":
        return medium === "row" ? construct("Date", scalar(pick(INSTANTS))) : scalar(pick(INSTANTS));
      case "boolean":
        return scalar(
          /^(?:is)?_?(?:archiv|delet|disabl|block|bann|blacklist|revok|expir)/i.test(name) ===
            (turn % 2 === 1),
        );
      case "number":
        return scalar(this.numberFor({ name, rule }, turn));
      case "record":
      case "list":
        return record([]);
      case "function":
        return call("spy", scalar(name));
      default:
        if (/pass(?:word)?$/i.test(name)) return scalar(pick(["Example-123", "Example-456"]));
        return scalar(pick(ordinaryValues("string", kind === "email" || kind === "url" ? kind : name)));
    }
  }

  /** The values that its rule allows, or else those that the code compares it with. */
  choicesFor({ name, rule }: FormField): Scalar[] {
    const named = this.forms.find(
      (form) =>
        new RegExp(String.raw`^:\s*${form.name.replace(/^enum /, "").replace(/\W/g, "")}\b`).test(rule) &&
        form.name.startsWith("enum "),
    );
    const others = this.forms.flatMap(({ fields }) =>
      fields.filter((field) => field.name === name).map((field) => field.rule),
    );
    const [, listed, union] =
      [named?.fields[0]?.rule ?? rule, ...(/enum/.test(rule) ? others : [])]
        .map((each) => CHOICES.exec(each))
        .find((match) => match?.[0].match(LITERAL)) ?? [];
    const written = Array.from((listed ?? union ?? "").matchAll(LITERAL), ([number, quote, text]) =>
      quote ? text : Number(number),
    );
    if (written.length > 0) return written;
    const usual = /\bdefault\b\W*?(["'])(\w+)\1/i.exec(rule)?.[2];
    const compared = (this.usage.compared.get(name) ?? []).flatMap(
      (each) => (each.kind === "scalar" && typeof each.value === "string" && each.value) || [],
    );
    return usual || compared.length > 0
      ? [...new Set([...(usual ? [usual] : []), ...compared, "other"])]
      : [];
  }

  /** The numbers in its rule that bound its value, or its length. */
  limitsOf({ rule }: FormField): number[] {
    return Array.from(rule.matchAll(LIMIT), ([, ...numbers]) => numbers.filter(Boolean).map(Number)).flat();
  }

  private numberFor(field: FormField, turn: number): number {
    const last = wordsOf(field.name).at(-1) ?? "";
    const name = last === "id" ? last : /^(?:hour|day)$/.test(last) ? wordsOf(field.name)[0] : field.name;
    const usual = /^(?:stock|inventory)$/.test(last)
      ? [8, 20, 4]
      : ordinaryValues("number", name ?? "")
          .map(Number)
          .map((each) => (each > 1 ? Math.round(each) : each));
    const limits = this.limitsOf(field);
    // Two amounts in one record must differ, or they could be swapped unseen.
    const extra = /^(?:cents|pence)$/.test(last)
      ? 10 * field.name.length + ((field.name.codePointAt(1) ?? 0) % 10)
      : 0;
    const value = (usual[turn % usual.length] ?? 1) + extra;
    return limits.length > 1 ? Math.min(Math.max(value, Math.min(...limits)), Math.max(...limits)) : value;
  }

  private kindOf(name: string, rule: string): string | undefined {
    if (/^:\s*\(.*=>|^PropTypes\.func/.test(rule)) return "function";
    const isId = /^_?id$|[a-z]Id$|_id$/.test(name);
    if (isId && this.hasLongIds) return "id";
    // A decorator or a default may name anything, so a plain type has the last word.
    const declared =
      /^:\s*(number|boolean)\b/.exec(rule)?.[1] ??
      KINDS.find(([, pattern]) => pattern.test(rule.replace(/validate|update/gi, "")))?.[0];
    if (declared !== undefined) return declared;
    if (isId) return "number";
    if (/[a-z]At$|_at$/.test(name)) return "date";
    if (IS_A_FLAG.test(name)) return "boolean";
    const [suggested, used = []] = [
      kindSuggestedBy(name),
      this.usage.kinds.get(name)?.filter((kind) => kind !== "spy"),
    ];
    // A number in a query is parsed from text.
    const isBorneOut = suggested && (used.includes(suggested) || suggested === "number");
    return (isBorneOut ? suggested : (used[0] ?? suggested)) ?? (this.formFor(name) && "record");
  }

  private formIn(rule: string): Form | undefined {
    const type = /^:\s*(?:Array<)?([A-Z]\w*)/.exec(rule)?.[1];
    return type === undefined ? undefined : this.forms.find(({ name }) => name === type);
  }
}
