// What keeps code that calls `process.exit` from troubling the test runner whose process it shares.
import type { Realm } from "./realm";
import type { Printout } from "./printout";

export const STRAY_ERRORS = ["uncaughtException", "unhandledRejection"] as const;

/** Code may exit after its input has ended, and the runner's exit code would then be the code's. */
export function stopLateExits({ process }: Realm, owner: () => Printout | undefined): void {
  process.exit = new Proxy(Reflect.get(process, "exit"), {
    apply: (exit, self, parameters): unknown => {
      const printout = owner();
      if (printout === undefined) return Reflect.apply(exit, self, parameters);
      return printout.abort("it called process.exit after its input had ended");
    },
  });
}
