import fs from "node:fs";
import type { Patches } from "./patches";

/** Node 26 reads or writes a whole file in one job, which it does not list among its open resources. This counts them. */
export function countWholeFileJobs(patches: Patches): () => number {
  let count = 0;
  for (const name of ["readFile", "writeFile", "appendFile"]) {
    patches.wrap(fs.promises, name, (original) => (...parameters) => {
      const job = Promise.resolve(original(...parameters));
      count++;
      return job.finally(() => count--);
    });
    patches.wrap(fs, name, (original) => (...parameters) => {
      const callback = parameters.at(-1);
      if (typeof callback !== "function") return original(...parameters);
      original(...parameters.slice(0, -1), (...results: unknown[]) => {
        count--;
        Reflect.apply(callback, undefined, results);
      });
      return void count++;
    });
  }
  return () => count;
}
