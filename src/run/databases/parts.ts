// The files of the drivers at which a stand-in answers, and a recording listens.
import type { Database } from "../../core/script/edges";

export type DriverPart = "pg" | "mysql" | "collections" | "mongoose" | "mongodb" | "ioredis";

const FILES: readonly (readonly [Database, RegExp, DriverPart])[] = [
  ["pg", /^pg\/lib\/index\.js$/, "pg"],
  ["mysql", /^mysql\/index\.js$/, "mysql"],
  ["mysql2", /^mysql2\/(?:index|promise)\.js$/, "mysql"],
  ["mongoose", /^mongoose\/lib\/drivers\/node-mongodb-native\/collection\.js$/, "collections"],
  ["mongoose", /^mongoose\/index\.js$/, "mongoose"],
  ["mongodb", /^mongodb\/(?:lib\/)?index\.js$/, "mongodb"],
  ["ioredis", /^ioredis\/built\/index\.js$/, "ioredis"],
];

export function driverPartAt(databases: readonly Database[], file: string): DriverPart | undefined {
  const name = file.replaceAll("\\", "/").replace(/.*\/node_modules\//, "");
  return FILES.find(([database, pattern]) => databases.includes(database) && pattern.test(name))?.[2];
}
