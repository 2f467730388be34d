// What code does to the world: databases, programs, output, requests, clocks and ids.
const { pathToFileURL } = require("node:url");

const READINGS = `class Reading {
  constructor(station, hour, celsius) {
    this._id = station + "/" + hour;
    this.celsius = celsius;
  }
}

exports.store = async (collection, station, hour, celsius) => {
  await collection.insertOne(new Reading(station, hour, celsius));
};
`;

const ALBUM = `const childProcess = require("node:child_process");

exports.photosIn = (album) => {
  const listing = childProcess.execFileSync("ls", ["-1"], { cwd: album, encoding: "utf8" });
  return listing.split("\\n").filter((name) => name.endsWith(".jpg"));
};
`;

const LABELS = `export function printLabel(parcel) {
  if (parcel.postcode) {
    console.log("TO " + parcel.postcode);
  } else {
    console.error("no postcode, so no label");
  }
}
`;

const SUBTITLES = `exports.submit = async (language, captions) => {
  const form = new FormData();
  form.set("track", new Blob([captions], { type: "text/vtt" }), language + ".vtt");
  const response = await fetch("http://127.0.0.1:48213/subtitles", { method: "PUT", body: form });
  return response.ok;
};
`;

const TIDES = `exports.highTide = function (harbour) {
  return fetch("http://127.0.0.1:48213/tides/" + harbour)
    .then(function (response) {
      if (!response.ok) throw new Error("status " + response.status);
      return response.json();
    })
    .then(function (table) {
      return table.high;
    })
    .catch(function () {
      return "no forecast";
    });
};
`;

const TIDES_AWAITED = `exports.highTide = async (harbour) => {
  try {
    const response = await fetch("http://127.0.0.1:48213/tides/" + harbour);
    if (!response.ok) return "no forecast";
    const table = await response.json();
    return table.high;
  } catch {
    return "no forecast";
  }
};
`;

const PAYSLIP = `import { randomUUID } from "node:crypto";

export function payslip(hours, rate) {
  return { reference: randomUUID(), gross: hours * rate };
}
`;

const HELP_DESK = `exports.replyWithin = (hours) => {
  const today = new Date().getDay();
  const closed = [6, 0].includes(today);
  return closed ? hours + 48 : hours;
};
`;

const LOG_FOLDER = `export function logFolder(at: Date): string {
  return ["logs", at.getUTCFullYear(), at.getUTCMonth() + 1, at.getUTCDate()].join("/");
}
`;

module.exports = [
  {
    name: "id-saved-to-db",
    modules: ["readings.js"],
    files: { "readings.js": READINGS },
    witnesses: {
      async inserted(load) {
        const rows = [];
        await load("./readings.js").store(
          { insertOne: async (row) => rows.push({ ...row }) },
          "pier",
          6,
          11.5,
        );
        return rows;
      },
    },
    slips: [{ name: "stored-id-changed", edits: [["readings.js", '"/"', '"-"']] }],
    refactors: [
      {
        name: "extract-function",
        edits: [
          ["readings.js", 'station + "/" + hour', "keyOf(station, hour)"],
          [
            "readings.js",
            "class Reading",
            'const keyOf = (station, hour) => station + "/" + hour;\n\nclass Reading',
          ],
        ],
      },
    ],
  },
  {
    name: "spawn-options",
    modules: ["album.js"],
    files: { "album.js": ALBUM },
    witnesses: {
      started(load) {
        const calls = [];
        load("node:child_process").execFileSync = (program, words, { cwd, encoding }) => {
          calls.push([program, words, cwd, encoding]);
          return "a.jpg\nnotes.txt\n";
        };
        return [load("./album.js").photosIn("holiday"), calls];
      },
    },
    slips: [{ name: "working-folder-lost", edits: [["album.js", "cwd: album, ", ""]] }],
    refactors: [
      {
        name: "name-and-reorder-options",
        edits: [
          ["album.js", '{ cwd: album, encoding: "utf8" }', "options"],
          ["album.js", "const listing", 'const options = { encoding: "utf8", cwd: album };\n  const listing'],
        ],
      },
    ],
  },
  {
    name: "stderr-to-stdout",
    modules: ["labels.mjs"],
    files: { "labels.mjs": LABELS },
    witnesses: {
      async streams() {
        const lines = [];
        for (const method of ["log", "error"]) console[method] = (line) => lines.push([method, line]);
        [{ postcode: "ZZ1 1ZZ" }, {}].forEach((await import(pathToFileURL("labels.mjs"))).printLabel);
        return lines;
      },
    },
    slips: [{ name: "warning-in-the-output", edits: [["labels.mjs", "console.error", "console.log"]] }],
    refactors: [
      {
        name: "else-to-early-return",
        edits: [
          [
            "labels.mjs",
            '  } else {\n    console.error("no postcode, so no label");\n  }',
            '    return;\n  }\n  console.error("no postcode, so no label");',
          ],
        ],
      },
    ],
  },
  {
    name: "uploaded-file",
    modules: ["subtitles.js"],
    files: { "subtitles.js": SUBTITLES },
    witnesses: {
      async request(load) {
        const sent = [];
        globalThis.fetch = async (url, { method, body }) => {
          for (const [field, file] of body)
            sent.push([url, method, field, file.name, file.type, await file.text()]);
          return new Response("");
        };
        return [await load("./subtitles.js").submit("cy", "WEBVTT"), sent];
      },
    },
    slips: [{ name: "wrong-contents-uploaded", edits: [["subtitles.js", "[captions]", "[language]"]] }],
    refactors: [{ name: "set-to-append", edits: [["subtitles.js", "form.set", "form.append"]] }],
  },
  {
    name: "then-to-await-fetch",
    modules: ["tides.js"],
    files: { "tides.js": TIDES },
    witnesses: {
      forecasts(load) {
        const replies = {
          calm: () => Response.json({ high: "06:12" }),
          missing: () => Response.json({ error: "no such harbour" }, { status: 404 }),
          garbled: () => new Response("<html>"),
          down: () => Promise.reject(new TypeError("fetch failed")),
        };
        globalThis.fetch = async (url) => replies[url.split("/").at(-1)]();
        return Promise.all(Object.keys(replies).map(load("./tides.js").highTide));
      },
    },
    slips: [
      {
        name: "status-check-dropped",
        files: { "tides.js": TIDES_AWAITED },
        edits: [["tides.js", '    if (!response.ok) return "no forecast";\n', ""]],
      },
    ],
    refactors: [{ name: "then-to-await-fetch", files: { "tides.js": TIDES_AWAITED } }],
  },
  {
    name: "uuid-hides-total",
    modules: ["payslip.mjs"],
    files: { "payslip.mjs": PAYSLIP },
    witnesses: {
      async amounts() {
        const slip = (await import(pathToFileURL("payslip.mjs"))).payslip(35, 14);
        return { ...slip, reference: /^[0-9a-f-]{36}$/.test(slip.reference) };
      },
    },
    slips: [{ name: "wrong-operator-beside-uuid", edits: [["payslip.mjs", "hours * rate", "hours + rate"]] }],
    refactors: [
      {
        name: "named-to-default-import",
        edits: [
          ["payslip.mjs", "{ randomUUID }", "crypto"],
          ["payslip.mjs", "randomUUID()", "crypto.randomUUID()"],
        ],
      },
    ],
  },
  {
    name: "weekend-by-today",
    modules: ["help-desk.js"],
    files: { "help-desk.js": HELP_DESK },
    witnesses: {
      everyDay(load) {
        const RealDate = Date;
        return [1, 2, 3, 4, 5, 6, 7].map((day) => {
          globalThis.Date = RealDate.bind(null, 2024, 6, day, 12);
          return load("./help-desk.js").replyWithin(4);
        });
      },
    },
    slips: [{ name: "sunday-as-seven", edits: [["help-desk.js", "[6, 0]", "[6, 7]"]] }],
    refactors: [
      {
        name: "includes-to-comparisons",
        edits: [["help-desk.js", "[6, 0].includes(today)", "today === 0 || today === 6"]],
      },
    ],
  },
  {
    name: "utc-to-local-ts",
    modules: ["log-folder.ts"],
    files: { "log-folder.ts": LOG_FOLDER },
    witnesses: {
      inTokyo(load) {
        process.env.TZ = "Asia/Tokyo";
        const times = ["2023-12-31T23:30:00Z", "2024-06-15T03:00:00Z"];
        return times.map((time) => load("./log-folder.ts").logFolder(new Date(time)));
      },
    },
    slips: [{ name: "utc-to-local", files: { "log-folder.ts": LOG_FOLDER.replaceAll("UTC", "") } }],
    refactors: [
      {
        name: "join-to-template",
        edits: [
          [
            "log-folder.ts",
            '["logs", at.getUTCFullYear(), at.getUTCMonth() + 1, at.getUTCDate()].join("/")',
            "`logs/${at.getUTCFullYear()}/${at.getUTCMonth() + 1}/${at.getUTCDate()}`",
          ],
        ],
      },
    ],
  },
];
