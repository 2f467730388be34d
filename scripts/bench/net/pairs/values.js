// The shape of what comes back: keys, classes, defaults and absent values.
const { pathToFileURL } = require("node:url");

const STOCK_SHEET = `const { entry } = require("./entry.js");

exports.sheet = (parts) => {
  const lines = parts.map((part) => Object.values(entry(part)).join("\\t"));
  return ["bin\\tcount", ...lines].join("\\n");
};
`;

const PRINTER = `const factorySettings = () => ({ copies: 1, margins: { top: 20, bottom: 25 } });

function overlay(settings, chosen) {
  for (const name of Object.keys(chosen)) {
    const nested = typeof settings[name] === "object" && typeof chosen[name] === "object";
    settings[name] = nested ? overlay(settings[name], chosen[name]) : chosen[name];
  }
  return settings;
}

exports.printJob = (file, chosen = {}) => ({ file, settings: overlay(factorySettings(), chosen) });
`;

const TREND = `class Up {
  constructor(by) {
    this.by = by;
  }
}

class Dn {
  constructor(by) {
    this.by = by;
  }
}

const trend = (change) => (change >= 0 ? new Up(Math.abs(change)) : new Dn(Math.abs(change)));

module.exports = { Up, Dn, trend };
`;

const PIZZA = `var HOUSE = { size: "medium", crust: "thin" };

exports.pizza = function (wishes) {
  return Object.assign({}, HOUSE, wishes);
};

exports.withTopping = function (toppings, topping) {
  return toppings.concat([topping]);
};
`;

const PIZZA_SPREAD = `const HOUSE = { size: "medium", crust: "thin" };

exports.pizza = (wishes) => ({ ...HOUSE, ...wishes });

exports.withTopping = (toppings, topping) => [...toppings, topping];
`;

const FLIGHT = `exports.gate = function (flight) {
  return (flight && flight.departure && flight.departure.gate) || "to be announced";
};

exports.belt = function (flight) {
  return flight.arrival && flight.arrival.belt;
};
`;

const FLIGHT_CHAINED = `exports.gate = (flight) => flight?.departure?.gate || "to be announced";

exports.belt = (flight) => flight.arrival?.belt;
`;

const PLAYER = `export function playback(options) {
  const volume = options.volume ?? 80;
  return volume === 0 ? "muted" : "volume " + volume;
}
`;

const EXCERPT = `exports.excerpt = (text, limit = 12, ending = "...") =>
  text.length > limit ? text.slice(0, limit) + ending : text;
`;

const PLATES = `export function normalise(plate) {
  return plate.trim().toUpperCase().replace(/ /g, "");
}
`;

module.exports = [
  {
    name: "key-order-csv",
    modules: ["stock-sheet.js", "entry.js"],
    files: {
      "stock-sheet.js": STOCK_SHEET,
      "entry.js": "exports.entry = (part) => ({ bin: part.bin, count: part.count });\n",
    },
    witnesses: { sheet: (load) => load("./stock-sheet.js").sheet([{ count: 40, bin: "B2" }]) },
    slips: [
      {
        name: "keys-swap-columns",
        edits: [["entry.js", "bin: part.bin, count: part.count", "count: part.count, bin: part.bin"]],
      },
    ],
    refactors: [
      {
        name: "shorthand-properties",
        files: { "entry.js": "exports.entry = ({ count, bin }) => ({ bin, count });\n" },
      },
    ],
  },
  {
    name: "nested-defaults",
    modules: ["printer.js"],
    files: { "printer.js": PRINTER },
    witnesses: {
      jobs: (load) =>
        [undefined, { copies: 3 }, { margins: { top: 5 } }].map((chosen) =>
          load("./printer.js").printJob("a.pdf", chosen),
        ),
    },
    slips: [
      {
        name: "deep-merge-to-shallow",
        edits: [["printer.js", "overlay(factorySettings(), chosen)", "{ ...factorySettings(), ...chosen }"]],
      },
    ],
    refactors: [
      {
        name: "keys-to-entries",
        files: {
          "printer.js": PRINTER.replace("name of Object.keys", "[name, value] of Object.entries").replaceAll(
            "chosen[name]",
            "value",
          ),
        },
      },
    ],
  },
  {
    name: "short-class-names",
    modules: ["trend.js"],
    files: { "trend.js": TREND },
    witnesses: { trends: (load) => [-2, 0, 2].map(load("./trend.js").trend) },
    slips: [{ name: "only-the-class-differs", edits: [["trend.js", ">= 0", "> 0"]] }],
    refactors: [
      {
        name: "merge-duplicate-branches",
        edits: [
          [
            "trend.js",
            "(change >= 0 ? new Up(Math.abs(change)) : new Dn(Math.abs(change)))",
            "new (change >= 0 ? Up : Dn)(Math.abs(change))",
          ],
        ],
      },
    ],
  },
  {
    name: "assign-to-spread",
    modules: ["pizza.js"],
    files: { "pizza.js": PIZZA },
    witnesses: {
      orders(load) {
        const { pizza, withTopping } = load("./pizza.js");
        const toppings = ["olive"];
        return [pizza({ size: "large", cut: 8 }), pizza(), withTopping(toppings, "basil"), toppings];
      },
    },
    slips: [
      {
        name: "spread-in-wrong-order",
        files: { "pizza.js": PIZZA_SPREAD },
        edits: [["pizza.js", "...HOUSE, ...wishes", "...wishes, ...HOUSE"]],
      },
      { name: "assign-into-the-defaults", edits: [["pizza.js", "{}, HOUSE", "HOUSE"]] },
    ],
    refactors: [{ name: "assign-to-spread", files: { "pizza.js": PIZZA_SPREAD } }],
  },
  {
    name: "optional-chaining",
    modules: ["flight.js"],
    files: { "flight.js": FLIGHT },
    witnesses: {
      boards(load) {
        const { gate, belt } = load("./flight.js");
        const flights = [
          { departure: { gate: "B4" }, arrival: { belt: 3 } },
          { departure: {}, arrival: {} },
          {},
        ];
        return [gate(undefined), flights.map(gate), flights.map(belt)];
      },
    },
    slips: [
      {
        name: "one-link-unguarded",
        files: { "flight.js": FLIGHT_CHAINED },
        edits: [["flight.js", "departure?.", "departure."]],
      },
    ],
    refactors: [{ name: "optional-chaining", files: { "flight.js": FLIGHT_CHAINED } }],
  },
  {
    name: "or-for-nullish",
    modules: ["player.mjs"],
    files: { "player.mjs": PLAYER },
    witnesses: {
      async volumes() {
        const { playback } = await import(pathToFileURL("player.mjs"));
        return [undefined, null, 0, 35].map((volume) => playback({ volume }));
      },
    },
    slips: [{ name: "or-for-nullish", edits: [["player.mjs", "??", "||"]] }],
    refactors: [
      {
        name: "name-magic-number",
        edits: [
          ["player.mjs", "80", "USUAL_VOLUME"],
          ["player.mjs", "export", "const USUAL_VOLUME = 80;\n\nexport"],
        ],
      },
    ],
  },
  {
    name: "lost-default",
    modules: ["excerpt.js"],
    files: { "excerpt.js": EXCERPT },
    witnesses: {
      excerpts: (load) =>
        [[], [4], [4, "!"], [40]].map((rest) =>
          load("./excerpt.js").excerpt("a rather long sentence", ...rest),
        ),
    },
    slips: [{ name: "lost-default", edits: [["excerpt.js", 'ending = "..."', "ending"]] }],
    refactors: [
      { name: "rename-parameter", files: { "excerpt.js": EXCERPT.replaceAll("limit", "maxLength") } },
    ],
  },
  {
    name: "replace-only-first",
    modules: ["plates.mjs"],
    files: { "plates.mjs": PLATES },
    witnesses: {
      plates: async () =>
        ["", " ab12 cde ", "a 1 b 2"].map((await import(pathToFileURL("plates.mjs"))).normalise),
    },
    slips: [{ name: "replace-only-first", edits: [["plates.mjs", "/ /g", '" "']] }],
    refactors: [{ name: "regex-to-replace-all", edits: [["plates.mjs", "replace(/ /g", 'replaceAll(" "']] }],
  },
];
