// Changes that cross files: exports, settings, data files and plugins.
const { pathToFileURL } = require("node:url");

const LUGGAGE = `const limits = require("./airline.config.js");

exports.excessFee = (kilos) => (kilos > limits.freeKilos ? (kilos - limits.freeKilos) * limits.perKilo : 0);
`;

const OVEN = `const toCelsius = (fahrenheit) => ((fahrenheit - 32) * 5) / 9;
const fanSetting = (fahrenheit) => Math.round(toCelsius(fahrenheit)) - 20;

module.exports = { toCelsius, fanSetting };
`;

const CLOCK = `function pad(number) {
  return String(number).padStart(2, "0");
}

function minutes(seconds) {
  return pad(Math.floor(seconds / 60)) + ":" + pad(seconds % 60);
}

module.exports = { pad, minutes };
`;

const EPISODE = `const { clock } = require("./format");

exports.code = (season, episode) => "S" + clock.pad(season) + "E" + clock.pad(episode);
`;

const PARKING = `if (!process.env.GARAGE_TOKEN) throw new Error("GARAGE_TOKEN is not set");

exports.charge = (hours) => (hours > 8 ? 18 : hours * 2);
`;

const SPACES = `exports.free = (spaces, cars) => Math.max(0, spaces - cars);\n`;
const TIDY_SPACES = ["spaces.js", "Math.max(0, spaces - cars)", "Math.max(spaces - cars, 0)"];

const JABS = `const fs = require("node:fs");
const path = require("node:path");

const QUERY = fs.readFileSync(path.join(__dirname, "unvaccinated.sql"), "utf8");

exports.unvaccinated = (db, herd) => db.all(QUERY, [herd]);
`;

const TAGS = `exports.earTag = (herd, number) => "UK" + herd + "-" + number;\n`;
const TIDY_TAGS = ["tags.js", '"UK" + herd + "-" + number', "`UK${herd}-${number}`"];

const LENGTH = `class Length {
  constructor(millimetres) {
    this.millimetres = millimetres;
  }
  toString() {
    return this.millimetres + " mm";
  }
}

function length(millimetres) {
  return new Length(millimetres);
}
length.extend = (plugin) => {
  plugin(Length);
};

module.exports = length;
`;

const CUT = `module.exports = (Length) => {
  Length.prototype.cutInto = function (pieces) {
    if (pieces <= 1) throw new RangeError("a cut makes two pieces or more");
    return new Length(Math.floor(this.millimetres / pieces));
  };
};
`;

const LENGTH_README = `# length

\`\`\`js
const length = require("./length");
length.extend(require("./cut"));
String(length(2400).cutInto(3));
\`\`\`
`;

const RACE = `const { duration } = require("./leg.js");

exports.summary = (leg) => leg.runner + " took " + (duration(leg) / 60).toFixed(1) + " min";
`;
const IN_MINUTES = ["leg.js", "leg.end - leg.start", "(leg.end - leg.start) / 60"];

const GRADES = `const BANDS = [
  [70, "distinction"],
  [55, "merit"],
  [40, "pass"],
];

export const grade = (mark) => BANDS.find(([least]) => mark >= least)?.[1] ?? "fail";
`;
const BANDS_MOVED = {
  "bands.mjs": `export ${GRADES.split("\n\n")[0]}\n`,
  "grades.mjs": `import { BANDS } from "./bands.mjs";\n\n${GRADES.split("\n\n")[1]}`,
};

module.exports = [
  {
    name: "config-js",
    modules: ["luggage.js"],
    files: {
      "luggage.js": LUGGAGE,
      "airline.config.js": "module.exports = { freeKilos: 23, perKilo: 9 };\n",
    },
    witnesses: { fees: (load) => [0, 23, 24, 40].map(load("./luggage.js").excessFee) },
    slips: [{ name: "setting-mistyped", edits: [["airline.config.js", "23", "32"]] }],
    refactors: [
      {
        name: "reorder-settings",
        edits: [["airline.config.js", "freeKilos: 23, perKilo: 9", "perKilo: 9, freeKilos: 23"]],
      },
    ],
  },
  {
    name: "export-removed",
    modules: ["oven.js"],
    files: { "oven.js": OVEN },
    witnesses: {
      everyExport: (load) => ["toCelsius", "fanSetting"].map((name) => load("./oven.js")[name]?.(350)),
    },
    slips: [{ name: "export-removed", edits: [["oven.js", "{ toCelsius, fanSetting }", "{ fanSetting }"]] }],
    refactors: [
      {
        name: "export-one-by-one",
        edits: [
          [
            "oven.js",
            "module.exports = { toCelsius, fanSetting };",
            "exports.fanSetting = fanSetting;\nexports.toCelsius = toCelsius;",
          ],
        ],
      },
    ],
  },
  {
    name: "export-renamed-barrel",
    modules: ["episode.js", "format/clock.js"],
    files: {
      "episode.js": EPISODE,
      "format/clock.js": CLOCK,
      "format/index.js": 'exports.clock = require("./clock");\n',
    },
    witnesses: {
      labels: (load) => [load("./format/clock.js").minutes(65), load("./episode.js").code(1, 12)],
    },
    slips: [
      {
        name: "caller-behind-barrel-missed",
        files: { "format/clock.js": CLOCK.replaceAll(/\bpad\b/g, "twoDigits") },
      },
    ],
    refactors: [
      {
        name: "bypass-barrel",
        edits: [["episode.js", '{ clock } = require("./format")', 'clock = require("./format/clock")']],
      },
    ],
  },
  {
    name: "loads-on-neither",
    modules: ["parking.js", "spaces.js"],
    files: { "parking.js": PARKING, "spaces.js": SPACES },
    witnesses: {
      withTheVariableSet(load) {
        process.env.GARAGE_TOKEN = "made-up";
        return [1, 8, 9].map((n) => [load("./parking.js").charge(n), load("./spaces.js").free(8, n)]);
      },
    },
    slips: [{ name: "slip-in-unloadable-module", edits: [["parking.js", "18", "19"], TIDY_SPACES] }],
    refactors: [{ name: "tidy-the-loadable-module", edits: [TIDY_SPACES] }],
  },
  {
    name: "sql-file-plus-tidy",
    modules: ["jabs.js", "tags.js"],
    files: {
      "jabs.js": JABS,
      "tags.js": TAGS,
      "unvaccinated.sql": "SELECT tag FROM cattle WHERE herd = ? AND vaccinated_on IS NULL\n",
    },
    witnesses: {
      query: (load) => [
        load("./jabs.js").unvaccinated({ all: (...call) => call }, 12),
        load("./tags.js").earTag(12, 7),
      ],
    },
    slips: [
      {
        name: "query-inverted-beside-a-tidy",
        edits: [["unvaccinated.sql", "IS NULL", "IS NOT NULL"], TIDY_TAGS],
      },
    ],
    refactors: [{ name: "concatenation-to-template", edits: [TIDY_TAGS] }],
  },
  {
    name: "plugin",
    modules: ["length.js", "cut.js"],
    files: { "length.js": LENGTH, "cut.js": CUT, "README.md": LENGTH_README },
    witnesses: {
      installed(load) {
        const length = load("./length.js");
        length.extend(load("./cut.js"));
        return [0, 1, 2, 7].map((pieces) => {
          try {
            return String(length(2400).cutInto(pieces));
          } catch (error) {
            return String(error);
          }
        });
      },
    },
    slips: [{ name: "boundary-in-plugin", edits: [["cut.js", "<= 1", "< 1"]] }],
    refactors: [
      {
        name: "extract-variable",
        edits: [
          [
            "cut.js",
            "return new Length(Math.floor(this.millimetres / pieces));",
            "const each = Math.floor(this.millimetres / pieces);\n    return new Length(each);",
          ],
        ],
      },
    ],
  },
  {
    name: "helper-and-caller-together",
    modules: ["race.js"],
    files: { "race.js": RACE, "leg.js": "exports.duration = (leg) => leg.end - leg.start;\n" },
    witnesses: {
      summaries: (load) =>
        [30, 95, 4000].map((end) => load("./race.js").summary({ runner: "lane 2", start: 30, end })),
    },
    slips: [{ name: "helper-changed-without-caller", edits: [IN_MINUTES] }],
    refactors: [
      {
        name: "helper-and-caller-together",
        edits: [IN_MINUTES, ["race.js", "(duration(leg) / 60)", "duration(leg)"]],
      },
    ],
  },
  {
    name: "table-moved-to-module",
    modules: ["grades.mjs"],
    files: { "grades.mjs": GRADES },
    witnesses: {
      everyMark: async () => [...Array(101).keys()].map((await import(pathToFileURL("grades.mjs"))).grade),
    },
    slips: [
      { name: "row-lost-in-the-move", files: BANDS_MOVED, edits: [["bands.mjs", '  [55, "merit"],\n', ""]] },
    ],
    refactors: [{ name: "move-table-to-module", files: BANDS_MOVED }],
  },
];
