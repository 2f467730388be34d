// Without a router to ask, the routes are those paths in the code that are not answered as an unknown one is.
import { distinctAmong, type Trying, type Workshop } from "../edge-search";
import type { Credentials } from "./credentials";
import { addressOf, requestOf, withPart } from "./request";

export const NO_ROUTE = "GET /unknown";
const METHODS = ["GET", "POST", "PUT", "DELETE"];
const MAX_CREDENTIALS = 4;

export async function guessedRoutes(
  { knowledge }: Workshop,
  credentials: Credentials,
  tried: Trying,
): Promise<string[]> {
  const paths = [...new Set(["/", ...knowledge.usage.strings])].filter((text) => /^\/[\w/-]*$/.test(text));
  const guesses = paths.flatMap((path) =>
    METHODS.map((method) => `${method} ${path.replace(/(?<=.)\/$/, "/7")}`),
  );
  const routes = new Set<string>();
  // A guard may answer for every path alike.
  for (const headers of [undefined, ...credentials.all.slice(0, MAX_CREDENTIALS)]) {
    const [stray, ...results] = await tried(
      [NO_ROUTE, ...guesses].map((address) => withPart([requestOf(address)], "headers", headers)),
    );
    const found = results.filter((each) => each?.clues.response?.status !== 404);
    for (const { script } of distinctAmong(found, stray && [stray])) routes.add(addressOf(script));
  }
  // With no route at all, the report would have no gap to name.
  return routes.size > 0 ? [...routes] : ["GET /"];
}
