// Holds our loader to the real Node, and to the real TypeScript and then Node.
import fc from "fast-check";
import ts from "typescript";
import { filesOf, graphs } from "./module-graph";
import { Workspace } from "./workspace";

const COUNT = Number(process.env.GRAPHS ?? 60);
const OPTIONS = { module: "node16", target: "es2022", noCheck: true, noLib: true, types: [] };

function compileBeside(project) {
  const { options } = ts.convertCompilerOptionsFromJson(OPTIONS, project.root);
  ts.createProgram(
    project.files(/\.[cm]?ts$/).map((file) => project.path(file)),
    options,
  ).emit();
}

test.each(["js", "ts"])("random graphs of %s modules print what the real tools print", (language) => {
  const [ours, theirs] = [
    new Workspace({ "tsconfig.json": JSON.stringify({ compilerOptions: OPTIONS }) }),
    new Workspace(),
  ];
  const entry = `main.m${language}`;
  for (const [index, graph] of fc.sample(graphs, { seed: 12, numRuns: COUNT }).entries()) {
    const files = Object.fromEntries(
      Object.entries(filesOf(graph, language)).map(([name, text]) => [`g${index}/${name}`, text]),
    );
    theirs.write(files);
    ours.write({
      ...files,
      [`g${index}/x.cases.cjs`]: `module.exports = { run: () => import("./${entry}").then(() => ""), examples: { it: 1 } };`,
    });
  }
  if (language === "ts") compileBeside(theirs);
  ours.assay("check");

  // What Node refuses, such as a `require` in a cycle of ES modules, may still load here.
  const runs = Array.from({ length: COUNT }, (_, index) => ({
    index,
    ...theirs.run(process.execPath, [`g${index}/main.mjs`]),
  }));
  const loaded = runs.filter(({ status }) => status === 0);
  expect(loaded.length).toBeGreaterThan(COUNT / 2);
  const textOf = (index) =>
    ours.has(`g${index}/x.it.received.txt`)
      ? ours.read(`g${index}/x.it.received.txt`)
      : ours.assay("check", `g${index}/`).output;
  expect(loaded.map(({ index }) => `graph ${index}\n${textOf(index)}`).join("")).toBe(
    loaded.map(({ index, stdout }) => `graph ${index}\n${stdout}`).join(""),
  );
});
