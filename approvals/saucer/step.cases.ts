import { cases } from "golden-assay";
import { whole } from "../../src/engines/common/pieces";
import { rounded } from "../../src/engines/common/decimals";
import { eventsAsJson } from "../../src/engines/common/event-json";
import { advance, NEW_WORLD, RULE_SETS, type World } from "../../src/engines/saucer/rules";

// One step from a prepared world with chosen draws, which reaches boundaries that no seed lands on.
interface Situation {
  world: Partial<World>;
  seconds: number;
  draw: number;
}

function stepOnce({ world, seconds, draw }: Situation): string {
  const events: object[] = [];
  const { ship } = advance(
    { ...NEW_WORLD, ...world },
    { seconds, abilities: RULE_SETS.story, random: () => draw, report: (event) => events.push(event) },
  );
  return whole(eventsAsJson({ shipScale: ship.destroyed ? null : rounded(ship.scale) }, events));
}

const saucer = { x: 137, y: 112, dx: 150, dy: 0, turnTimer: 0, fireTimer: 0 };
const missileAt = (x: number, y: number, age = 0) => ({ x, y, dx: 0, dy: 0, age });

export default cases({
  run: stepOnce,
  examples: {
    "no-ship-to-aim-at": {
      world: { saucer: { ...saucer, fireTimer: 0.5 }, ship: { destroyed: true, timer: 0 } },
      seconds: 0.5,
      draw: 0.125,
    },
    "hit-before-the-shot": {
      world: { saucer: { ...saucer, fireTimer: 0.5 }, missiles: [missileAt(512, 512)] },
      seconds: 0.5,
      draw: 0.125,
    },
    "two-missiles-one-hit": {
      world: { missiles: [missileAt(512, 512), missileAt(510, 512)] },
      seconds: 0.5,
      draw: 0,
    },
  },
  combinations: {
    course: {
      world: [{ saucer: { ...saucer, dx: -150, turnTimer: 1 } }],
      seconds: [0.1],
      draw: [0.499, 0.5, 0.749, 0.75],
    },
    "turn-timer": { world: [{ saucer: { ...saucer, turnTimer: 1 } }], seconds: [0.099, 0.1], draw: [0] },
    aim: { world: [{ saucer: { ...saucer, fireTimer: 0.5 } }], seconds: [0.499, 0.5], draw: [0.249, 0.25] },
    hit: {
      world: [{ missiles: [missileAt(527, 532)] }, { missiles: [missileAt(527, 532.01)] }],
      seconds: [0.5],
      draw: [0],
    },
    "missile-life": { world: [{ missiles: [missileAt(0, 0, 2)] }], seconds: [0.999, 1], draw: [0] },
    "ship-away": { world: [{ ship: { destroyed: true, timer: 3 } }], seconds: [1, 1.001], draw: [0] },
    "drop-in": { world: [{ ship: { destroyed: false, scale: 3 } }], seconds: [0.25, 0.5, 0.75], draw: [0] },
  },
  inputs: (fc) => {
    const quarters = (most: number) => fc.nat(most * 4).map((count) => count / 4);
    const nearShip = fc.integer({ min: 480, max: 544 });
    return fc.record({
      world: fc.record({
        timer: quarters(7),
        saucer: fc
          .tuple(quarters(1), quarters(1))
          .map(([turnTimer, fireTimer]) => ({ ...saucer, turnTimer, fireTimer })),
        missiles: fc.array(
          fc.tuple(nearShip, nearShip, quarters(2)).map((fields) => missileAt(...fields)),
          { maxLength: 2 },
        ),
      }),
      seconds: fc.constantFrom(0.1, 0.25, 0.5, 1),
      draw: fc.nat(7).map((eighths) => eighths / 8),
    });
  },
});
