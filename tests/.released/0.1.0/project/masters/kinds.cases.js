const { cases } = require("golden-assay");

class Parcel {
  kg = 2;
}
class Purse {
  #coins = 3;
  get coins() {
    return this.#coins;
  }
}
class Refused extends Error {}

const kinds = {
  string: () => "no final newline",
  empty: () => "",
  printed() {
    console.log("log", { a: [1] });
    console.error("error");
    process.stdout.write("raw");
    require("fs").writeSync(1, " descriptor\n");
    return 1;
  },
  scalars: () => [0, -0, NaN, 1n, "1", true, null, undefined, Symbol("s"), function named() {}],
  collections: () => ({ z: new Map([[1, new Set([2])]]), a: [new Date(0), /a/g, Uint8Array.of(1), new Array(2)] }),
  instances: () => [new Parcel(), new Purse(), new URL("file:///a?b"), new Number(1), new Set([1]).values()],
  cycle() {
    const loop = { inner: {} };
    loop.inner.outer = loop;
    return loop;
  },
  "returned error": () => Object.assign(new Refused("no", { cause: "why" }), { status: 403 }),
  throws() {
    throw new Refused("no");
  },
  "throws a string"() {
    throw "no";
  },
  rejects: () => Promise.reject(new TypeError("later")),
  bytes: () => Buffer.of(0, 255, 10),
  "invalid text": () => void process.stdout.write(Buffer.of(0x61, 0xff, 0x0a)),
  "lone surrogate": () => "\ud800",
  "a/b: 100%?.": () => "an odd name",
  ["long ".repeat(40)]: () => "a long name",
  "naïve 日本語": () => "é😀\n",
};

module.exports = cases({
  run: (kind) => kinds[kind](),
  examples: Object.fromEntries(Object.keys(kinds).map((kind) => [kind, kind])),
});
