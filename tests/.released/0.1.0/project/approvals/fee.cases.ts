import { cases } from "golden-assay";
import * as subject from "../src/fee";

type Input = { call: string; args: unknown[] };

const calls: Record<string, (input: Input) => unknown> = {
  fee: ({ args }) => subject.fee(...(args as Parameters<typeof subject.fee>)),
};

export default cases({
  run: async (input: Input) => {
    const result = await calls[input.call]?.(input);
    // A function that returns nothing may have changed its arguments.
    return result === undefined ? { args: input.args } : result;
  },
  // Give each call real arguments, as JSON values. Copy a line to add an example.
  examples: {
    fee: { call: "fee", args: [1, "text"] }, // kg, zone
  },
});
