import { EventEmitter } from "node:events";
import { Onlooker } from "./onlooker";

function lineForListener(listener) {
  const lines = [];
  try {
    new EventEmitter().on("x", listener);
  } catch (error) {
    new Onlooker(() => ({ printLine: (line) => lines.push(line) })).say(error.message);
  }
  return lines.join();
}

afterEach(() => jest.restoreAllMocks());

test.each(["/a", `/${"long".repeat(9)}`])(
  "a path in the project %s reads the same where Node quotes it",
  (root) => {
    jest.spyOn(process, "cwd").mockReturnValue(root);
    expect(lineForListener(`${root}/views`)).toMatch(/Received type string \(<a path>\)$/);
  },
);

test.each(["ale", "/", "/orders/7"])("any other text that it quotes, such as %s, is still shown", (text) => {
  expect(lineForListener(text)).toContain(`'${text}'`);
});
