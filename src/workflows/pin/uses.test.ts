import fs from "node:fs";
import path from "node:path";
import { parseCode, type Code } from "../../core/code/syntax";
import { temporaryFolder } from "../../run/process/temporary-folder";
import { throwingImportsOf, usesFor } from "./uses";

/** The first file is the module. */
function learnFrom(files: Record<string, string>): object {
  const { path: root, remove } = temporaryFolder();
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(root, name), text);
  const [name = "", text = ""] = Object.entries(files)[0] ?? [];
  const code = parseCode(path.join(root, name), text) as Code;
  const { uses, enums } = usesFor({ root }, code, "main");
  const throwing = throwingImportsOf({ root }, code).map((file) => path.basename(file));
  remove();
  return { uses: uses.map((use) => use.name), enums, throwing };
}

test("parameter types lead to classes and enums", () => {
  expect(
    learnFrom({
      "price.ts": 'import { Product } from "./model"; export function price(all: Product[]) {}',
      "model.ts": "export enum Unit { Kilo } export class Product { constructor(readonly unit: Unit) {} }",
    }),
  ).toEqual({ uses: ["Product", "Unit"], enums: { unit: "Unit" }, throwing: [] });
});

test("JavaScript's classes are found by their methods, and imports that only throw are named", () => {
  expect(
    learnFrom({
      "trips.js": 'import { find } from "./store"; export const trips = (user) => find(user.getFriends());',
      "store.js": 'export function find() { throw new Error("no"); }',
      "user.js": "export default class User { getFriends() {} }",
    }),
  ).toEqual({ uses: ["User"], enums: {}, throwing: ["store.js"] });
});
