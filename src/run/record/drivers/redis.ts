// Listens to ioredis.
import { around } from "../../../core/around";
import type { Recorder } from "../recorder";
import { expectAnswer } from "./answers";

interface Command {
  readonly name: string;
  readonly args: unknown[];
  readonly replyEncoding: BufferEncoding | null;
}

export function watchRedis(recorder: Recorder, { prototype }: { prototype: object }): void {
  // A command that had to wait for the connection is sent a second time.
  const sent = new WeakSet<Command>();
  around(prototype, "sendCommand", (proceed, parameters) => {
    const [command] = parameters as [Command];
    const { name, args, replyEncoding } = command;
    const replyFor = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(replyFor);
      return Buffer.isBuffer(value) && replyEncoding ? value.toString(replyEncoding) : value;
    };
    const settle =
      !sent.has(command) && expectAnswer(recorder, { name: `redis.${name}()`, given: args, replyFor });
    sent.add(command);
    if (settle)
      for (const key of ["resolve", "reject"])
        around(command, key, (pass, [value]) => {
          settle(key === "reject" ? value : undefined, value);
          return pass([value]);
        });
    return proceed(parameters);
  });
}
