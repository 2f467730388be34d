import { cases } from "golden-assay";
import { playScript, printLog, readScript, type MovementRules } from "../../src/engines/movement";

const SCOUT = "model Scout movement 4 at 0 0 0";
const HEAVY = "model Heavy movement 3 at 5 4 3";

function underBothRules(...scripts: string[][]) {
  return { rules: ["published", "euclidean"] as MovementRules[], script: scripts };
}

export default cases({
  run: ({ rules, script }: { rules: MovementRules; script: string[] }) =>
    printLog(playScript(readScript(script.join("\n")), rules)),
  examples: {
    phases: { rules: "published", script: ["players 3", ...Array<string>(13).fill("next")] },
    "next-turn": { rules: "published", script: ["players 2", "next", "next turn", "next turn"] },
    "one-player": { rules: "published", script: ["players 1", "next turn"] },
    "allowance-returns": {
      rules: "euclidean",
      script: [
        ...[SCOUT, HEAVY, "move Scout to 4 0 0", "move Heavy to 5 4 0", "next", "next", "next"],
        ...[
          "move Scout to 0 0 0",
          "move Heavy to 5 4 3",
          "next",
          "move Scout to 0 0 0",
          "move Heavy to 5 4 3",
        ],
      ],
    },
    compass: {
      rules: "euclidean",
      script: [
        "model Scout movement 99 at 0 0 0",
        ...[0, 22.4, 22.5, 90, 135, 180, 225, 270, 315, 360, -90].map(
          (angle) => `move Scout by 1 bearing ${angle}`,
        ),
      ],
    },
    rounding: {
      rules: "euclidean",
      script: [
        "model Snail movement 0.3 at 0 0 0",
        ...[0.1, 0.2, 0.000001].map((length) => `move Snail by ${length} bearing 90`),
      ],
    },
    // The rules forgive a billionth of the allowance, or of 1 if that is more.
    tolerance: {
      rules: "euclidean",
      script: [
        ...["model Statue movement 0 at 0 0 0", "move Statue to 0 0 2e-9", "move Statue to 0 0 1e-9"],
        ...[
          "model Jet movement 1000 at 0 0 0",
          "move Jet to 0 0 1000.000002",
          "move Jet to 0 0 1000.0000005",
        ],
      ],
    },
  },
  combinations: {
    table: underBothRules(
      ["model Scout movement 4 at 1 2 1", "move Scout to 2 1 2"],
      [SCOUT, "move Scout to 5 6 3"],
      [SCOUT, "move Scout to 5 4 3", "move Scout to 0 0 0"],
      [SCOUT, "move Scout to 1 1 0", "move Scout to 0 0 0"],
      [SCOUT, "move Scout to 16 0 0"],
    ),
    "split-moves": underBothRules([SCOUT, ...[1, 2, 3, 4.001, 4, 5].map((x) => `move Scout to ${x} 0 0`)]),
    climbs: underBothRules([
      "model Scout movement 9 at 0 0 0",
      ...[0, 30, 90, -90].map((climb) => `move Scout by 2 bearing 90 climb ${climb}`),
    ]),
    distances: underBothRules([
      SCOUT,
      HEAVY,
      "distance Scout Heavy",
      "distance Heavy 0 0 0",
      "distance Scout Scout",
    ]),
  },
  inputs: (fc) => {
    const name = fc.constantFrom("Scout", "Heavy");
    const coordinate = fc.integer({ min: -2, max: 6 });
    const point = fc.tuple(coordinate, coordinate, coordinate).map((xyz) => xyz.join(" "));
    const line = fc.oneof(
      fc.tuple(name, point).map(([model, to]) => `move ${model} to ${to}`),
      fc
        .tuple(name, fc.nat(5), fc.nat(360), fc.integer({ min: -90, max: 90 }))
        .map(
          ([model, length, bearing, climb]) => `move ${model} by ${length} bearing ${bearing} climb ${climb}`,
        ),
      fc.tuple(name, fc.oneof(name, point)).map(([model, target]) => `distance ${model} ${target}`),
      fc.constantFrom("next", "next turn"),
    );
    return fc.record({
      rules: fc.constantFrom("published", "euclidean"),
      script: fc
        .tuple(fc.integer({ min: 1, max: 3 }), fc.array(line))
        .map(([players, lines]) => [`players ${players}`, SCOUT, HEAVY, ...lines]),
    });
  },
});
