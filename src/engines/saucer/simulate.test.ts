import fc from "fast-check";
import { whole } from "../common/pieces";
import { InputError, simulateSaucer, type SaucerEvent, type SaucerSettings } from "./index";
import { kata } from "./kata";
import { printTrace, printTraceJson } from "./print";
import { seededRandom } from "./random";
import { traceEvents } from "./simulate";

function eventsOf(type: SaucerEvent["type"], settings: Partial<SaucerSettings>): SaucerEvent[] {
  return simulateSaucer(settings).events.filter((event) => event.type === type);
}

function timesOf(type: SaucerEvent["type"], settings: Partial<SaucerSettings>): number[] {
  return eventsOf(type, settings).map(({ time }) => Number(time.toFixed(3)));
}

test("the generator is MT19937, whose 10,000th output from seed 5489 is 4123659995", () => {
  const draws = Array.from({ length: 10_000 }, seededRandom(5489));
  expect(draws.at(-1)).toBe(4123659995 / 2 ** 32);
});

test("the defaults are story, seed 1 and 30 s in steps of 1/60", () => {
  expect(simulateSaucer()).toMatchObject({ rules: "story", seed: 1, seconds: 30, step: 1 / 60 });
});

describe.each(["story", "published"] as const)("the timer under %s", (rules) => {
  test.each([
    [7, [14], [28]],
    [7.1, [7.1, 21.3], [14.2, 28.4]],
    [0.5, [7.5, 22.5], [15, 30]],
    [0.1, [7.1, 21.3], [14.2, 28.4]],
    [3, [9, 27], [18]],
    [1 / 60, [7.017, 21.05], [14.033, 28.067]],
  ])("with a step of %d it appears at %j and leaves at %j", (step, appears, leaves) => {
    expect(timesOf("appear", { rules, step })).toEqual(appears);
    expect(timesOf("leave", { rules, step })).toEqual(leaves);
  });

  test("it appears at x = 0, rightward first and then alternating", () => {
    expect(eventsOf("appear", { rules, seconds: 40 })).toMatchObject([
      { x: 0, y: seededRandom(1)() * 1024, dx: 150, dy: 0 },
      { x: 0, dx: -150, dy: 0 },
      { x: 0, dx: 150, dy: 0 },
    ]);
  });
});

test("a published saucer flies straight, and going left it wraps at once", () => {
  const settings = { rules: "published", step: 1, seconds: 26 } as const;
  const xs = eventsOf("position", settings).map(({ x }) => x);
  expect(xs).toEqual([0, 150, 300, 450, 600, 750, 900, 26, 0, 874, 724]);
  const types = new Set(simulateSaucer(settings).events.map(({ type }) => type));
  expect(types).toEqual(new Set(["appear", "position", "leave"]));
});

test("a story saucer turns every 1.1 s and fires every second that the cap allows", () => {
  const settings = { step: 0.1, seconds: 20 };
  expect(timesOf("turn", settings)).toEqual([8.2, 9.3, 10.4, 11.5, 12.6, 13.7]);
  expect(timesOf("fire", settings)).toEqual([8.1, 9.1, 11.1, 12.1, 14.1]);
  expect(timesOf("missile-gone", settings)).toEqual([11.1, 12.1, 14.1, 15.1, 17.1]);
  expect(timesOf("position", settings)).toEqual([8, 9, 10, 11, 12, 13, 14]);
});

test("turning can run without firing", () => {
  const events = traceEvents({ turns: true, fires: false }, { seed: 1, seconds: 30, step: 0.5 });
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(["appear", "position", "turn", "leave"]));
});

test("there is never a third missile, and the saucer keeps its speed, its way and the screen", () => {
  const settings = fc.record({ seed: fc.nat(), step: fc.double({ min: 0.05, max: 8, noNaN: true }) });
  const property = fc.property(settings, (given) => {
    let inFlight = 0;
    let way = 0;
    for (const { type, x, y, dx, dy } of simulateSaucer({ ...given, seconds: 45 }).events) {
      if (type === "fire") inFlight += 1;
      if (type === "missile-gone") inFlight -= 1;
      if (type === "appear") way = Math.sign(dx);
      if (type === "turn") expect([Math.sign(dx), Math.round(Math.hypot(dx, dy))]).toEqual([way, 150]);
      expect(inFlight <= 2 && Math.min(x, y) >= 0 && Math.max(x, y) < 1024).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  [{ rules: "constructor" }, "rules must be"],
  [{ seed: -1 }, "seed must be"],
  [{ seed: 1.5 }, "seed must be"],
  [{ seed: 2 ** 32 }, "seed must be"],
  [{ seconds: -1 }, "seconds must be"],
  [{ seconds: NaN }, "seconds must be"],
  [{ seconds: "30" }, "seconds must be"],
  [{ step: 0 }, "step must be"],
  [{ step: Infinity }, "step must be"],
  [{ stride: 1 }, '"stride" is not a setting'],
  [null, "must be an object"],
  [{ seconds: 1_000_001, step: 1 }, "1,000,000 steps"],
])("the settings %j are refused", (settings, reason) => {
  const run = () => simulateSaucer(settings as Partial<SaucerSettings>);
  expect(run).toThrow(InputError);
  expect(run).toThrow(reason);
});

test("printers show neither -0 nor a place that rounds off the screen", () => {
  const event = { time: 1, type: "leave", x: 1023.9996, y: 5.12345, dx: 150, dy: -1e-14 } as const;
  const trace = { ...simulateSaucer({ seconds: 0 }), events: [event] };
  expect(printTrace(trace)).toContain("at (0.000, 5.123)  velocity (150.000, 0.000)");
  expect(JSON.parse(whole(printTraceJson(trace))).events).toEqual([{ ...event, x: 0, y: 5.123, dy: 0 }]);
});

test("the kata's JSON is valid when nothing happens", () => {
  const json = whole(
    kata.run({ rules: "story", format: "json", numbers: { seconds: 7 }, switches: new Set() }),
  );
  expect(JSON.parse(json)).toMatchObject({ seconds: 7, events: [] });
});

test("uneven steps run once each, and the timer loses its remainder", () => {
  const { events, seconds } = simulateSaucer({ rules: "published", steps: [0.1, 7.1, 7.1, 0.1] });
  const visits = events
    .filter(({ type }) => type !== "position")
    .map(({ type, time }) => `${type} ${time.toFixed(1)}`);
  expect([visits, seconds.toFixed(1)]).toEqual([["appear 7.2", "leave 14.3"], "14.4"]);
  for (const wrong of [{ steps: [] }, { steps: [1, 0] }, { steps: [1], step: 1 }])
    expect(() => simulateSaucer(wrong)).toThrow(/step/);
});
