import { cases } from "golden-assay";
import { InputError, nextDay, printDays, readStock, simulate } from "../../src/engines/gilded-rose";

const vest = { name: "Vest", sellIn: 0, quality: 7 };

// `as never` passes what a JavaScript caller could.
const calls: Record<string, () => unknown> = {
  "nextDay with the default rules": () => nextDay([vest]),
  "simulate with the default rules": () => printDays(simulate([vest], 2)),
  "items that are no array": () => nextDay(vest as never),
  "an item with no name": () => nextDay([{} as never]),
  "a fractional quality": () => nextDay([{ ...vest, quality: 0.5 }]),
  "unknown rules": () => nextDay([vest], "modern" as never),
  "no days": () => simulate([vest], 0),
  "too many days": () => simulate([vest], 1_000_001),
  "too many rows": () => simulate([vest, vest], 500_001),
  "too much of a name": () => simulate([{ ...vest, name: "a".repeat(200) }], 1_000_000),
  "days that are no array": () => printDays(vest as never),
  "a day with no number": () => printDays([vest as never]),
  "a stock that is no string": () => readStock(7 as never),
};

export default cases({
  run: ({ call }: { call: string }) => {
    try {
      return calls[call]?.();
    } catch (error) {
      if (error instanceof InputError) return `refused: ${error.reason}`;
      throw error;
    }
  },
  combinations: { calls: { call: Object.keys(calls) } },
  inputs: (fc) => fc.record({ call: fc.constantFrom(...Object.keys(calls)) }),
});
