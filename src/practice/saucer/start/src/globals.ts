// Tangled on purpose: this is code to practise on, not to copy.
import type { Report } from "./types";

export const G = {
  W: 1024,
  dt: 0,
  // 0 = off, 1 = going right, 2 = going left
  mode: 0,
  flip: false,
  sx: 0,
  sy: 0,
  sv: 0,
  t1: 0,
  t2: 0,
  t3: 0,
  done: false,
  out: undefined as Report | undefined,
};
