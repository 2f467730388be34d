// SQLite opens its files in native code, past the overlay and past Node's permissions.
import { attempt, isObject } from "../../../core/print/reflection";
import { refusal, type Guard } from "./guard";

/** Changes the arguments of a driver's constructor so that it opens its file only for reading. */
type ForReading = (parameters: unknown[]) => unknown;

const SQLITE_OPEN_READONLY = 1;
const ADDONS: readonly (readonly [file: RegExp, forReading: ForReading])[] = [
  [/better_sqlite3\.node$/, (parameters) => (parameters[3] = true)],
  [
    /node_sqlite3\.node$/,
    (given) => given.splice(1, typeof given[1] === "number" ? 1 : 0, SQLITE_OPEN_READONLY),
  ],
];

export function containDatabases(guard: Guard): void {
  const contain = (holder: object, name: string, forReading: ForReading): void =>
    guard.replace(holder, name, ({ parameters, rules, note, noteRefusal, proceed }) => {
      const [file] = parameters;
      if (file === "" || file === ":memory:") return proceed();
      if (rules.hidesMachine) {
        noteRefusal("node:sqlite");
        note("sqlite.open", [file]);
        throw refusal("opening a database's file, which needs a mock in its place,");
      }
      forReading(parameters);
      return proceed();
    });

  const builtIn = attempt(() => process.getBuiltinModule("node:sqlite"));
  if (isObject(builtIn))
    contain(builtIn, "DatabaseSync", (given) => (given[1] = { ...(given[1] as object), readOnly: true }));
  guard.replace(process, "dlopen", ({ parameters: [module, file], proceed }) => {
    proceed();
    const [, forReading] = ADDONS.find(([name]) => name.test(String(file))) ?? [];
    if (forReading) contain((module as { exports: object }).exports, "Database", forReading);
  });
}
