import { cases, roundNumbers, scrubDates, scrubGuids, scrubPattern } from "golden-assay";

export default cases({
  run: (n: number) => [Math.random(), Date.now(), new Date().toISOString(), crypto.randomUUID(), `pid ${process.pid}`, n].join("\r\n"),
  examples: { scrubbed: 4 },
  scrub: [scrubGuids, scrubDates, scrubPattern(/pid \d+/, "pid"), roundNumbers(4)],
  seed: (n) => n + 3,
  now: "2024-02-29T12:00:00Z",
  lineEndings: "exact",
});
