import { cases } from "golden-assay";
import { playScript, readScript, Skirmish } from "../../src/engines/movement";

const models = [{ name: "Scout", movement: 4, position: [0, 0, 0] as const }];
const play = (command: unknown) => playScript({ players: 2, models, commands: [command as never] });

// What a caller of the typed import sees, including one who has no type checker.
const calls = {
  "a refused move": () => new Skirmish({ models }).moveTo("Scout", [5, 6, 3]),
  "a course with no climb": () => new Skirmish({ models }).moveBy("Scout", { length: 4, bearing: 0 }),
  "unknown rules": () => new Skirmish({ models, rules: "manhattan" as never }),
  "no set-up": () => new Skirmish(undefined as never),
  "no models": () => new Skirmish({} as never),
  "an unknown command": () => play({ type: "fly" }),
  "a point of two numbers": () => play({ type: "move-to", model: "Scout", to: [1, 1] }),
  "a coordinate in quotes": () => play({ type: "move-to", model: "Scout", to: [1, 1, "1"] }),
  "bytes for a script": () => readScript(new Uint8Array() as never),
};

const names = Object.keys(calls) as (keyof typeof calls)[];

export default cases({
  run: ({ call }: { call: keyof typeof calls }) => JSON.stringify(calls[call]()),
  combinations: { calls: { call: names } },
  inputs: (fc) => fc.record({ call: fc.constantFrom(...names) }),
});
