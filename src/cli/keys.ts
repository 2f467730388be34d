import { on } from "node:events";
import { emitKeypressEvents, type Key } from "node:readline";

export interface Keyboard {
  /** Waits for one of these keys. Undefined means that the input has ended. */
  oneOf(names: readonly string[]): Promise<string | undefined>;
  /** Lets another program have the terminal for a while. */
  lend(action: () => void): void;
  close(): void;
}

export function openKeyboard(): Keyboard {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  const presses = on(stdin, "keypress", { close: ["end"] }) as AsyncIterator<[string, Key], undefined>;
  stdin.setRawMode(true);
  return {
    async oneOf(names) {
      for (;;) {
        const { name = "", ctrl, meta } = (await presses.next()).value?.[1] ?? { name: "d", ctrl: true };
        // In raw mode these are keys like any other.
        if (ctrl && name === "c") process.emit("SIGINT");
        if (ctrl && name === "d") return undefined;
        if (!ctrl && !meta && names.includes(name)) return name;
      }
    },
    lend(action) {
      stdin.setRawMode(false);
      action();
      stdin.setRawMode(true);
    },
    close() {
      stdin.setRawMode(false);
      stdin.pause();
    },
  };
}
