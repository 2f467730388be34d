// Listens to MongoDB's collections, under Mongoose or by themselves.
import { isObject } from "../../../core/print/reflection";
import { MODIFIERS, plain } from "../../databases/mongo";
import { around } from "../../../core/around";
import type { Recorder } from "../recorder";
import { expectAnswer, watchAnswers, withOwnCallback, type Query } from "./answers";

interface Collection {
  readonly collectionName: string;
}

interface Changes {
  readonly matchedCount?: number;
  readonly deletedCount?: number;
  readonly result?: { readonly n: number };
}

const asData = (value: unknown): unknown => plain(value, "document");
const REPLIES: readonly (readonly [names: string, Query["replyFor"]])[] = [
  ["findOne count countDocuments estimatedDocumentCount distinct", asData],
  ["insertOne insertMany", () => 1],
  [
    "update updateOne updateMany replaceOne remove deleteOne deleteMany bulkWrite",
    ({ matchedCount, deletedCount, result }: Changes) => matchedCount ?? deletedCount ?? result?.n,
  ],
  [
    MODIFIERS.join(" "),
    (result: unknown) => asData(isObject(result) && "lastErrorObject" in result ? result.value : result),
  ],
];

export function watchCollections(recorder: Recorder, { prototype }: { prototype: object }): void {
  const queryOf = (self: Collection, method: string, [filter]: unknown[]): Omit<Query, "replyFor"> => ({
    name: `mongo.${self.collectionName}.${method}()`,
    given: [plain(filter, "query")],
  });
  for (const [names, replyFor] of REPLIES)
    for (const method of names.split(" "))
      watchAnswers(recorder, prototype, method, (parameters, self: Collection) =>
        expectAnswer(recorder, { ...queryOf(self, method, parameters), replyFor }),
      );
  for (const method of ["find", "aggregate"])
    around(prototype, method, (proceed, given, self: Collection) => {
      const { recorded } = recorder;
      if (recorded === undefined) return proceed(given);
      const watch = (cursor: unknown): unknown => watchCursor(recorder, cursor, queryOf(self, method, given));
      const parameters = withOwnCallback(given, (_, cursor) => watch(cursor));
      const cursor = recorder.outside(recorded, undefined, () => proceed(parameters));
      if (parameters !== given) return cursor;
      return cursor instanceof Promise ? cursor.then(watch) : watch(cursor);
    });
}

/** Its reply is all the documents that have been read from it. */
function watchCursor(recorder: Recorder, cursor: unknown, query: Omit<Query, "replyFor">): unknown {
  if (!isObject(cursor)) return cursor;
  const documents: unknown[] = [];
  const replyFor = (read: unknown): unknown[] => {
    documents.push(...[read ?? []].flat().map(asData));
    return documents;
  };
  let settle: ReturnType<typeof expectAnswer>;
  for (const key of ["toArray", "next"])
    watchAnswers(recorder, cursor, key, () => (settle ??= expectAnswer(recorder, { ...query, replyFor })));
  return cursor;
}
