// What keeps code that calls `process.exit` from troubling the test runner whose process it shares.
import type { Realm } from "./realm";
import type { Recording } from "./recording";

export const STRAY_ERRORS = ["uncaughtException", "unhandledRejection"] as const;

/** Code may exit after its input has ended, and the runner's exit code would then be the code's. */
export function stopLateExits({ process }: Realm, owner: () => Recording | undefined): void {
  process.exit = new Proxy(Reflect.get(process, "exit"), {
    apply: (exit, self, parameters): unknown => {
      const recording = owner();
      if (recording === undefined) return Reflect.apply(exit, self, parameters);
      return recording.abort("it called process.exit after its input had ended");
    },
  });
}
