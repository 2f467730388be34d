// The text of transcripts, which users' approved files hold. Every script runs under version 3 and under version 2.
import { Workspace } from "./workspace";

const FILES = {
  "product.ts": `export enum Unit { Each, Kilo }
    export class Product { constructor(public name: string, public unit: Unit) {} }
    export class Price { _currency = "EUR"; constructor(public cents: number) {} format() { return this.cents / 100; } }`,
  "shop.ts": `import { execFileSync, spawn } from "node:child_process";
    import { Price, Product, Unit } from "./product";
    export class Cart {
      lines: string[] = [];
      _sum = 0;
      add(name: string, cents: number) { this.lines.push(name); this._sum += cents; }
      get total() { return this._sum; }
    }
    class Row { _id = 7; _tag = "Row"; }
    export function cartOf(name: string) { const cart = new Cart(); cart.add(name, 5); return cart; }
    export const carts = () => [cartOf("tea"), new Cart()];
    export function counter() { let count = 0; return { step: 1, next: () => ++count }; }
    export const rows = () => [new Row(), { _id: 8, _tag: "Some" }];
    export const save = (db: any) => void db.save(cartOf("tea"));
    export const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
    export const today = () => new Date().toISOString();
    export const hour = () => new Date().getHours();
    export const slowly = (ms: number) => new Promise((done) => setTimeout(done, ms, "done"));
    export const remind = (ms: number) => void setTimeout(() => console.log(today(), performance.now()), ms);
    export const receipt = () => "tea 5\\ntotal 5";
    export const priceOf = (cents: number) => new Price(cents);
    export const unitOf = (product: Product) => product.unit;
    export const loose = (name: string) => new Product(name, Unit.Kilo);
    export function complain() { console.log("fine"); console.error("not\\nfine"); process.stderr.write("a"); process.stderr.write("b\\n"); }
    export function configure(mode?: string) { if (mode) process.env.MODE = mode; else delete process.env.MODE; }
    export function sort() {
      try { execFileSync("sort", ["-r"], { cwd: "data", env: { ...process.env, LC_ALL: "C" }, input: "a" }); } catch {}
    }
    export function pipe() { spawn("sort", { cwd: "data", env: { LC_ALL: "C" } }).on("error", () => {}).stdin.end("a"); }
    export async function upload() {
      const body = new FormData();
      body.append("report", new Blob(["a,b"], { type: "text/csv" }), "day.csv");
      return (await fetch("https://example.invalid/up", { method: "POST", body })).status;
    }
    export const names = (db: any, ids: number[]) => ids.map((id) => db.name(id));
    export const page = async (path: string) => (await fetch("https://example.invalid/" + path)).text();`,
};

const CASES = `import { calls } from "golden-assay";
  import * as subject from "./shop";
  import { Product, Unit } from "./product";
  export default calls(subject, { uses: { Product, Unit }, data: ["Price"], enums: { unit: "Unit", unitOf: "Unit" } });`;

/** Each transcript's own steps are its script. */
const VERSION_3 = {
  asked: `> cartOf("tea")
    Cart {…}`,
  built: `> cart = new Cart()
    > cart.add("tea", 5)
    > cart.total
    5`,
  closure: `> counter()
    {…}`,
  data: `> rows()
    [Row { _id: 7, _tag: "Row" }, { _id: 8, _tag: "Some" }]`,
  handedOver: `> save(spy("db"))
    db.save(Cart { _sum: 5, lines: ["tea"], total: 5 })`,
  askEach: `> askEach(carts(), (x) => ({ total: x.total }))
    [{ total: 5 }, { total: 0 }]`,
  listOf: `> sum(listOf(100))
    5050
    > listOf(2, (n) => ({ id: n }))
    [{ id: 1 }, { id: 2 }]`,
  setClock: `> setClock("2024-02-29T12:00:00Z")
    > today()
    "2024-02-29T12:00:00.000Z"`,
  zone: `> reply("process.env.TZ", "Asia/Tokyo")
    > hour()
    9`,
  later: `> slowly(250)
    Promise
    250 ms later
    resolved "done"
    > slowly(0)
    Promise
    resolved "done"`,
  lines: `> receipt()
    """
    tea 5
    total 5
    """`,
  dataClass: `> priceOf(250)
    Price { _currency: "EUR", cents: 250 }`,
  enums: `> tea = new Product("tea", Unit.Kilo)
    > unitOf(tea)
    Unit.Kilo
    > loose("rice")
    Product { name: "rice", unit: Unit.Kilo }`,
  stderr: `> complain()
    fine
    stderr: not
    stderr: fine
    stderr: ab`,
  variables: `> configure("fast")
    process.env.MODE = "fast"
    > configure()
    process.env.MODE = undefined`,
  program: `> sort()
    child_process.spawn("sort", "-r", { cwd: "data", env: { LC_ALL: "C" }, input: "a" })
    > pipe()
    child_process.spawn("sort", { cwd: "data", onlyEnv: { LC_ALL: "C" } })
    stdin.write("a")`,
  upload: `> reply("fetch()", Promise.resolve(new Response("")))
    > upload()
    fetch("https://example.invalid/up", { body: FormData [["report", File {}]], method: "POST" })
    Promise
    resolved 200
    upload({ contents: "a,b", field: "report", name: "day.csv", type: "text/csv" })`,
  given: `> reply("db.name()", "one", { given: [1] })
    > reply("db.name()", "two", { given: [2] })
    > names(spy("db"), [2, 1, 2])
    db.name(2)
    db.name(1)
    db.name(2)
    ["two", "one", "two"]`,
  givenAddress: `> reply("fetch()", Promise.resolve(new Response("A")), { given: ["https://example.invalid/a"] })
    > reply("fetch()", Promise.resolve(new Response("B")), { given: ["https://example.invalid/b"] })
    > page("b")
    fetch("https://example.invalid/b")
    Promise
    resolved "B"`,
  setClockKeepsTimers: `> remind(100)
    > setClock("2024-02-29T12:00:00Z")
    > wait(150)
    2024-02-29T12:00:00.100Z 100`,
};

/** Where version 2 gives another text. */
const VERSION_2 = {
  asked: `> cartOf("tea")
    Cart { lines: ["tea"], total: 5 }`,
  built: `> cart = new Cart()
    > cart.add("tea", 5)
    > cart.total
    5
    cart is now Cart { lines: ["tea"], total: 5 }`,
  closure: `> counter()
    { next: [Function], step: 1 }`,
  data: `> rows()
    [Row {}, { _id: 8, _tag: "Some" }]`,
  handedOver: `> save(spy("db"))
    db.save(Cart { lines: ["tea"], total: 5 })`,
  later: `> slowly(250)
    Promise
    resolved "done"
    > slowly(0)
    Promise
    resolved "done"`,
  lines: `> receipt()
    "tea 5\\ntotal 5"`,
  dataClass: `> priceOf(250)
    Price { cents: 250 }`,
  stderr: `> complain()
    fine
    not
    fine
    ab`,
  variables: `> configure("fast")
    > configure()`,
  program: `> sort()
    child_process.spawn("sort", "-r")
    > pipe()
    child_process.spawn("sort")`,
  upload: `> reply("fetch()", Promise.resolve(new Response("")))
    > upload()
    fetch("https://example.invalid/up", { body: FormData [["report", File {}]], method: "POST" })
    Promise
    resolved 200`,
  missing: `> cart = new Cart()
    > cart.gone
    cart is now Cart { lines: [], total: 0 }`,
};

const linesOf = (text) => text.split("\n").map((line) => line.trimStart());
const stepsIn = (text) => linesOf(text).flatMap((line) => /^> (.*)/.exec(line)?.[1] ?? []);

let project, cases;
beforeAll(() => {
  const scripts = Object.fromEntries(
    Object.entries({ ...VERSION_2, ...VERSION_3 }).map(([name, text]) => [name, [stepsIn(text)]]),
  );
  scripts.inTurn = [stepsIn(VERSION_3.zone), stepsIn(VERSION_3.setClock), ["hour()", "today()"]];
  project = new Workspace({
    ...FILES,
    "v3.cases.ts": CASES,
    "v3.inputs.json": JSON.stringify({ version: 3, scripts }),
    "v2.cases.ts": CASES,
    "v2.inputs.json": JSON.stringify({ version: 2, scripts }),
  });
  ({ cases } = project.json("check"));
});

const lastTranscriptOf = (id) =>
  project
    .read(`${id}.received.txt`)
    .split(/^--- \d+ ---\n/m)
    .at(-1)
    .trimEnd();

test.each(Object.entries(VERSION_3))("version 3 shows %s", (name, text) => {
  expect(lastTranscriptOf(`v3.${name}`)).toBe(linesOf(text).join("\n"));
});

test.each(Object.entries({ ...VERSION_3, ...VERSION_2 }))("version 2 keeps its text for %s", (name, text) => {
  expect(lastTranscriptOf(`v2.${name}`)).toBe(linesOf(text).join("\n"));
});

test("a script's time and zone do not reach the next", () => {
  expect(lastTranscriptOf("v3.inTurn")).toBe(`> hour()\n0\n> today()\n"2000-01-01T00:00:00.000Z"`);
});

test("a script that reads a field which is gone has crashed", () => {
  expect(cases.find(({ id }) => id === "v3.missing")).toMatchObject({
    verdict: "crashed",
    reason: expect.stringContaining("there is no cart.gone"),
  });
});

test("a locale holds under either version, whichever ran before it", () => {
  const files = ["sv-SE", "de-DE"].flatMap((locale) =>
    [2, 3].flatMap((version) => [
      [
        `${locale}${version}.cases.js`,
        `module.exports = require("golden-assay").calls({ day: () => new Intl.DateTimeFormat().format(0) }, { locale: "${locale}" });`,
      ],
      [`${locale}${version}.inputs.json`, JSON.stringify({ version, scripts: { day: [["day()"]] } })],
    ]),
  );
  const local = new Workspace(Object.fromEntries(files));
  local.assay("check");
  const days = Object.values(local.snapshot(/received/)).map((text) => /"(.*)"/.exec(text)[1]);
  expect(days).toEqual(["1.1.1970", "1.1.1970", "1970-01-01", "1970-01-01"]);
});

test("a zone holds for one script in Jest's own process too", () => {
  const local = new Workspace({
    "a.cases.js": `module.exports = require("golden-assay").calls({ hour: () => new Date().getHours() }, { effects: "real" });`,
    "a.inputs.json": JSON.stringify({
      version: 3,
      scripts: { hour: [[`reply("process.env.TZ", "Asia/Dubai")`, "hour()"], ["hour()"]] },
    }),
    "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
  }).pin();
  expect(local.read("a.hour.approved.txt")).toMatch(/^4$[^]*^0$/m);
  expect(local.jest().tests).toMatchObject([{ status: "passed" }]);
});
