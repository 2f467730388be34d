// Promises, timers and the order in which things happen.
const { pathToFileURL } = require("node:url");

const NEEDS_A_DATABASE = `throw new Error("cannot reach the database at 127.0.0.1");\n`;

function standIn(load, file, exports) {
  const id = load.resolve(file);
  load.cache[id] = { id, filename: id, loaded: true, exports };
}

const TALLY = `const breathe = () => new Promise((resume) => setImmediate(resume));

exports.countWords = async (pages) => {
  let words = 0;
  await Promise.resolve();
  for (const page of pages) {
    await breathe();
    words += page.split(" ").filter(Boolean).length;
  }
  await breathe();
  return { pages: pages.length, words };
};
`;

const NEWSLETTER = `const PER_CALL = 50;

export async function announce(mailer, subject, recipients) {
  let calls = 0;
  for (let start = 0; start < recipients.length; start += PER_CALL) {
    await mailer.send(subject, recipients.slice(start, start + PER_CALL));
    calls += 1;
  }
  return calls;
}
`;

const LOANS = `const db = require("./db.js");

async function giveBack(barcode) {
  const loan = await db.openLoan(barcode);
  if (!loan) return { returned: false };
  await db.closeLoan(loan.id);
  return { returned: true, member: loan.member };
}

module.exports = { giveBack };
`;

const saveGame = (body) => `const newGame = () => ({ level: 1, lives: 3 });

${body}

module.exports = { resume };
`;

const SAVE_GAME = saveGame(`function resume(disk, slot) {
  return disk.load("slot-" + slot).then(
    (saved) => Object.assign(newGame(), JSON.parse(saved)),
    () => newGame(),
  );
}`);

const SAVE_GAME_IN_ONE_TRY = saveGame(`async function resume(disk, slot) {
  try {
    return Object.assign(newGame(), JSON.parse(await disk.load("slot-" + slot)));
  } catch {
    return newGame();
  }
}`);

const SAVE_GAME_AWAITED = saveGame(`async function resume(disk, slot) {
  const loading = disk.load("slot-" + slot);
  let saved;
  try {
    saved = await loading;
  } catch {
    return newGame();
  }
  return Object.assign(newGame(), JSON.parse(saved));
}`);

const TILES = `export interface TileServer {
  render(zoom: number): Promise<string>;
}

const tiles = new Map<number, Promise<string>>();

export async function tile(server: TileServer, zoom: number): Promise<string> {
  let pending = tiles.get(zoom);
  if (pending === undefined) {
    pending = server.render(zoom);
    tiles.set(zoom, pending);
  }
  return pending;
}
`;

const MODEM = `const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

exports.connect = async (modem) => {
  let wait = 250;
  for (let left = 3; left > 0; left--) {
    try {
      return await modem.dial();
    } catch {
      await pause(wait);
      wait *= 2;
    }
  }
  return modem.dial();
};
`;

const BOOKINGS = `const { constants } = require("node:http2");
const db = require("./db.js");

function route(handle) {
  return (request, response, next) => {
    handle(request, response).catch(next);
  };
}

exports.book = route(async (request, response) => {
  const ticket = await db.enqueue(request.body);
  response.status(constants.HTTP_STATUS_ACCEPTED).json({ ticket });
});
`;

const CREW = `exports.crewOf = function (registry, callSign) {
  return registry.ship(callSign).then(function (ship) {
    if (!ship) throw new Error("unknown ship " + callSign);
    return registry.sailors(ship.id).then(function (sailors) {
      return { ship: ship.name, sailors: sailors };
    });
  });
};
`;

const CREW_AWAITED = `exports.crewOf = async (registry, callSign) => {
  const ship = await registry.ship(callSign);
  if (!ship) throw new Error("unknown ship " + callSign);
  const sailors = await registry.sailors(ship.id);
  return { ship: ship.name, sailors };
};
`;

module.exports = [
  {
    name: "after-immediate",
    modules: ["tally.js"],
    files: { "tally.js": TALLY },
    witnesses: {
      counts: (load) => Promise.all([[], ["to be  or", "not"]].map(load("./tally.js").countWords)),
    },
    slips: [{ name: "wrong-after-immediate", edits: [["tally.js", "pages.length, words", "words, words"]] }],
    refactors: [{ name: "spell-out-predicate", edits: [["tally.js", "Boolean", '(word) => word !== ""']] }],
  },
  {
    name: "batch-size",
    modules: ["newsletter.mjs"],
    files: { "newsletter.mjs": NEWSLETTER },
    witnesses: {
      async batches() {
        const { announce } = await import(pathToFileURL("newsletter.mjs"));
        const sent = [];
        const mailer = { send: async (...call) => sent.push(call) };
        for (const size of [0, 50, 120]) sent.push(await announce(mailer, "May", [...Array(size).keys()]));
        return sent;
      },
    },
    slips: [{ name: "later-batches-empty", edits: [["newsletter.mjs", "start + PER_CALL)", "PER_CALL)"]] }],
    refactors: [
      {
        name: "extract-variable",
        edits: [
          ["newsletter.mjs", "recipients.slice(start, start + PER_CALL)", "batch"],
          [
            "newsletter.mjs",
            "await mailer",
            "const batch = recipients.slice(start, start + PER_CALL);\n    await mailer",
          ],
        ],
      },
    ],
  },
  {
    name: "dropped-await",
    modules: ["loans.js"],
    mocks: ["./db.js"],
    files: { "loans.js": LOANS, "db.js": NEEDS_A_DATABASE },
    witnesses: {
      outcomes(load) {
        process.on("unhandledRejection", () => {});
        standIn(load, "./db.js", {
          openLoan: async (barcode) => (barcode > 0 ? { id: barcode, member: "m7" } : null),
          closeLoan: async (id) => (id === 2 ? Promise.reject(new Error("locked")) : id),
        });
        return Promise.all([0, 1, 2].map((barcode) => load("./loans.js").giveBack(barcode).catch(String)));
      },
    },
    slips: [{ name: "dropped-await", edits: [["loans.js", "await db.closeLoan", "db.closeLoan"]] }],
    refactors: [
      {
        name: "function-to-arrow",
        edits: [["loans.js", "async function giveBack(barcode) {", "const giveBack = async (barcode) => {"]],
      },
    ],
  },
  {
    name: "error-swallowed",
    modules: ["save-game.js"],
    files: { "save-game.js": SAVE_GAME },
    witnesses: {
      slots(load) {
        const saved = { "slot-1": '{"level":4}', "slot-2": "{level" };
        const disk = { load: async (name) => saved[name] ?? Promise.reject(new Error("empty")) };
        return Promise.all([1, 2, 3].map((slot) => load("./save-game.js").resume(disk, slot).catch(String)));
      },
    },
    slips: [{ name: "parse-error-swallowed", files: { "save-game.js": SAVE_GAME_IN_ONE_TRY } }],
    refactors: [{ name: "then-to-narrow-try", files: { "save-game.js": SAVE_GAME_AWAITED } }],
  },
  {
    name: "inflight-dedupe-ts",
    modules: ["tiles.ts"],
    files: { "tiles.ts": TILES },
    witnesses: {
      async overlapping(load) {
        const rendered = [];
        const server = { render: async (zoom) => `tile ${zoom}, render ${rendered.push(zoom)}` };
        return [await Promise.all([3, 3, 4].map((zoom) => load("./tiles.ts").tile(server, zoom))), rendered];
      },
    },
    slips: [
      {
        name: "cached-only-once-settled",
        edits: [["tiles.ts", "tiles.set(zoom, pending);", "await pending;\n    tiles.set(zoom, pending);"]],
      },
    ],
    refactors: [
      {
        name: "return-early-on-a-hit",
        edits: [
          [
            "tiles.ts",
            "if (pending === undefined) {\n    pending = server.render(zoom);\n    tiles.set(zoom, pending);\n  }",
            "if (pending) return pending;\n  pending = server.render(zoom);\n  tiles.set(zoom, pending);",
          ],
        ],
      },
    ],
  },
  {
    name: "retry-delay",
    modules: ["modem.js"],
    files: { "modem.js": MODEM },
    witnesses: {
      async waits(load) {
        const seen = [];
        globalThis.setTimeout = (resume, ms) => resume(seen.push(ms));
        for (let failures of [0, 2, 9]) {
          const dial = async () => (failures-- > 0 ? Promise.reject(new Error("busy")) : "online");
          seen.push(await load("./modem.js").connect({ dial }).catch(String));
        }
        return seen;
      },
    },
    slips: [{ name: "delay-ten-times-longer", edits: [["modem.js", "250", "2500"]] }],
    refactors: [
      {
        name: "counter-to-table",
        edits: [
          [
            "modem.js",
            "let wait = 250;\n  for (let left = 3; left > 0; left--)",
            "for (const wait of [250, 500, 1000])",
          ],
          ["modem.js", "      wait *= 2;\n", ""],
        ],
      },
    ],
  },
  {
    name: "wrapped-handler",
    modules: ["bookings.js"],
    mocks: ["./db.js"],
    files: { "bookings.js": BOOKINGS, "db.js": NEEDS_A_DATABASE },
    witnesses: {
      replies(load) {
        standIn(load, "./db.js", { enqueue: async ({ seat }) => seat ?? Promise.reject(new Error("full")) });
        const reply = (body) =>
          new Promise((end) => {
            const response = { status: (code) => ({ json: (json) => end({ code, json }) }) };
            load("./bookings.js").book({ body }, response, (error) => end(String(error)));
          });
        return Promise.all([{ seat: "4C" }, {}].map(reply));
      },
    },
    slips: [{ name: "neighbouring-status", edits: [["bookings.js", "STATUS_ACCEPTED", "STATUS_CREATED"]] }],
    refactors: [
      { name: "constant-to-its-value", edits: [["bookings.js", "constants.HTTP_STATUS_ACCEPTED", "202"]] },
    ],
  },
  {
    name: "then-to-await",
    modules: ["crew.js"],
    files: { "crew.js": CREW },
    witnesses: {
      crews(load) {
        const registry = {
          ship: async (sign) => (sign === "AB1" ? { id: 8, name: "Petrel" } : undefined),
          sailors: async (id) => [`mate of ${id}`],
        };
        return Promise.all(
          ["AB1", "ZZ"].map((sign) => load("./crew.js").crewOf(registry, sign).catch(String)),
        );
      },
    },
    slips: [
      {
        name: "promise-left-in-result",
        files: { "crew.js": CREW_AWAITED },
        edits: [["crew.js", "await registry.sailors", "registry.sailors"]],
      },
    ],
    refactors: [{ name: "then-to-await", files: { "crew.js": CREW_AWAITED } }],
  },
];
