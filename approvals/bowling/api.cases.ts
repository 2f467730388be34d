import { cases } from "golden-assay";
import { type Game, InputError, printSheet, readGames, scoreGame } from "../../src/engines/bowling";

const ann: Game = { player: "Ann", rolls: [10] };
const twentyMisses = Array<number>(20).fill(0);

// `as never` passes what a JavaScript caller could.
const calls: Record<string, () => unknown> = {
  "twenty misses complete a game under the default rules": () => scoreGame(twentyMisses).complete,
  "rolls that are not numbers": () => scoreGame(["X"] as never),
  "unknown rules": () => scoreGame([], "candlepin" as never),
  "games that are no string": () => readGames(7 as never),
  "games that are no array": () => printSheet(ann as never),
  "a game with no player": () => printSheet([{} as never]),
  "a game with no rolls": () => printSheet([{ player: "Ann" } as never]),
  "a foul that scored": () => printSheet([{ ...ann, fouls: [0] }]),
  "too many pins": () => printSheet([ann, { player: "Bo", rolls: [11] }]),
  "too much of a name": () =>
    printSheet([{ ...ann, player: "a".repeat(50_000) }, ...Array<Game>(1000).fill(ann)]),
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
