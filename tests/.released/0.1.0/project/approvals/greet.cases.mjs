import { cases } from "golden-assay";
import * as subject from "../src/greet.mjs";

const calls = {
  greet: ({ args }) => subject.greet(...args),
};

export default cases({
  run: async (input) => {
    const result = await calls[input.call](input);
    // A function that returns nothing may have changed its arguments.
    return result === undefined ? { args: input.args } : result;
  },
  // Give each call real arguments, as JSON values. Copy a line to add an example.
  examples: {
    greet: { call: "greet", args: [1] }, // name
  },
});
