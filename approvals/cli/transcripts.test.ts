// The tool's own words, pinned with the tool.
import "golden-assay/jest";
import { casesFile, Workspace } from "../../tests/workspace";

function transcript(project, ...commands) {
  return commands
    .map((command) => {
      const { output, status } = project.assay(...command.split(" "));
      return `$ assay ${command}\n${output}(exit ${status})\n`;
    })
    .join("\n");
}

const receipt = (examples) =>
  casesFile(
    `run: (kg: number) => \`== Receipt ==\\nweight \${kg} kg\\nprice \${price(kg)}\\n\`, examples: { ${examples} }`,
    `import { price } from "./price";`,
  );
const FILES = {
  "price.ts": "export const price = (kg: number) => (kg > 20 ? 12 : 5);",
  "price.cases.ts": receipt("light: 1, heavy: 21"),
};

test("first run", () => {
  expect(transcript(new Workspace(FILES), "check", "approve", "approve --all", "check")).toMatchApproved();
});

test("every kind of failure", () => {
  const project = new Workspace(FILES).pin().edit("price.ts", "12", "13");
  project.write({ "price.cases.ts": receipt("heavy: 21"), "broken.cases.ts": "{", "old.a.approved.txt": "" });
  expect(transcript(project, "check", "check heavy --json", "approve --prune")).toMatchApproved();
});
