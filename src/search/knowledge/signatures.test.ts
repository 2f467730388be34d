import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Member } from "../../core/clues";
import type { SteeredCode } from "../../core/code/branches";
import { parseCode, type Code } from "../../core/code/syntax";
import { resolved, type Shape } from "./shapes";
import { Signatures } from "./signatures";

const TYPES = `
  export type Id = string & { __brand: "Id" };
  export enum Size { Small, Large = "L" }
  export interface Item { name: string; count?: number }
  export interface Chain { next?: Chain }
  export interface Mailer { send(to: string): void }
  export class Pet { name!: string }
  export class Cart { add() {} }
  export abstract class Clock {}
  export class Base<T> { constructor(readonly first: T) {} }`;
const TYPED = [
  ["id: Id", "string"],
  ["size: Size", "Size.Small=0|Size.Large=L"],
  ["way: 'up' | 'down' | null", "up|down|null"],
  ["width: `${number}px`", "string(1px)"],
  ["pair: [number, boolean]", "[number,boolean]"],
  ["item: Partial<Item>", "{name?:string,count?:number}"],
  ["item: T", "{name:string,count?:number}"],
  ["prices: Record<string, number>", "dictionary<number>"],
  ["items = [] as Array<Pet>", "list<{name:string}>"],
  ["limit = 10", "number(10)"],
  ["...names: string[]", "string"],
  ["{ name }: Pet", "{name:string}"],
  ["chain: Chain", "{next?:{next?:{next?:…}}}"],
  ["carts: Map<string, Cart>", "Map<string,Cart<>>"],
  ["mailer: Mailer, clock: Clock, pets: Repository<Pet>, lost?: Lost", "spy spy spy spy"],
  ["body: Buffer | string, link?: URL", "Buffer<>|string URL<>"],
  ["test: (item: Item) => boolean", "function<boolean>"],
];
const DOCUMENTED = [
  ["number|String", "number|string"],
  ["Array.<string|Date>", "list<string|Date<>>"],
  ["(number|null)[]", "list<number|null>"],
  ["function(string): number", "function<any>"],
  ["Unheard", "any"],
];
/** `/*@name*\/` marks where a function's probe stands. */
const FILES = {
  "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }`,
  "node_modules/orm/index.d.ts": "export class Repository<T> { findOne(): Promise<T | null> }",
  "types.ts": TYPES,
  "main.ts": `
    import { Id, Size, Item, Chain, Mailer, Pet, Cart, Clock } from "@/types";
    import { Base } from "./types.js";
    import { Repository } from "orm";
    import { Lost } from "missing";
    ${TYPED.map(([text], index) => `function f${index}<T extends Item>(${text}) { /*@typed${index}*/ }`).join("\n")}
    export const mailer: Mailer = { send(to) { /*@send*/ } };
    export class Shop { constructor(@Inject() private pets: Repository<Pet>, private tax = 2) {} }
    export class Heir extends Base<number> {}
    export class Bare {}
    export const find = (pets: Repository<Pet>) => pets.findOne();
    declare const store: { compared(): Pet; negated(): Promise<Pet>; trusted(): Pet; counted(): number };
    export const a = () => { const pet = store.compared(); return pet != null; };
    export const b = async () => !(await store.negated());
    export const c = () => { const pet = store.trusted(); return store.counted() ? pet : 0; };`,
  "strict/tsconfig.json": `{ "compilerOptions": { "strict": true } }`,
  "strict/main.ts": "declare const store: { guarded(): Date }; export const d = () => !store.guarded();",
  "plain.js": `
    ${DOCUMENTED.map(([text], index) => `/** @param {${text}} a */ function f${index}(a) { /*@plain${index}*/ }`).join("\n")}
    /** @param {string} a */ function tested(a) { /*@tested*/ if (typeof a !== "string") throw new Error(); }
    class Parent { /** @param {number} size */ constructor(size = 3) {} }
    class Child extends Parent {}
    function declared(a) { /*@declared*/ }`,
  "defined.js": `
    /** @typedef {{ x: number }} Point */
    /** @param {Point} point @param {import("./types").Id} id */ function move(point, id) { /*@move*/ }`,
  "index.d.ts": "export function declared(a: Date): void;",
};

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "signatures-")));
const probes: string[] = [];
let signatures: Signatures;

beforeAll(() => {
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  const codeOf = (name: keyof typeof FILES): Code => parseCode(path.join(root, name), FILES[name]) as Code;
  const steered = (["main.ts", "strict/main.ts", "plain.js", "defined.js"] as const)
    .map(codeOf)
    .map((code) => {
      const marks = [...code.source.matchAll(/\/\*@(\w+)/g)];
      const offsets = new Map(marks.map(({ 1: name = "", index }) => [probes.push(name) - 1, index]));
      return { code, offsets } as unknown as SteeredCode;
    });
  signatures = new Signatures(steered, [codeOf("index.d.ts")]);
});
afterAll(() => fs.rmSync(root, { recursive: true }));

function textOf(given: Shape, depth = 0): string {
  const shape = resolved(given);
  const inner = (each: Shape): string => textOf(each, depth + 1);
  if (shape.kind === "record" && depth > 2) return "…";
  switch (shape.kind) {
    case "constant":
      return `${shape.member ? `${shape.member.join(".")}=` : ""}${shape.value.kind === "scalar" ? shape.value.value : ""}`;
    case "either":
      return shape.options.map(inner).join("|");
    case "tuple":
      return `[${shape.items.map(inner).join()}]`;
    case "record":
      return `{${shape.fields.map((each) => `${each.name}${each.isOptional ? "?" : ""}:${inner(each.shape)}`).join()}}`;
    case "instance":
      return `${shape.name}<${shape.of.map(inner).join()}>`;
    default: {
      const [sample] = ("samples" in shape && shape.samples) || [];
      if (sample?.kind === "scalar") return `${shape.kind}(${sample.value})`;
      return "of" in shape ? `${shape.kind}<${inner(shape.of)}>` : shape.kind;
    }
  }
}

function parametersOf(name: string, kind: Member["kind"] = "function"): string | undefined {
  const probe = probes.includes(name) ? probes.indexOf(name) : undefined;
  const signature = signatures.of({ path: [name], name, kind, probe }).at(-1);
  return signature?.slots.map(({ shape }) => textOf(shape)).join(" ");
}

test.each(TYPED.map((row, index) => [...row, `typed${index}`]))(
  "TypeScript's (%s) takes %s",
  (_, shape, name) => {
    expect(parametersOf(name)).toBe(shape);
  },
);

test.each(DOCUMENTED.map((row, index) => [...row, `plain${index}`]))(
  "JSDoc's {%s} takes %s",
  (_, shape, name) => {
    expect(parametersOf(name)).toBe(shape);
  },
);

test.each([
  ["a method takes its types from the interface that it meets", "send", "string"],
  ["a type that the code tests is only likely", "tested", "string|any"],
  ["a declaration file gives types to JavaScript", "declared", "Date<>"],
  ["JSDoc may define and import types", "move", "{x:number} string"],
])("%s", (_, name, shape) => {
  expect(parametersOf(name)).toBe(shape);
});

test.each([
  ["Shop", "spy number(2)"],
  ["Heir", "number"],
  ["Bare", ""],
  ["Child", "number(3)"],
])("the constructor of %s is found without a probe", (name, shape) => {
  expect(parametersOf(name, "class")).toBe(shape);
});

test("a collaborator's result has the type that it has where it is called", () => {
  expect(textOf(signatures.resultOf("findOne") as Shape)).toBe("Promise<{name:string}|null>");
});

test.each([
  ["compared", "{name:string}|null"],
  ["negated", "Promise<{name:string}|null>"],
  ["trusted", "{name:string}"],
  ["counted", "number"],
  ["guarded", "Date<>"],
])("where types are silent on null, the caller's own test decides: %s gives %s", (callee, shape) => {
  expect(textOf(signatures.resultOf(callee) as Shape)).toBe(shape);
});
