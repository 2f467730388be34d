// `pin` must call code as its callers do, catch the slip, and survive the refactor.
import { Workspace } from "./workspace";

function pinned(files, ...words) {
  const project = new Workspace({ "package.json": "{}", ...files });
  const result = project.json("pin", ...words, "--runs", "300");
  project.assay("approve", "--all");
  return { project, result, text: Object.values(project.snapshot(/approved/)).join("") };
}

function statusAfter(project, file, from, to) {
  const source = project.read(file);
  const { status } = project.edit(file, from, to).assay("check");
  project.write({ [file]: source });
  return status;
}

test("the project's own test shows the set-up and the data", () => {
  const { project, text } = pinned(
    {
      "bill.js": `let format;
        exports.install = (given) => { format = given.prefix; };
        exports.bill = (order) => {
          let total = 0;
          for (const line of order.lines) total += line.cents;
          return format.trim() + order.guest + " owes " + total;
        };`,
      "test/order.json": `{ "guest": "Table 4", "lines": [{ "cents": 450 }, { "cents": 320 }] }`,
      "test/bill.test.js": `const { bill, install } = require("../bill");
        const order = require("./order.json");
        test("bills", () => { install({ prefix: "Bill: " }); expect(bill(order)).toMatchSnapshot(); });`,
    },
    "bill.js",
  );
  expect(text).toContain(`"Bill:Table 4 owes 770"`);
  expect(text).not.toMatch(/TypeError|undefined|NaN/);
  expect(statusAfter(project, "bill.js", "total +=", "total =")).toBe(1);
});

test("a parameter of the project's class gets an instance, and a repository a spy that answers", () => {
  const { project, text } = pinned(
    {
      "pet.ts": `export enum Kind { Cat, Dog }
        export class Pet { constructor(readonly name: string, readonly kind: Kind) {} barks() { return this.kind === Kind.Dog; } }`,
      "vet.ts": `import { Pet } from "./pet";
        interface Repository<Row> { count(): Promise<number>; save(row: Row): Promise<void> }
        export class Vet {
          constructor(private readonly pets: Repository<Pet>) {}
          async admit(pet: Pet) {
            if (pet.barks() && (await this.pets.count()) >= 8) throw new Error("too loud");
            await this.pets.save(pet);
            return pet.name;
          }
        }`,
    },
    "vet.ts",
  );
  expect(text).toMatch(/new Pet\(".+", Kind\.Dog\)/);
  expect(text).toContain("rejected Error: too loud");
  expect(text).not.toContain("TypeError");
  expect(statusAfter(project, "vet.ts", ">= 8", "> 8")).toBe(1);
  // The failure that it no longer awaits is now one that nothing catches.
  expect(statusAfter(project, "vet.ts", "await this.pets.save", "this.pets.save")).toBe(2);
});

test("an internal field may be renamed, and a slip behind it is still caught", () => {
  const source = `exports.Lift = class { constructor() { this.w = 0; } board(kilos) { this.w += kilos; } isFull() { return this.w > 630; } };`;
  const { project } = pinned({ "lift.js": source }, "lift.js");
  expect(statusAfter(project, "lift.js", source, source.replaceAll("this.w", "this.load"))).toBe(0);
  expect(statusAfter(project, "lift.js", "> 630", ">= 630")).toBe(1);
  expect(statusAfter(project, "lift.js", "+=", "=")).toBe(1);
});

test("a list is a list, so a loop may be rewritten", () => {
  const loop = "for (let i = 0; i < prices.length; i++) sum += prices[i] * 2;";
  const { project } = pinned(
    { "sum.js": `exports.twice = (prices) => { let sum = 0; ${loop} return sum; };` },
    "sum.js",
  );
  expect(statusAfter(project, "sum.js", loop, "prices.forEach((price) => (sum += price * 2));")).toBe(0);
  expect(statusAfter(project, "sum.js", "i = 0", "i = 1")).toBe(1);
});

test("an export that is only ever misused is not pinned, earns no branch, and gets a remedy", () => {
  const files = {
    "keys.js": `exports.half = (count) => count / 2;
      exports.open = (door) => (door ? globalThis.registry.find(door) : globalThis.registry.first());`,
  };
  const { project, result, text } = pinned(files, "keys.js");
  expect(result.exports.map(({ name }) => name)).toEqual(["half"]);
  expect(result.skipped).toMatchObject([{ name: "open", remedy: "example" }]);
  expect(result.branches).toEqual({ reached: 0, total: 2 });
  expect(text).not.toContain("open(");
  expect(project.assay("pin", "keys.js", "--runs", "20").stdout).toMatch(
    /Pinned:\n {2}half .*\nNot pinned:\n {2}open: no call of it succeeded.*\n +Show it a call that works/,
  );
});

describe("--only", () => {
  const files = {
    "shop.js": `exports.tax = (cents) => (cents > 100 ? 7 : 0);
      exports.tip = (cents) => (cents > 50 ? 2 : 1);
      exports.Till = class { open() { return "open"; } close(hour) { return hour > 17 ? "shut" : "early"; } };`,
  };

  test("pins and counts just the exports and methods that it names", () => {
    const { result, text } = pinned(files, "shop.js", "--only", "tax", "--only", "Till.close");
    expect(result.exports.map(({ name }) => name)).toEqual(["tax", "Till.close"]);
    expect(result.branches).toEqual({ reached: 4, total: 4 });
    expect(text).not.toContain("tip(");
  });

  test("says when a name is not there, and writes nothing", () => {
    const project = new Workspace(files);
    expect(project.assay("pin", "shop.js", "--only", "taxes")).toMatchObject({
      status: 2,
      output: expect.stringContaining("--only taxes: it has no export or method of that name"),
    });
    expect(project.files()).toEqual(["shop.js"]);
  });
});

test("an upgrade gives a script the questions that show what its dump did", () => {
  const project = new Workspace({
    "tally.js": `exports.Tally = class Tally { constructor() { this.n = 0; } add(by) { this.n += by; } count() { return this.n; } };`,
    "tally.cases.js": `module.exports = require("golden-assay").calls(require("./tally"));`,
    "tally.inputs.json": JSON.stringify({
      version: 2,
      scripts: { Tally: [["t = new Tally()", "t.add(2)", "t.add(3)"]] },
    }),
  }).pin();
  expect(project.read("tally.Tally.approved.txt")).toContain("t is now Tally { n: 5 }");

  project.edit("tally.js", "+= by", "= by").assay("approve", "--upgrade");
  expect(project.read("tally.inputs.json")).toContain(`"version":2`);
  expect(project.assay("check").status).toBe(1);

  project.edit("tally.js", "n = by", "n += by").assay("approve", "--upgrade");
  expect(project.read("tally.Tally.approved.txt")).toContain("> t.count()\n5");
  expect(project.assay("check").status).toBe(0);
  expect(statusAfter(project, "tally.js", "+= by", "= by")).toBe(1);
});
