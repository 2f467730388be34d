import { checksUnder } from "../checks-under";
import { requireSame } from "../failure";
import { Matches, type MatchOptions } from "../matches";

/** As much as we need of the `this` of a Mocha test. */
interface Context {
  readonly test?: { readonly file?: string; fullTitle(): string; currentRetry?(): number };
}

interface Globals {
  readonly it: (title: string, body: () => Promise<void>) => { timeout(ms: number): unknown };
  readonly after: (hook: () => void) => void;
}

const matchesByFile = new Map<string, Matches>();
/** A test that is retried is a new object with the same title. */
const identities = new Map<string, object>();

/** Declares a Mocha test for each case under a folder. The cases run in the command's own process. */
export function testCases(folder: string): void {
  const [{ it, after }, { checks, close }] = [globalThis as unknown as Globals, checksUnder(folder)];
  // Each input has a time limit of its own.
  for (const { id, run } of checks) it(id, async () => requireSame(await run())).timeout(0);
  after(close);
}

/** Compares a value with its approved file. Give each match in one test its own label. */
export function assertApproved(
  context: Context,
  value: unknown,
  label?: string,
  options?: MatchOptions,
): void;
export function assertApproved(context: Context, value: unknown, options: MatchOptions): void;
export function assertApproved(context: Context, value: unknown, label?: unknown, options?: unknown): void {
  assertBy("match", context, value, label, options);
}

/** Compares a value with the literal that is its last argument. `assay approve` writes that. */
export function assertApprovedInline(context: Context, value: unknown, approved?: string): void;
export function assertApprovedInline(
  context: Context,
  value: unknown,
  options: MatchOptions,
  approved?: string,
): void;
export function assertApprovedInline(
  context: Context,
  value: unknown,
  first?: unknown,
  second?: unknown,
): void {
  assertBy("matchInline", context, value, first, second);
}

function assertBy(
  how: "match" | "matchInline",
  context: Context,
  value: unknown,
  first: unknown,
  second: unknown,
): void {
  const test = (context as Context | undefined)?.test;
  if (test?.file === undefined)
    throw new Error(
      "assertApproved takes the test's this first, as in it(title, function () { assertApproved(this, value); })",
    );
  const [file, title, attempt] = [test.file, test.fullTitle(), test.currentRetry?.() ?? 0];
  const key = `${file}\0${title}`;
  if (attempt === 0) identities.set(key, test);
  if (!matchesByFile.has(file)) matchesByFile.set(file, new Matches(file));
  const running = { title, attempt, identity: identities.get(key) ?? test };
  requireSame((matchesByFile.get(file) as Matches)[how](running, value, first, second));
}
