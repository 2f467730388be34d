import { rounded } from "./decimals";

/** One JSON object: `fields`, then `events` with rounded numbers, an event to a line so that diffs are short. */
export function eventsAsJson(fields: object, events: readonly object[]): string {
  const head = Object.entries(fields).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const rows = events.map((event) => `\n    ${JSON.stringify(event, roundNumber)}`);
  return `{\n${head.join("")}  "events": [${rows.join(",")}\n  ]\n}\n`;
}

function roundNumber(_key: string, value: unknown): unknown {
  return typeof value === "number" ? rounded(value) : value;
}
