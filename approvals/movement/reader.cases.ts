import { cases } from "golden-assay";
import { readScript } from "../../src/engines/movement";

const afterScout = (...lines: string[]) => lines.map((line) => `model Scout movement 4 at 0 0 0\n${line}`);

export default cases({
  run: ({ source }: { source: string }) => JSON.stringify(readScript(source)),
  combinations: {
    accepted: {
      source: [
        "# set up\r\n\r\nPLAYERS 3\r\nModel\tZoë, Movement 4.5, AT (1, 2, 3)\r\nNext Phase\r\n",
        "model “Big Gun” movement 1 at 0 0 0\nmodel O'Brien movement 1 at 0 0 0\ndistance 'big gun' to o'brien",
        "model 7 movement 1 at 0 0 0\ndistance 7 7 # a lone word is a name",
        ...afterScout(
          "move\u00a0scout to +1 \u22122 .5#to the wall",
          "move Scout by 2, bearing 90°",
          "distance Scout (5,4,3)",
        ),
      ],
    },
    refused: {
      source: [
        "# nothing but a comment",
        "players 0",
        "players 1.5",
        "players 2\nplayers 3",
        "next\nplayers 3",
        "next turn\nplayers 3",
        "model",
        'model "" movement 1 at 0 0 0',
        "model Big Gun movement 3 at 0 0 0",
        'model "Big Gun movement 3 at 0 0 0',
        "model Scout movement 4",
        "model Scout movement -1 at 0 0 0",
        "model Scout movement 4,5 at 0 0 0",
        "model \u001b[2J movement 1 at 0 0 0",
        "x".repeat(41),
        ...afterScout(
          "model SCOUT movement 1 at 0 0 0",
          "move Heavy to 1 1 0",
          "move Scout 1 1 0",
          "move Scout to 1 1",
          "move Scout to 1 1 0 0",
          "move Scout to (1 1 0",
          "move Scout to 1,5 2",
          "move Scout to 1 2 0,5",
          "move Scout to 1000001 0 0",
          "move Scout by 1 bearing east",
          "move Scout by 1 bearing 361",
          "move Scout by 1 bearing 0 climb -91",
        ),
      ],
    },
  },
});
