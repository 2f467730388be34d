import fc from "fast-check";
import { Describer } from "./describe";
import { printValue as printByEarlierRules } from "./earlier-rules";
import { inLines } from "./printed";

const printValue = (value) => inLines(new Describer().describe(value));

async function describeWholly(value) {
  const describer = new Describer();
  const printed = describer.describe(value);
  await describer.readContents();
  return { text: inLines(printed), hasGained: describer.hasGained };
}

class Money {
  #cents;
  constructor(cents) {
    this.#cents = cents;
  }
  get cents() {
    return this.#cents;
  }
}

function cycleTo(level) {
  const outer = { inner: { back: {} } };
  outer.inner.back = level === "outer" ? outer : outer.inner;
  return outer;
}

const nested = (depth, leaf) => (depth === 0 ? leaf : { next: nested(depth - 1, leaf) });

test("values that differ never share a text", () => {
  const values = [
    ...[
      1,
      "1",
      1n,
      0,
      -0,
      NaN,
      null,
      undefined,
      true,
      "true",
      [],
      {},
      [undefined],
      new Array(1),
      { a: undefined },
    ],
    ...[1, 2].flatMap((n) => [
      new Date(n),
      new Map([["a", n]]),
      new Set([n]),
      new Money(n),
      new URL(`file:///${n}`),
      new URLSearchParams({ n: String(n) }),
      Object(n),
      Object.assign([], { extra: n }),
      Object.assign(new Error("x"), { code: n }),
      new Error("x", { cause: n }),
      { n, toJSON: () => "same" },
      [n].values(),
      Uint8Array.of(n).buffer,
      nested(50, n),
    ]),
    cycleTo("outer"),
    cycleTo("inner"),
  ];
  const texts = values.map((value) => printValue([value]));
  expect(texts.filter((text, index) => texts.indexOf(text) !== index)).toEqual([]);
});

test("the format that approved files hold", () => {
  const shared = [1];
  const value = {
    b: [shared, shared],
    a: new Map([["k", new Money(5)]]),
    c: new RangeError("no"),
    d: cycleTo("inner"),
  };
  expect(printValue(value).replace(/\n */g, " ")).toBe(
    '{ "a": Map { "k" => Money { "cents": 5, }, }, "b": [ [ 1, ], [ 1, ], ], "c": [RangeError: no] {}, "d": { "inner": { "back": [Circular: 1 up], }, }, }',
  );
});

class Purse {
  owner = "me";
  #coins;
  constructor(coins) {
    this.#coins = coins;
  }
  get coins() {
    return this.#coins;
  }
}
const hiding = (method, isAlone) => (inner) =>
  Object.assign(
    new (class {
      [method]() {
        return inner;
      }
    })(),
    isAlone ? {} : { shown: 1 },
  );

/** Each puts a value where a caller could get at it. */
const HOLDERS = {
  field: (inner) => ({ a: 1, inner }),
  item: (inner) => [0, inner],
  arrayField: (inner) => Object.assign([1], { inner }),
  bare: (inner) => Object.assign(Object.create(null), { inner }),
  symbol: (inner) => ({ [Symbol("key")]: inner }),
  hidden: (inner) => Object.defineProperty({}, "inner", { value: inner }),
  inherited: (inner) => Object.assign(Object.create({ inner }), { own: 1 }),
  mapKey: (inner) => new Map([[[inner], 1]]),
  mapValue: (inner) => new Map([[1, inner]]),
  set: (inner) => new Set([[inner]]),
  dateField: (inner) => Object.assign(new Date(0), { inner }),
  functionField: (inner) => Object.assign(() => {}, { inner }),
  getter: (inner) => new Money(inner),
  getterBesideField: (inner) => new Purse(inner),
  toJSON: hiding("toJSON", true),
  toJSONBesideField: hiding("toJSON", false),
  valueOf: hiding("valueOf", true),
  errorField: (inner) => Object.assign(new Error("no"), { inner }),
  errorMessage: (inner) => Object.assign(new Error(), { message: [inner] }),
  cause: (inner) => new Error("no", { cause: inner }),
  aggregate: (inner) => new AggregateError([inner]),
  iterator: (inner) => [inner].values(),
  promise: (inner) => Promise.resolve([inner]),
  generator: async function* (inner) {
    yield [inner];
  },
  stream: (inner) =>
    new ReadableStream({
      start(out) {
        out.enqueue([inner]);
        out.close();
      },
    }),
};
const LEAVES = [
  ...[0, -0, "0", 0n, null, undefined, false, NaN].map((value) => () => value),
  () => ({}),
  () => [],
  () => Object.create(null),
  ...["a", "b"].flatMap((text) => [
    () => new Response(text),
    () => new Response("a", { statusText: `is ${text}` }),
    () => new Request(`file:///${text}`),
    () => new Headers({ name: text }),
    () => new Blob([text]),
    () => new URL(`file:///${text}`),
    () => new URLSearchParams({ text }),
    () => new RegExp(text),
    () => Buffer.from(text),
    () => new TypeError(text),
  ]),
];
const nests = fc.array(fc.constantFrom(...Object.keys(HOLDERS)), { maxLength: 4 });
const leaves = fc.nat(LEAVES.length - 1);
const build = (nest, leaf) => [nest.reduce((inner, name) => HOLDERS[name](inner), LEAVES[leaf]())];

test("values that differ in one place, however deep, have different texts", async () => {
  const property = fc.asyncProperty(nests, leaves, leaves, async (nest, one, other) => {
    const [first, second] = [
      await describeWholly(build(nest, one)),
      await describeWholly(build(nest, other)),
    ];
    expect(first.text === second.text).toBe(one === other);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
});

test("a text that has gained nothing is byte for byte what 0.1.0 printed", async () => {
  const anything = fc.anything({
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  const makers = fc.oneof(
    anything.map((value) => () => value),
    fc.tuple(nests, leaves).map(
      ([nest, leaf]) =>
        () =>
          build(nest, leaf),
    ),
  );
  let compared = 0;
  const property = fc.asyncProperty(makers, async (make) => {
    const { text, hasGained } = await describeWholly([make()]);
    if (hasGained) return;
    compared++;
    expect(text).toBe(printByEarlierRules([make()]));
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
  expect(compared).toBeGreaterThan(300);
});
