// Without a router to ask, the routes are those paths in the code that are not answered as an unknown one is.
import type { Tried, Trying, Workshop } from "../edge-search";
import type { Credentials } from "./credentials";
import { requestOf, withPart } from "./request";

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
    const seen = new Set([stray?.digest]);
    const isNew = (each: Tried | undefined): boolean =>
      each !== undefined && each.clues.response?.status !== 404 && seen.size < seen.add(each.digest).size;
    for (const [at, guess] of guesses.entries()) if (isNew(results[at])) routes.add(guess);
  }
  // With no route at all, the report would have no gap to name.
  return routes.size > 0 ? [...routes] : ["GET /"];
}
