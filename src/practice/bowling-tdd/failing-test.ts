interface Example {
  readonly rolls: readonly number[];
  /** The approved text, worked out from the rules. */
  readonly gives: number | string;
}

/** A cases file and its masters, by path. They are kept as text, since our own `assay check` would run them. */
export function failingTest(
  stem: string,
  examples: Readonly<Record<string, Example>>,
): Record<string, string> {
  const entries = Object.entries(examples);
  const lines = entries.map(([name, { rolls }]) => `    "${name}": [${rolls.join(", ")}],`);
  const source = `import { cases } from "golden-assay";
import { score } from "../src/score";

export default cases({
  run: (rolls: number[]) => score(rolls),
  examples: {
${lines.join("\n")}
  },
});
`;
  const masters = entries.map(
    ([name, { gives }]) => [`approvals/${stem}.${name}.approved.txt`, `${gives}\n`] as const,
  );
  return { [`approvals/${stem}.cases.ts`]: source, ...Object.fromEntries(masters) };
}
