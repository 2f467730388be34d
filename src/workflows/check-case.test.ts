import { fakeSide } from "../../tests/fake-suite";
import { Workspace } from "../../tests/workspace";
import { listCases } from "../suites/functions/list-cases";
import { casesFileAt } from "../suites/project";
import { scopeOf } from "../suites/scope";
import { checksOf } from "./check-case";

async function checked(code, files = {}, planned = { labelled: false, inputs: ["1"] }) {
  const folder = new Workspace({ "a.cases.js": "", ...files });
  const scope = scopeOf({ root: folder.root });
  const file = casesFileAt(folder.root, folder.path("a.cases.js"));
  const cases = listCases(scope.project, file, {
    cases: [{ name: "it", ...planned }],
    settings: {},
    variantSuffix: "",
  });
  const { verdict, crash } = await checksOf(fakeSide(code, { cases }).suite, scope)[0].run();
  return { verdict, reason: crash?.reason, received: folder.snapshot(/received/) };
}

test.each([
  ["same", String, { "a.it.approved.txt": "1" }, {}],
  ["changed", String, { "a.it.approved.txt": "2" }, { "a.it.received.txt": "1" }],
  ["new", String, {}, { "a.it.received.txt": "1" }],
  ["crashed", () => undefined, { "a.it.approved.txt": "1" }, {}],
])("a case that is %s leaves nothing stale to approve", async (verdict, code, files, received) => {
  const result = await checked(code, {
    ...files,
    "a.it.received.txt": "stale",
    "a.it.received.bin": "stale",
  });
  expect([result.verdict, result.received]).toEqual([verdict, received]);
});

test("a master of the other kind cannot linger, to pass a later regression", async () => {
  const result = await checked(() => Buffer.from("x"), {
    "a.it.approved.bin": "x",
    "a.it.approved.txt": "threw",
  });
  expect(result).toMatchObject({
    verdict: "changed",
    received: { "a.it.received.txt": expect.stringMatching(/deletes/) },
  });
});

test("a grid has an entry for each input, and names the one that crashes", async () => {
  const grid = { labelled: true, inputs: ["1", "2"] };
  expect((await checked(String, {}, grid)).received).toEqual({
    "a.it.received.txt": "--- 1 ---\n1\n--- 2 ---\n2\n",
  });
  expect((await checked((n) => (n === 1 ? n : undefined), {}, grid)).reason).toMatch(/^for 2, /);
});
