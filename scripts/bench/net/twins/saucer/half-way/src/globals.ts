import type { Report } from "./types";

export const WIDTH = 1024;

export const state = {
  mode: "away" as "away" | "right" | "left",
  leftIsNext: false,
  x: 0,
  y: 0,
  speed: 0,
  waited: 0,
  flown: 0,
  countdown: 0,
  report: undefined as Report | undefined,
};
