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

test("a path that Node quotes reads the same in a short folder and in a long one", () => {
  expect(lineForListener("/a/views")).toMatch(/Received type string \(<a path>\)$/);
  expect(lineForListener(`/${"long".repeat(9)}/views`)).toBe(lineForListener("/a/views"));
});

test("any other text that it quotes is still shown", () => {
  expect(lineForListener("ale")).toMatch(/'ale'/);
});
