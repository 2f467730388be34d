// Stand-ins for the drivers of databases. An ORM above one runs as it is, so a query is shown however the code has built it.
import type { Database } from "../../core/script/edges";
import { standInForCollections, standInForMongoClient, standInForMongoose } from "./mongo";
import { standInForMysql } from "./mysql";
import { standInForPg } from "./pg";
import { standInForRedis } from "./redis";

type StandIn = (exports: never, file: string) => void;

const FILES: readonly (readonly [Database, RegExp, StandIn])[] = [
  ["pg", /^pg\/lib\/index\.js$/, standInForPg],
  ["mysql", /^mysql\/index\.js$/, standInForMysql],
  ["mysql2", /^mysql2\/(?:index|promise)\.js$/, standInForMysql],
  ["mongoose", /^mongoose\/lib\/drivers\/node-mongodb-native\/collection\.js$/, standInForCollections],
  ["mongoose", /^mongoose\/index\.js$/, standInForMongoose],
  ["mongodb", /^mongodb\/(?:lib\/)?index\.js$/, standInForMongoClient],
  ["ioredis", /^ioredis\/built\/index\.js$/, standInForRedis],
];

/** Call this with each file of a package that has just been loaded. */
export function standInFor(databases: readonly Database[], file: string, exports: unknown): void {
  const name = file.replaceAll("\\", "/").replace(/.*\/node_modules\//, "");
  for (const [database, pattern, standIn] of FILES)
    if (databases.includes(database) && pattern.test(name)) standIn(exports as never, file);
}
