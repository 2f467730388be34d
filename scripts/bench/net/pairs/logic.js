// Everyday slips in sums, conditions and loops.
const { pathToFileURL } = require("node:url");

const RAINFALL = `exports.runOff = function (fields) {
  var litres = 0;
  for (var f = 0; f < fields.length; f++) {
    litres += fields[f].area * fields[f].rain;
  }
  return litres;
};
`;

const RAINFALL_FOR_OF = `exports.runOff = function (fields) {
  let litres = 0;
  for (const field of fields) litres += field.area * field.rain;
  return litres;
};
`;

const GROWTH = `const percentChange = (before, after) => Math.round(((after - before) / before) * 100);

exports.growth = (town) => town.name + ": " + percentChange(town.lastCensus, town.population) + "%";
`;

const POSTAGE = `export function postage(grams) {
  if (grams <= 100) {
    return "letter";
  } else {
    if (grams <= 750) {
      return "large letter";
    } else {
      return "parcel";
    }
  }
}
`;

const POSTAGE_FLAT = `export function postage(grams) {
  if (grams <= 100) return "letter";
  if (grams <= 750) return "large letter";
  return "parcel";
}
`;

const RENTAL = `const DAILY_RATE = 45;
const WEEKLY_RATE = 260;
const DAILY_COVER = 8;
const WEEKLY_COVER = 40;

exports.quote = (days, covered) => {
  const weeks = Math.floor(days / 7);
  const rest = days % 7;
  const hire = weeks * WEEKLY_RATE + rest * DAILY_RATE;
  const cover = weeks * WEEKLY_COVER + rest * DAILY_COVER;
  return covered ? hire + cover : hire;
};
`;

const PODIUM = `export function podium(times: number[]): number[] {
  return [...times].sort((a, b) => a - b).slice(0, 3);
}
`;

const SIGN_UP = `exports.problems = (form) => {
  const found = [];
  if (!form.nickname) found.push("choose a nickname");
  if (form.age < 13) found.push("too young");
  if (!form.agreed) found.push("accept the terms");
  return found;
};
`;

const SIGN_UP_AS_RULES = `const RULES = [
  [(form) => !form.nickname, "choose a nickname"],
  [(form) => form.age < 13, "too young"],
  [(form) => !form.agreed, "accept the terms"],
];

exports.problems = (form) => RULES.filter(([breaks]) => breaks(form)).map(([, message]) => message);
`;

const RECIPE = `export function flourFor(grams, serves, guests) {
  const each = grams / serves;
  return Math.round(each * guests);
}
`;

const RIDE = `export interface Rider {
  height: number;
  hasTicket: boolean;
  withAdult: boolean;
}

export function turnedAway(rider: Rider): boolean {
  return !(rider.hasTicket && (rider.height >= 120 || rider.withAdult));
}
`;
const RIDE_CONDITION = "!(rider.hasTicket && (rider.height >= 120 || rider.withAdult))";

module.exports = [
  {
    name: "for-to-for-of",
    modules: ["rainfall.js"],
    files: { "rainfall.js": RAINFALL },
    witnesses: {
      totals: (load) =>
        [[], [3], [3, 5, 8]].map((areas) =>
          load("./rainfall.js").runOff(areas.map((area) => ({ area, rain: 2 }))),
        ),
    },
    slips: [{ name: "last-element-skipped", edits: [["rainfall.js", "fields.length", "fields.length - 1"]] }],
    refactors: [{ name: "for-to-for-of", files: { "rainfall.js": RAINFALL_FOR_OF } }],
  },
  {
    name: "swapped-arguments",
    modules: ["growth.js"],
    files: { "growth.js": GROWTH },
    witnesses: {
      towns: (load) =>
        [600, 800, 1000].map((population) =>
          load("./growth.js").growth({ name: "Ford", lastCensus: 800, population }),
        ),
    },
    slips: [{ name: "swapped-arguments", edits: [["growth.js", "(before, after)", "(after, before)"]] }],
    refactors: [
      {
        name: "reorder-private-parameters",
        edits: [
          ["growth.js", "(before, after)", "(after, before)"],
          ["growth.js", "town.lastCensus, town.population", "town.population, town.lastCensus"],
        ],
      },
    ],
  },
  {
    name: "boundary",
    modules: ["postage.mjs"],
    files: { "postage.mjs": POSTAGE },
    witnesses: {
      weights: async () =>
        [1, 100, 101, 749, 750, 751].map((await import(pathToFileURL("postage.mjs"))).postage),
    },
    slips: [
      {
        name: "boundary-excluded",
        files: { "postage.mjs": POSTAGE_FLAT },
        edits: [["postage.mjs", "<= 750", "< 750"]],
      },
    ],
    refactors: [{ name: "flatten-conditionals", files: { "postage.mjs": POSTAGE_FLAT } }],
  },
  {
    name: "neighbouring-constant",
    modules: ["rental.js"],
    files: { "rental.js": RENTAL },
    witnesses: {
      quotes: (load) =>
        [1, 7, 16].flatMap((days) =>
          [true, false].map((covered) => load("./rental.js").quote(days, covered)),
        ),
    },
    slips: [
      {
        name: "neighbouring-constant",
        edits: [["rental.js", "weeks * WEEKLY_COVER", "weeks * DAILY_COVER"]],
      },
    ],
    refactors: [
      {
        name: "inline-variable",
        edits: [
          ["rental.js", "  const cover = weeks * WEEKLY_COVER + rest * DAILY_COVER;\n", ""],
          ["rental.js", "hire + cover", "hire + (weeks * WEEKLY_COVER + rest * DAILY_COVER)"],
        ],
      },
    ],
  },
  {
    name: "sort-mutates-input",
    modules: ["podium.ts"],
    files: { "podium.ts": PODIUM },
    witnesses: {
      heat(load) {
        const times = [11.2, 9.8, 10.4, 12];
        return [load("./podium.ts").podium(times), times];
      },
    },
    slips: [
      { name: "sort-mutates-input", edits: [["podium.ts", "[...times]", "times"]] },
      { name: "numbers-sorted-as-text", edits: [["podium.ts", "(a, b) => a - b", ""]] },
    ],
    refactors: [{ name: "spread-to-slice", edits: [["podium.ts", "[...times]", "times.slice()"]] }],
  },
  {
    name: "early-return",
    modules: ["sign-up.js"],
    files: { "sign-up.js": SIGN_UP },
    witnesses: {
      forms: (load) =>
        ["", "kit"].flatMap((nickname) =>
          [12, 13].flatMap((age) =>
            [true, false].map((agreed) => load("./sign-up.js").problems({ nickname, age, agreed })),
          ),
        ),
    },
    slips: [
      {
        name: "early-return",
        edits: [["sign-up.js", 'found.push("too young")', 'return [...found, "too young"]']],
      },
    ],
    refactors: [{ name: "conditions-to-rules", files: { "sign-up.js": SIGN_UP_AS_RULES } }],
  },
  {
    name: "rounding-moved",
    modules: ["recipe.mjs"],
    files: { "recipe.mjs": RECIPE },
    witnesses: {
      async amounts() {
        const { flourFor } = await import(pathToFileURL("recipe.mjs"));
        return [1, 4, 6, 9].map((guests) => flourFor(250, 6, guests));
      },
    },
    slips: [
      {
        name: "rounding-moved",
        edits: [["recipe.mjs", "Math.round(each * guests)", "Math.round(each) * guests"]],
      },
    ],
    refactors: [
      { name: "rename-local", files: { "recipe.mjs": RECIPE.replaceAll("each", "gramsPerGuest") } },
    ],
  },
  {
    name: "de-morgan",
    modules: ["ride.ts"],
    files: { "ride.ts": RIDE },
    witnesses: {
      riders: (load) =>
        [119, 120].flatMap((height) =>
          [true, false].flatMap((hasTicket) =>
            [true, false].map((withAdult) => load("./ride.ts").turnedAway({ height, hasTicket, withAdult })),
          ),
        ),
    },
    slips: [
      {
        name: "de-morgan-half-applied",
        edits: [["ride.ts", RIDE_CONDITION, "!rider.hasTicket || rider.height < 120 || !rider.withAdult"]],
      },
    ],
    refactors: [
      {
        name: "de-morgan",
        edits: [["ride.ts", RIDE_CONDITION, "!rider.hasTicket || (rider.height < 120 && !rider.withAdult)"]],
      },
    ],
  },
];
