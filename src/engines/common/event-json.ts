import { rounded } from "./decimals";
import { each, type Pieces } from "./pieces";

/** One JSON object: `fields`, then `events` with rounded numbers, an event to a line so that diffs are short. */
export function* eventsAsJson<Event>(
  fields: object,
  events: Iterable<Event>,
  shown = (event: Event): unknown => event,
): Pieces {
  const head = Object.entries(fields).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  yield `{\n${head.join("")}  "events": [`;
  yield* each(events, (event) => `\n    ${JSON.stringify(shown(event), roundNumber)}`, ",");
  yield "\n  ]\n}\n";
}

function roundNumber(_key: string, value: unknown): unknown {
  return typeof value === "number" ? rounded(value) : value;
}
