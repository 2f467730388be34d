import type { Motion, Place } from "./motion";

export type Course = "straight" | "up" | "down";

/** What happened, with the place and velocity of the saucer, missile or ship that it happened to. */
export type Happening = Motion &
  (
    | { readonly type: "appear" | "leave" | "missile-gone" | "ship-hit" }
    | { readonly type: "turn"; readonly course: Course }
    | { readonly type: "fire"; readonly aimed: boolean }
    | { readonly type: "ship-back"; readonly angle: number; readonly scale: number }
    | {
        readonly type: "position";
        readonly missiles: readonly Place[];
        /** `null` while the ship is destroyed. */
        readonly shipScale: number | null;
      }
  );

/** `time` is the end of the step in which it happened, in seconds. */
export type SaucerEvent = { readonly time: number } & Happening;
