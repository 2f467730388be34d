const { cases } = require("golden-assay");
const subject = require("../src/till.js");

const calls = {
  "Till.add": async ({ newArgs, args }) => {
    const instance = new subject.Till(...newArgs);
    return { returned: await instance.add(...args), instance };
  },
  half: ({ args }) => subject.half(...args),
};

module.exports = cases({
  run: async (input) => {
    const result = await calls[input.call](input);
    // A function that returns nothing may have changed its arguments.
    return result === undefined ? { args: input.args } : result;
  },
  // Give each call real arguments, as JSON values. Copy a line to add an example.
  examples: {
    "Till.add": { call: "Till.add", newArgs: [1], args: [1] }, // currency, price
    half: { call: "half", args: [1] }, // n
  },
});
