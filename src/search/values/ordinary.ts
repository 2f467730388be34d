// The values that a reader expects under a name.

export type Ordinary = readonly (string | number | boolean)[];

const DATES = [
  "2024-03-15T22:30:00Z",
  "2024-06-01T08:05:00Z",
  "2024-11-24T13:45:00Z",
  "2025-01-06T01:15:00Z",
];
const WORDS = ["apple", "Green Tea", "cherry pie", "Date Loaf", "elder"];
const NUMBERS = [6, 3, 4, 2, 12, 25, 7];

/** By the last word of a name, or else by any. */
// prettier-ignore
const TEXTS_BY_WORD: [RegExp, Ordinary][] = [
  [/^(?:e?mail|recipient|sender)$/, ["ann@example.com", "ben@example.org", "cleo@example.net"]],
  [/^(?:url|uri|href|link|endpoint|origin)$/, ["https://example.com/shop", "https://example.org/a?page=2", "https://example.net/"]],
  [/^(?:at|time|timestamp|when|iso|now)$/, DATES],
  [/^(?:date|since|until|due|deadline|birthday|today)$/, DATES.map((instant) => instant.slice(0, 10))],
  [/^(?:customer|user|username|author|owner|player|member|person|guest|employee)$/, ["Ann Lee", "Ben Ortiz", "Cleo Park", "Dev Rao"]],
  [/^(?:id|key|sku|code|ref|slug|token)$/, ["a1", "b2", "c3", "d4", "e5"]],
  [/^(?:file|filename|path)$/, ["notes.txt", "data/list.csv", "report.json"]],
  [/^(?:dir|directory|folder|cwd)$/, ["docs", "data/old", "out"]],
  [/^(?:text|message|body|content|description|comment|note|line|sentence|title|subject|reason)$/, ["Two green apples, please", "See you at 10 on Monday", "All is well"]],
  [/^(?:city|town|address|street)$/, ["Oslo", "Lima", "Cape Town"]],
  [/^(?:country|region)$/, ["DE", "US", "JP"]],
  [/^currency$/, ["EUR", "USD", "GBP"]],
  [/^(?:locale|language|lang)$/, ["en-US", "de-DE", "fr-FR"]],
  [/^(?:phone|mobile)$/, ["555-0100", "555-0142", "555-0177"]],
  [/^(?:name|label|word|tag|category|type|kind|str|string|term|query|prefix|suffix)$/, WORDS],
];
// prettier-ignore
const NUMBERS_BY_WORD: [RegExp, Ordinary][] = [
  [/^(?:price|cost|fee|amount|total|subtotal|balance|salary|sum)$/, [12.5, 40, 7.25, 120, 3]],
  [/^(?:cents|pence|ms|millis|delay|timeout|ttl|duration|interval)$/, [1250, 400, 5000]],
  [/^(?:quantity|qty|count|times|size|length|limit|n|retries|attempts|nights|days|depth)$/, [3, 2, 5, 4]],
  [/^(?:index|position|offset|page|start|from|min|low)$/, [1, 2, 3]],
  [/^(?:percent|percentage|pct|discount|age|quality|score|points|end|max|high|audience)$/, [20, 35, 10, 45]],
  [/^(?:rate|ratio|factor|share|tax)$/, [0.2, 0.05, 0.5]],
  [/^year$/, [2024, 2023, 2000]],
  [/^(?:status|port)$/, [200, 201, 404]],
  [/^id$/, [7, 12, 31, 44]],
  [/^(?:number|num|width|height|weight|distance|x|y|hours|minutes|seconds|pins)$/, NUMBERS],
];
const FLAGS = [true, false];

const TEXTS = new Set([...TEXTS_BY_WORD.flatMap(([, texts]) => texts)]);

export function isOrdinaryText(text: string): boolean {
  return TEXTS.has(text);
}

export function ordinaryValues(kind: "string" | "number" | "boolean" | "date", name: string): Ordinary {
  if (kind === "boolean" || kind === "date") return kind === "date" ? DATES : FLAGS;
  return kind === "string"
    ? (among(TEXTS_BY_WORD, name) ?? WORDS)
    : (among(NUMBERS_BY_WORD, name) ?? NUMBERS);
}

/** What a name alone suggests. */
export function kindSuggestedBy(
  name: string,
): "string" | "number" | "boolean" | "function" | "record" | "list" | undefined {
  const [first = "", ...others] = wordsOf(name);
  const last = others.at(-1) ?? first;
  if (/^(?:is|has|can|should)$/.test(first) || /^(?:active|enabled|ok|paid|valid)$/.test(last))
    return "boolean";
  if (/^(?:cb|callback|fn|func|handler|listener|done|task)$/.test(last) || (first === "on" && last !== first))
    return "function";
  if (
    /^(?:opts?|options|config|settings|params|props|obj|object|data|body|payload|record|row|doc)$/.test(last)
  )
    return "record";
  if (among(TEXTS_BY_WORD, last)) return "string";
  if (among(NUMBERS_BY_WORD, last)) return "number";
  return /^(?:list|arr|array)$|[^su]s$/.test(last) ? "list" : undefined;
}

function among(table: readonly [RegExp, Ordinary][], name: string): Ordinary | undefined {
  for (const word of wordsOf(name).reverse()) {
    const row = table.find(([pattern]) => pattern.test(word));
    if (row) return row[1];
  }
  return undefined;
}

export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}
