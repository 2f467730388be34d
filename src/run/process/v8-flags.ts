// Any V8 flag makes Node discard its own compiled code, which adds a tenth to a quick check. So a runner gets one only if it must.
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LEAST_MIB = 2048;

/** What a runner would get without a flag is what we got, unless we were started with one. */
function defaultMib(): number {
  const isOurOwn = process.execArgv.some((word) => /(?:space|heap).size/.test(word));
  return isOurOwn ? 0 : Math.floor(getHeapStatistics().heap_size_limit / 2 ** 20);
}

export function heapMib(): number {
  return Math.max(LEAST_MIB, defaultMib());
}

export function heapFlags(): string[] {
  return defaultMib() < LEAST_MIB ? [`--max-old-space-size=${LEAST_MIB}`] : [];
}

/**
 * Node 20 optimises a function so early that a search of a few seconds spends a quarter of its work on compiling.
 * Later versions have a cheaper compiler for such code, and lack the flag.
 */
export function optimiseLater(): void {
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=2000000");
}
