import fs from "node:fs";
import type { Master } from "../core/verdict";

/** A rename is atomic and needs no free space, so the approved file is wholly old or wholly new. */
export function promote({ received, approved }: Master): void {
  fs.renameSync(received, approved);
}
