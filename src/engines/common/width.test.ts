import { displayWidth } from "./width";

test.each([
  ["Ann", 3],
  ["Zoe\u0308", 3],
  ["Иван", 4],
  ["山田", 4],
  ["김민수", 6],
  ["𠮷", 2],
  ["𝒜", 1],
  ["🎳", 2],
  ["❤\uFE0F", 2],
  ["🇳🇿", 2],
  ["👩🏽\u200D🚀", 2],
])("%s is %i columns wide", (text, width) => {
  expect(displayWidth(text)).toBe(width);
});
