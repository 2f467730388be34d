// While a service is recorded, its drivers speak to the real database, and each answer is noted as a reply.
import { driverPartAt, type DriverPart } from "../../databases/parts";
import type { Watcher } from "../module-hooks";
import type { Recorder } from "../recorder";
import { watchCollections } from "./mongo";
import { watchRedis } from "./redis";
import { watchMysql, watchPg } from "./sql";

const WATCHERS: Partial<Record<DriverPart, (recorder: Recorder, exports: never) => void>> = {
  pg: watchPg,
  mysql: watchMysql,
  collections: watchCollections,
  mongodb: (recorder, driver: { Collection: { prototype: object } }) =>
    watchCollections(recorder, driver.Collection),
  ioredis: watchRedis,
};

export function driverWatcherOf(recorder: Recorder, file: string): Watcher | undefined {
  const part = driverPartAt(recorder.job.service?.databases ?? [], file);
  const watch = part && WATCHERS[part];
  return (
    watch && {
      start: () => undefined,
      finish(exports) {
        watch(recorder, exports as never);
        return exports;
      },
    }
  );
}
