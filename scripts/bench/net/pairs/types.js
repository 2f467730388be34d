// TypeScript, where the types say what an input looks like.

const SCREEN = `export type Size = [width: number, height: number] & { readonly __unit: "pixels" };

export function letterbox([width, height]: Size): number {
  return height > width ? (height - width) / 2 : 0;
}
`;

const WORKOUT = `export interface Exercise {
  name: string;
  minutes: number;
}

export function plan(exercises: Exercise[]): string {
  const rows = ["Today"];
  let minutes = 0;
  for (const exercise of exercises) {
    rows.push(exercise.name + " for " + exercise.minutes);
    minutes += exercise.minutes;
  }
  rows.push(minutes + " minutes in all");
  return rows.join("\\n");
}
`;

const DOOR = `export class Admitted {
  readonly _tag = "Admitted";
  constructor(readonly age: number) {}
}

export class Refused {
  readonly _tag = "Refused";
  constructor(readonly yearsToWait: number) {}
}

export function admit(age: number): Admitted | Refused {
  return age >= 18 ? new Admitted(age) : new Refused(18 - age);
}
`;

const GREENHOUSE = `class Hygrometer {
  percent(): number {
    return Math.round(30 + 50 * Math.random());
  }
}

export class Mister {
  private readonly hygrometer = new Hygrometer();

  advice(): string {
    const humidity = this.hygrometer.percent();
    if (humidity < 45) return "mist";
    return humidity > 70 ? "vent" : "rest";
  }
}
`;

const ROUTE = `export class Route {
  private readonly kilometres: number[] = [];

  extend(kilometres: number): void {
    this.kilometres.push(kilometres);
  }
  legs(): readonly number[] {
    return this.kilometres;
  }
}
`;

const TAXI = `import { Route } from "./route";

export function fare(route: Route): number {
  const distance = route.legs().reduce((sum, leg) => sum + leg, 0);
  return distance > 10 ? 20 + (distance - 10) : 2 * distance;
}
`;

const sumMovedAs = (sum) => [
  ["taxi.ts", "route.legs().reduce((sum, leg) => sum + leg, 0)", "route.distance()"],
  ["route.ts", "  legs()", `  distance(): number {\n    return this.kilometres.${sum};\n  }\n  legs()`],
];

const garden = (loop) => `export interface Plant {
  species: string;
  water: number;
}

export class Garden {
  plants: Array<Plant>;

  constructor(plants = [] as Array<Plant>) {
    this.plants = plants;
  }

  rain() {
${loop}
    return this.plants;
  }
}
`;

const GARDEN = garden(`    for (let p = 0; p < this.plants.length; p++) {
      if (this.plants[p].species !== "cactus" && this.plants[p].water < 5) {
        this.plants[p].water = this.plants[p].water + 1;
      }
    }`);

const GARDEN_FOR_EACH = garden(`    this.plants.forEach((plant) => {
      if (plant.species !== "cactus" && plant.water < 5) plant.water += 1;
    });`);

const GARDEN_THAT_STOPS = garden(`    for (const plant of this.plants) {
      if (plant.species === "cactus") break;
      if (plant.water < 5) plant.water += 1;
    }`);

const ROLES = `export type Role = "guest" | "author" | "editor" | "owner";

export function rights(role: Role): string[] {
  const granted = ["read"];
  switch (role) {
    case "author":
      granted.push("draft");
      break;
    case "editor":
      granted.push("publish");
      break;
    case "owner":
      granted.push("publish", "invite");
      break;
  }
  return granted;
}
`;

const ROLES_AS_TABLE = `export type Role = "guest" | "author" | "editor" | "owner";

const EXTRA: Record<Role, string[]> = {
  guest: [],
  author: ["draft"],
  editor: ["publish"],
  owner: ["publish", "invite"],
};

export function rights(role: Role): string[] {
  return ["read", ...EXTRA[role]];
}
`;

const BOX = `export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function centre(box: Box): { x: number; y: number } {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}
`;

module.exports = [
  {
    name: "branded-tuple",
    modules: ["screen.ts"],
    files: { "screen.ts": SCREEN },
    witnesses: {
      bars: (load) => [300, 400, 900].map((height) => load("./screen.ts").letterbox([400, height])),
    },
    slips: [{ name: "comparison-reversed", edits: [["screen.ts", "height > width", "height < width"]] }],
    refactors: [{ name: "comparison-mirrored", edits: [["screen.ts", "height > width", "width < height"]] }],
  },
  {
    name: "one-element",
    modules: ["workout.ts"],
    files: { "workout.ts": WORKOUT },
    witnesses: {
      plans: (load) =>
        [[], [5], [5, 20, 10]].map((times) =>
          load("./workout.ts").plan(times.map((minutes) => ({ name: "row", minutes }))),
        ),
    },
    slips: [{ name: "plus-equals-to-equals", edits: [["workout.ts", "minutes +=", "minutes ="]] }],
    refactors: [
      {
        name: "split-loop",
        edits: [
          [
            "workout.ts",
            "let minutes = 0;",
            "const minutes = exercises.reduce((sum, each) => sum + each.minutes, 0);",
          ],
          ["workout.ts", "    minutes += exercise.minutes;\n", ""],
        ],
      },
    ],
  },
  {
    name: "ts-tag-field",
    modules: ["door.ts"],
    files: { "door.ts": DOOR },
    witnesses: { verdicts: (load) => [12, 18, 40].map(load("./door.ts").admit) },
    slips: [{ name: "tag-pasted-unchanged", edits: [["door.ts", '"Refused"', '"Admitted"']] }],
    refactors: [
      {
        name: "ternary-to-if",
        edits: [
          [
            "door.ts",
            "return age >= 18 ? new Admitted(age) : new",
            "if (age >= 18) return new Admitted(age);\n  return new",
          ],
        ],
      },
    ],
  },
  {
    name: "add-a-seam",
    modules: ["greenhouse.ts"],
    files: { "greenhouse.ts": GREENHOUSE },
    witnesses: {
      everyHumidity(load) {
        const mister = new (load("./greenhouse.ts").Mister)();
        return [...Array(50).keys()].map((step) => {
          Math.random = () => step / 50;
          return mister.advice();
        });
      },
    },
    slips: [{ name: "threshold-on-random-reading", edits: [["greenhouse.ts", "> 70", "> 75"]] }],
    refactors: [
      {
        name: "add-a-seam",
        edits: [
          [
            "greenhouse.ts",
            "private readonly hygrometer = new Hygrometer();",
            "constructor(private readonly hygrometer = new Hygrometer()) {}",
          ],
        ],
      },
    ],
  },
  {
    name: "move-method",
    modules: ["route.ts", "taxi.ts"],
    files: { "route.ts": ROUTE, "taxi.ts": TAXI },
    witnesses: {
      fares: (load) =>
        [[], [4], [4, 6], [4, 6, 3]].map((legs) => {
          const route = new (load("./route.ts").Route)();
          for (const leg of legs) route.extend(leg);
          return [route.legs(), load("./taxi.ts").fare(route)];
        }),
    },
    slips: [{ name: "reduce-loses-its-start", edits: sumMovedAs("reduce((sum, leg) => sum + leg)") }],
    refactors: [{ name: "move-method", edits: sumMovedAs("reduce((sum, leg) => sum + leg, 0)") }],
  },
  {
    name: "type-from-default",
    modules: ["garden.ts"],
    files: { "garden.ts": GARDEN },
    witnesses: {
      showers(load) {
        const { Garden } = load("./garden.ts");
        const plants = ["fern", "cactus", "mint"].flatMap((species) =>
          [4, 5].map((water) => ({ species, water })),
        );
        return [new Garden().rain(), new Garden(plants).rain()];
      },
    },
    slips: [{ name: "break-for-continue", files: { "garden.ts": GARDEN_THAT_STOPS } }],
    refactors: [{ name: "index-loop-to-for-each", files: { "garden.ts": GARDEN_FOR_EACH } }],
  },
  {
    name: "switch-falls-through",
    modules: ["roles.ts"],
    files: { "roles.ts": ROLES },
    witnesses: { everyRole: (load) => ["guest", "author", "editor", "owner"].map(load("./roles.ts").rights) },
    slips: [{ name: "break-lost", edits: [["roles.ts", '("draft");\n      break;', '("draft");']] }],
    refactors: [{ name: "switch-to-table", files: { "roles.ts": ROLES_AS_TABLE } }],
  },
  {
    name: "neighbouring-field",
    modules: ["box.ts"],
    files: { "box.ts": BOX },
    witnesses: { centre: (load) => load("./box.ts").centre({ left: 1, top: 20, width: 6, height: 50 }) },
    slips: [{ name: "width-for-height", edits: [["box.ts", "box.height", "box.width"]] }],
    refactors: [
      {
        name: "destructure-parameter",
        files: {
          "box.ts": BOX.replace("box: Box", "{ left, top, width, height }: Box").replaceAll("box.", ""),
        },
      },
    ],
  },
];
