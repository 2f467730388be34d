export interface Shard {
  /** Counted from 1. */
  readonly index: number;
  readonly count: number;
}

/** By a hash of its id, so that a case stays in its shard on every machine, whatever other cases come and go. */
export function isInShard(id: string, { index, count }: Shard): boolean {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  return createHash("sha256").update(id.normalize("NFC")).digest().readUInt32BE() % count === index - 1;
}
