// Makes the random numbers and UUIDs of `crypto` repeat. Node's own functions still judge the arguments.
import crypto from "node:crypto";
import { types } from "node:util";
import type { Guard } from "./guard";

export function seedCrypto(guard: Guard, random: () => number): void {
  const fill = (target: unknown, offset = 0, length?: number): unknown => {
    const view = (types.isAnyArrayBuffer(target) ? new Uint8Array(target) : target) as Uint8Array;
    const size = view.BYTES_PER_ELEMENT ?? 1;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength).subarray(offset * size);
    for (let index = 0; index < (length === undefined ? bytes.length : length * size); index++)
      bytes[index] = random() * 256;
    return target;
  };
  const uuid = (): string =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      Math.floor(digit === "x" ? random() * 16 : 8 + random() * 4).toString(16),
    );
  const filled = (_: unknown, [target, offset, length]: number[]): unknown => fill(target, offset, length);
  const between = (_: unknown, given: number[]): number => {
    const [least = 0, limit = 0] = given[1] === undefined ? [0, given[0]] : given;
    return least + Math.floor(random() * (limit - least));
  };

  const seed = (
    holder: object,
    name: string,
    redo: (result: unknown, given: number[]) => unknown,
    real = name,
  ): void =>
    guard.replace(holder, name, ({ self, parameters }) => {
      const done = typeof parameters.at(-1) === "function" ? parameters.pop() : undefined;
      const atOnce = (): unknown =>
        Reflect.apply(Reflect.get(holder, real) as () => unknown, self, parameters);
      const result = redo(guard.lifted(atOnce), parameters as number[]);
      return done ? process.nextTick(done as () => void, null, result) : result;
    });
  const web = Object.getPrototypeOf(crypto.webcrypto) as object;
  for (const name of ["randomBytes", "pseudoRandomBytes"]) seed(crypto, name, (bytes) => fill(bytes));
  for (const name of ["randomFillSync", "randomFill"]) seed(crypto, name, filled, "randomFillSync");
  for (const holder of [crypto, web]) seed(holder, "randomUUID", uuid);
  seed(crypto, "randomInt", between);
  seed(web, "getRandomValues", (view) => fill(view));
}
