// Stand-ins for the drivers of databases. An ORM above one runs as it is, so a query is shown however the code has built it.
import type { Database } from "../../core/script/edges";
import { standInForCollections, standInForMongoClient, standInForMongoose } from "./mongo";
import { standInForMysql } from "./mysql";
import { driverPartAt, type DriverPart } from "./parts";
import { standInForPg } from "./pg";
import { standInForRedis } from "./redis";

const STAND_INS: Record<DriverPart, (exports: never, file: string) => void> = {
  pg: standInForPg,
  mysql: standInForMysql,
  collections: standInForCollections,
  mongoose: standInForMongoose,
  mongodb: standInForMongoClient,
  ioredis: standInForRedis,
};

/** Call this with each file of a package that has just been loaded. */
export function standInFor(databases: readonly Database[], file: string, exports: unknown): void {
  const part = driverPartAt(databases, file);
  if (part) STAND_INS[part](exports as never, file);
}
