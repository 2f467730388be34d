// Fails if the golden masters would miss a change to any engine's rules.
const RULES = [
  "gilded-rose/rules",
  "bowling/rules",
  ...["movement/rules", "movement/geometry", "movement/skirmish"],
  ...["saucer/rules", "saucer/motion", "saucer/timer"],
];

process.argv.splice(
  2,
  0,
  "strength",
  "approvals/",
  ...RULES.flatMap((file) => ["--mutate", `src/engines/${file}.ts`]),
);
require("./assay");
