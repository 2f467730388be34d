import { printValue } from "./print-value";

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
