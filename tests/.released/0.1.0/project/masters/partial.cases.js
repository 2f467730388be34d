// Release 0.1.0 left something of each of these out of the text.
class Purse {
  #coins = 3;
  owner = "till";
  get coins() {
    return this.#coins;
  }
}

const kinds = {
  status() {
    throw Object.assign(new Error("forbidden"), { status: 403 });
  },
  getter: () => new Purse(),
  bare: () => Object.assign(Object.create(null), { a: 1 }),
  "exit-code"() {
    process.exitCode = 1;
    return "failed\n";
  },
  descriptor() {
    require("child_process").execFileSync(process.execPath, ["-p", "'child'"], { stdio: "inherit" });
    return "parent\n";
  },
};

module.exports = {
  run: (kind) => kinds[kind](),
  examples: Object.fromEntries(Object.keys(kinds).map((kind) => [kind, kind])),
};
