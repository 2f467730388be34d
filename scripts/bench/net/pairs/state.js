// Objects and modules that remember something between calls.
const { pathToFileURL } = require("node:url");

const LIFT = `class Lift {
  constructor() {
    this.w = 0;
  }
  board(kilos) {
    this.w += kilos;
  }
  overloaded() {
    return this.w > 630;
  }
}

module.exports = { Lift };
`;
const LIFT_RENAMED = { "lift.js": LIFT.replaceAll("this.w", "this.load") };

const COLOURS = `export function hasColour(css) {
  return /#[0-9a-f]{3,6}/gi.test(css);
}
`;
const hoisted = (flags) => ({
  "colours.mjs": `const HEX = /#[0-9a-f]{3,6}/${flags};

export function hasColour(css) {
  return HEX.test(css);
}
`,
});

const PLAYLIST = `function playlist(title) {
  return { title, shuffle: false, tracks: [] };
}

module.exports = { playlist };
`;

const QUEUE = `class Dispenser {
  constructor(prefix) {
    this._prefix = prefix;
    this._issued = 0;
  }
  take() {
    return this._prefix + ++this._issued;
  }
  issued() {
    return this._issued;
  }
}

exports.dispenser = (prefix) => new Dispenser(prefix);
`;

const QUEUE_AS_CLOSURE = `exports.dispenser = (prefix) => {
  let count = 0;
  return {
    take: () => prefix + ++count,
    issued: () => count,
  };
};
`;

const TANK = `exports.Tank = class Tank {
  constructor() {
    this._litres = 40;
  }
  _require(litres) {
    if (litres > this._litres) throw new RangeError("not enough fuel");
  }
  burn(litres) {
    this._require(litres);
    this._litres -= litres;
  }
  get level() {
    return this._litres;
  }
};
`;

const TANK_WITH_HASHES = TANK.replace(
  "constructor() {\n    this._litres = 40;\n  }",
  "#litres = 40;",
).replaceAll("_", "#");

const EDITOR = `export class History {
  #past = [];
  #future = [];
  #text = "";

  type(text) {
    this.#past.push(this.#text);
    this.#future = [];
    this.#text += text;
    return this.#text;
  }
  undo() {
    if (this.#past.length === 0) return this.#text;
    this.#future.push(this.#text);
    return (this.#text = this.#past.pop());
  }
  redo() {
    if (this.#future.length === 0) return this.#text;
    this.#past.push(this.#text);
    return (this.#text = this.#future.pop());
  }
}
`;

module.exports = [
  {
    name: "field-renamed-and-slip",
    modules: ["lift.js"],
    files: { "lift.js": LIFT },
    witnesses: {
      boarding(load) {
        const lift = new (load("./lift.js").Lift)();
        return [600, 30, 1, 100].map((kilos) => [lift.board(kilos), lift.overloaded()]);
      },
    },
    slips: [
      { name: "field-renamed-and-limit-moved", files: LIFT_RENAMED, edits: [["lift.js", "630", "631"]] },
    ],
    refactors: [{ name: "rename-internal-field", files: LIFT_RENAMED }],
  },
  {
    name: "regex-global-hoisted",
    modules: ["colours.mjs"],
    files: { "colours.mjs": COLOURS },
    witnesses: {
      async repeated() {
        const { hasColour } = await import(pathToFileURL("colours.mjs"));
        return ["color: #FA0", "color: #FA0", "none", "#123456"].map((css) => hasColour(css));
      },
    },
    slips: [{ name: "regex-hoisted-with-g", files: hoisted("gi") }],
    refactors: [{ name: "regex-hoisted-without-g", files: hoisted("i") }],
  },
  {
    name: "shared-empty-list",
    modules: ["playlist.js"],
    files: { "playlist.js": PLAYLIST },
    witnesses: {
      twoLists(load) {
        const lists = ["run", "sleep"].map((title) => load("./playlist.js").playlist(title));
        lists[0].tracks.push("intro");
        return lists;
      },
    },
    slips: [
      {
        name: "defaults-share-a-list",
        edits: [
          ["playlist.js", "shuffle: false, tracks: []", "...BLANK"],
          ["playlist.js", "function", "const BLANK = { shuffle: false, tracks: [] };\n\nfunction"],
        ],
      },
    ],
    refactors: [
      {
        name: "defaults-from-a-factory",
        edits: [
          ["playlist.js", "shuffle: false, tracks: []", "...blank()"],
          ["playlist.js", "function", "const blank = () => ({ shuffle: false, tracks: [] });\n\nfunction"],
        ],
      },
    ],
  },
  {
    name: "class-to-closure",
    modules: ["queue.js"],
    files: { "queue.js": QUEUE },
    witnesses: {
      tickets(load) {
        const [a, b] = ["A", "B"].map((prefix) => load("./queue.js").dispenser(prefix));
        return [a.issued(), a.take(), a.take(), b.take(), a.issued(), b.issued()];
      },
    },
    slips: [
      {
        name: "increment-after-use",
        files: { "queue.js": QUEUE_AS_CLOSURE },
        edits: [["queue.js", "++count", "count++"]],
      },
      {
        name: "state-shared-by-instances",
        files: { "queue.js": QUEUE_AS_CLOSURE },
        edits: [
          ["queue.js", "  let count = 0;\n", ""],
          ["queue.js", "exports", "let count = 0;\n\nexports"],
        ],
      },
    ],
    refactors: [{ name: "class-to-closure", files: { "queue.js": QUEUE_AS_CLOSURE } }],
  },
  {
    name: "underscore-to-hash",
    modules: ["tank.js"],
    files: { "tank.js": TANK },
    witnesses: {
      burning(load) {
        const tank = new (load("./tank.js").Tank)();
        return [10, 31, 30, 1].map((litres) => {
          try {
            return [tank.burn(litres), tank.level];
          } catch (error) {
            return [String(error), tank.level];
          }
        });
      },
    },
    slips: [
      {
        name: "check-after-change",
        edits: [
          ["tank.js", "    this._require(litres);\n", ""],
          ["tank.js", "-= litres;", "-= litres;\n    this._require(0);"],
        ],
      },
    ],
    refactors: [{ name: "underscore-to-hash", files: { "tank.js": TANK_WITH_HASHES } }],
  },
  {
    name: "forgotten-reset",
    modules: ["history.mjs"],
    files: { "history.mjs": EDITOR },
    witnesses: {
      async editing() {
        const history = new (await import(pathToFileURL("history.mjs"))).History();
        const steps = ["undo", "type", "type", "undo", "redo", "undo", "type", "redo", "undo"];
        return steps.map((step, index) => history[step](String(index)));
      },
    },
    slips: [{ name: "redo-list-not-cleared", edits: [["history.mjs", "    this.#future = [];\n", ""]] }],
    refactors: [
      {
        name: "merge-twin-methods",
        files: {
          "history.mjs": `${EDITOR.split("  undo()")[0]}  undo() {
    return this.#step(this.#past, this.#future);
  }
  redo() {
    return this.#step(this.#future, this.#past);
  }
  #step(from, to) {
    if (from.length > 0) {
      to.push(this.#text);
      this.#text = from.pop();
    }
    return this.#text;
  }
}
`,
        },
      },
    ],
  },
];
