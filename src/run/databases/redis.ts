import type { EventEmitter } from "node:events";
import { ask, inEitherForm } from "./ask";

interface Command {
  readonly name: string;
  readonly args: unknown[];
  readonly promise: Promise<unknown>;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** What a server with no keys would answer, as it is on the wire. */
const USUAL: readonly [RegExp, unknown][] = [
  [/^(?:set|setex|mset|hmset|multi|select|quit)$/, "OK"],
  [/^(?:incr|del|expire|h(?:set|del)|[sz](?:add|rem)|[lr]push|publish)/, 1],
  [/^(?:exists|.card|.len|sismember)$/, 0],
  [/^(?:hgetall|keys|mget|smembers|.*range.*|exec)$/, []],
];

export function standInForRedis({ prototype }: { prototype: object }): void {
  Object.assign(prototype, {
    connect(this: EventEmitter, ...parameters: unknown[]) {
      Object.assign(this, { status: "ready" });
      for (const event of ["connect", "ready"]) process.nextTick(() => this.emit(event));
      return inEitherForm(parameters, Promise.resolve()) ?? Promise.resolve();
    },
    disconnect: () => undefined,
    sendCommand({ name, args, promise, resolve, reject }: Command) {
      const line = (show: (value: unknown) => string): string =>
        `redis.${name}(${args.map((each) => show(each)).join(", ")})`;
      const usual = USUAL.find(([pattern]) => pattern.test(name))?.[1] ?? null;
      ask({ name: `redis.${name}()`, values: args, line }).then(
        (reply) => resolve(reply === undefined ? usual : reply),
        reject,
      );
      return promise;
    },
  });
}
