import { fakeSide, inputsOf } from "../../tests/fake-suite";
import { observeAll } from "./side";

test("an input that spoils its whole batch does not have the others run over and over", async () => {
  const side = fakeSide((n) => n);
  const { observe } = side.suite;
  side.suite.observe = async (version, inputs, options) => {
    const all = await observe(version, inputs, options);
    return inputs.includes("90") ? all.slice(0, 1) : all;
  };
  const inputs = inputsOf(...Array(100).keys());
  expect(await observeAll(side, inputs)).toMatchObject(inputs);
  expect(side.calls.length).toBeLessThan(300);
});
