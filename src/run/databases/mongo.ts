// MongoDB's collections, under Mongoose or by themselves.
import type { EventEmitter } from "node:events";
import { isPlainObject } from "../../core/json-input";
import { isObject } from "../../core/print/reflection";
import { running } from "../running";
import { ask, inEitherForm } from "./ask";

interface Collection {
  readonly collectionName: string;
}

interface ObjectIdClass {
  readonly prototype: object;
}

interface Mongoose {
  readonly version: string;
  readonly Types: { readonly ObjectId: ObjectIdClass };
  readonly Connection: { readonly prototype: object };
  set(name: string, value: unknown): void;
}

/** Makes the driver's result of a script's reply. */
type Result = (reply: unknown, parameters: readonly unknown[]) => unknown;

const changed: Result = (reply = 1) => {
  const { matchedCount = 1, modifiedCount = matchedCount } = isPlainObject(reply)
    ? reply
    : { matchedCount: reply };
  const result = { ok: 1, n: matchedCount, nModified: modifiedCount };
  return { acknowledged: true, matchedCount, modifiedCount, deletedCount: matchedCount, result };
};
const inserted: Result = (_, [given]) => {
  const ops = [given].flat() as { _id?: unknown }[];
  const insertedIds = ops.map(({ _id }) => _id);
  return {
    acknowledged: true,
    insertedId: insertedIds[0],
    insertedIds,
    insertedCount: ops.length,
    ops,
    result: { ok: 1, n: ops.length },
  };
};
const RESULTS: readonly (readonly [names: string, Result])[] = [
  ["findOne", (reply = null) => reply],
  ["count countDocuments estimatedDocumentCount", (reply = 0) => reply],
  ["distinct", (reply = []) => reply],
  ["insertOne insertMany", inserted],
  ["update updateOne updateMany replaceOne remove deleteOne deleteMany bulkWrite", changed],
];
export const MODIFIERS = ["findOneAndUpdate", "findOneAndDelete", "findOneAndReplace", "findAndModify"];

/** Whether `findOneAndUpdate` gives the document itself, as it does from version 6 of the driver. */
let givesDocument = true;

export function standInForMongoose(mongoose: Mongoose): void {
  givesDocument = parseInt(mongoose.version) >= 8;
  for (const name of ["bufferCommands", "autoIndex", "autoCreate"]) mongoose.set(name, false);
  numberIds(mongoose.Types.ObjectId);
  Object.assign(mongoose.Connection.prototype, {
    openUri(this: EventEmitter, ...parameters: unknown[]) {
      Object.assign(this, { readyState: 1 });
      process.nextTick(() => this.emit("open"));
      return inEitherForm(parameters, Promise.resolve(this));
    },
  });
}

export function standInForMongoClient(
  driver: Record<"MongoClient" | "Collection" | "ObjectId", ObjectIdClass>,
): void {
  givesDocument = !("ObjectID" in driver);
  numberIds(driver.ObjectId);
  standInForCollections(driver.Collection);
  Object.assign(driver.MongoClient.prototype, {
    connect(this: object, ...parameters: unknown[]) {
      return inEitherForm(parameters, Promise.resolve(this));
    },
  });
}

export function standInForCollections({ prototype }: { prototype: object }): void {
  const define = (method: string, answer: (self: Collection, parameters: unknown[]) => unknown): void =>
    void Reflect.set(prototype, method, function (this: Collection, ...parameters: unknown[]) {
      return answer(this, parameters);
    });
  const modified: Result = (value = null, parameters) => {
    const wantsMore =
      !givesDocument || parameters.some((each) => isObject(each) && each.includeResultMetadata);
    return wantsMore ? { ok: 1, value, lastErrorObject: { n: Number(value !== null) } } : value;
  };
  for (const [names, resultOf] of [...RESULTS, [MODIFIERS.join(" "), modified] as const])
    for (const method of names.split(" "))
      define(method, (self, parameters) =>
        inEitherForm(
          parameters,
          askOf(self, method, parameters).then((reply) => resultOf(reply, parameters)),
        ),
      );
  for (const method of ["find", "aggregate"])
    define(method, (self, parameters) => {
      const cursor = cursorOver((options) =>
        askOf(self, method, [
          parameters[0],
          { ...(isPlainObject(parameters[1]) && parameters[1]), ...options },
        ]),
      );
      return typeof parameters.at(-1) === "function"
        ? inEitherForm(parameters, Promise.resolve(cursor))
        : cursor;
    });
  for (const method of ["createIndex", "ensureIndex"])
    define(method, (_, parameters) => inEitherForm(parameters, Promise.resolve("index")));
}

function askOf(
  { collectionName }: Collection,
  method: string,
  parameters: readonly unknown[],
): Promise<unknown> {
  const [first, ...others] = parameters
    .filter((each) => typeof each !== "function")
    .map((each) => plain(each, "query"));
  const values = [first, ...others.map(withoutEmpty).filter((each) => each !== undefined)];
  const callee = `mongo.${collectionName}.${method}`;
  const line = (show: (value: unknown) => string): string =>
    `${callee}(${values.map((each) => show(each)).join(", ")})`;
  return ask({ name: `${callee}()`, values, given: [first], line });
}

function cursorOver(fetch: (options: object) => Promise<unknown>): object {
  const options: Record<string, unknown> = {};
  let documents: Promise<unknown[]> | undefined;
  const all = (): Promise<unknown[]> =>
    (documents ??= fetch(options).then((reply = []) => reply as unknown[]));
  const cursor: Record<string | symbol, unknown> = {
    toArray: (...parameters: unknown[]) => inEitherForm(parameters, all()),
    next: (...parameters: unknown[]) =>
      inEitherForm(
        parameters,
        all().then((rest) => rest.shift() ?? null),
      ),
    close: (...parameters: unknown[]) => inEitherForm(parameters, Promise.resolve()),
    async *[Symbol.asyncIterator]() {
      yield* await all();
    },
  };
  for (const name of ["sort", "limit", "skip", "project"])
    cursor[name] = (value: unknown) =>
      Object.assign(options, { [name === "project" ? "projection" : name]: value }) && cursor;
  return cursor;
}

/** Data with each id as its digits. A query's sort becomes a list, since printing would put its keys in another order. */
export function plain(value: unknown, kind: "query" | "document", key?: string): unknown {
  if (!isObject(value)) return value;
  if (value._bsontype !== undefined) return (value as { toString(): string }).toString();
  if (Array.isArray(value)) return Array.from(value, (each) => plain(each, kind));
  if (!isPlainObject(value)) return value;
  if (kind === "query" && (key === "sort" || key === "$sort")) return Object.entries(value);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plain(field, kind, name)]));
}

/** Mongoose passes on options that say nothing. */
function withoutEmpty(value: unknown): unknown {
  if (!isPlainObject(value)) return value;
  const fields = Object.entries(value).filter(
    ([name, field]) =>
      field !== undefined &&
      !(name === "session" && field === null) &&
      !(name === "projection" && withoutEmpty(field) === undefined),
  );
  return fields.length === 0 ? undefined : Object.fromEntries(fields);
}

/** A real id holds the time, the process and a counter. These count up within an input. */
function numberIds(type: ObjectIdClass): void {
  const generate = (): Buffer => {
    const { results } = running("A database");
    const count = results.set("ObjectId", (results.get("ObjectId") ?? 0) + 1).get("ObjectId") ?? 0;
    return Buffer.from(`1d${count.toString(16).padStart(22, "0")}`, "hex");
  };
  // Some releases of bson lock the one on the prototype, which only calls the other.
  for (const holder of [type, type.prototype])
    if ("generate" in holder) Reflect.set(holder, "generate", generate);
}
