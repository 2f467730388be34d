import { cases } from "golden-assay";
import { Scorer } from "../src/scorer";

export interface Play {
  /** The frame in which `rolls` start. Every ball before it is a miss, and is not printed. */
  from: number;
  rolls: number[];
}

interface Printable {
  total: number;
  complete: boolean;
  frames: readonly { rolls: readonly number[]; total: number | null }[];
}

/** The only call to the code under test. If you change how it is called, change it here. */
function scoreRolls(rolls: number[]): Printable {
  return new Scorer().score(rolls);
}

export function print({ from, rolls }: Play, score: (rolls: number[]) => Printable): string {
  const misses = Array<number>(2 * (from - 1)).fill(0);
  try {
    const { total, complete, frames } = score([...misses, ...rolls]);
    const rows = frames.map(
      (frame, index) => `frame ${index + 1}: ${frame.rolls.join(" ")} = ${frame.total ?? "?"}\n`,
    );
    return `${rows.slice(from - 1).join("")}${total} ${complete ? "final" : "so far"}\n`;
  } catch (error) {
    return `refused: ${(error as Error).message}\n`;
  }
}

/** Each game is its rolls, with commas between them. */
function startingIn(frame: number, ...games: string[]): { from: number[]; rolls: number[][] } {
  return { from: [frame], rolls: games.map((game) => JSON.parse(`[${game}]`) as number[]) };
}

export default cases({
  run: (play: Play) => print(play, scoreRolls),
  examples: {
    mixed: { from: 1, rolls: [10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1] },
    perfect: { from: 1, rolls: Array<number>(12).fill(10) },
  },
  combinations: {
    opening: startingIn(1, "", "9", "4,5", "7,3", "7,3,5", "0,10,5,3", "10", "10,6", "10,6,2", "10,10,1"),
    illegal: startingIn(
      2,
      "-1",
      "-0.5",
      "0.5",
      "9.5",
      "10.5",
      "11",
      "7,-1",
      "7,-0.5",
      "7,0.5",
      "7,3.5",
      "7,4",
    ),
    ninth: startingIn(9, "3,4,1", "7,3,10", "10,3,4", "10,10"),
    "tenth-open": startingIn(10, "3", "3,4", "3,4,2"),
    "tenth-spare": startingIn(10, "7,3", "7,3,0", "7,3,10", "0,10,10", "7,3,11", "7,3,5,0"),
    "tenth-strike": startingIn(10, "10", "10,4", "10,11", "10,4,6", "10,4,7", "10,10,10", "10,10,11"),
    "tenth-illegal": startingIn(10, "10,4,-1", "10,4,-0.5", "10,4,0.5", "10,4,6.5"),
  },
  inputs: (fc) => {
    const anyTwoBalls = fc.nat(9).chain((first) => fc.nat(10 - first).map((second) => [first, second]));
    const frame = fc.oneof(fc.constantFrom([10], [10], [0, 0], [0, 10], [9, 1], [9, 0]), anyTwoBalls);
    // The last ball leaves a frame unfinished, or breaks a rule.
    const lastBall = fc.oneof(fc.nat(10), fc.constantFrom(-1, -0.5, 0.5, 9.5, 10.5, 11));
    const plays = [1, 9, 10].map((from) =>
      fc
        .tuple(fc.array(frame, { maxLength: 12 - from, size: "max" }), fc.array(lastBall, { maxLength: 1 }))
        .map(([frames, last]) => ({ from, rolls: [...frames.flat(), ...last] })),
    );
    return fc.oneof(...plays);
  },
});
