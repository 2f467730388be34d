import { Patches } from "../sandbox/patches";

/**
 * The code's own functions that a script has passed back to it. If one is then turned into text, it stood where a
 * string belongs, and the output holds source code that any refactor would change.
 */
export class PassedFunctions {
  becameText = false;
  private readonly functions = new Set<unknown>();
  private patches?: Patches;

  add(value: object): void {
    this.functions.add(value);
    this.patches ??= this.watch();
  }

  stopWatching(): void {
    this.patches?.revert();
  }

  private watch(): Patches {
    const patches = new Patches();
    const note = (value: unknown): boolean => (this.becameText ||= this.functions.has(value));
    patches.wrap(
      Function.prototype,
      "toString",
      (original) =>
        function (this: unknown): unknown {
          note(this);
          return original.call(this);
        },
    );
    patches.apply();
    return patches;
  }
}
