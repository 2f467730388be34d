// A connection that is taken from a pool and never given back shows in no answer, until the pool runs dry.

let inUse = 0;

export function connectionsInUse(): number {
  return inUse;
}

export function countConnection(change: 1 | -1): void {
  inUse += change;
}
