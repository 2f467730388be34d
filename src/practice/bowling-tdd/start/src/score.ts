/** The score so far, given the pins that each ball has knocked down. */
export function score(rolls: number[]): number {
  throw new Error(`nothing scores [${rolls.join(", ")}] yet`);
}
