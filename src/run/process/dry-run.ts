// Our own code is slowest the first time that it runs. Running it on a case of ours while a process waits takes a third off a watched check.
import path from "node:path";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { CasesService } from "../cases/cases-service";
import { LoadedCases } from "../cases/loaded-cases";
import { FreshLoader } from "../loader/loader";
import { Sources } from "../loader/sources";
import type { Sandbox } from "../sandbox/sandbox";

const FILE = path.join(__dirname, "dry-run.cases.cjs");
const SOURCE = `module.exports = require("golden-assay").cases({ run: String, examples: { it: [1] } });`;
const TIMES = 3;

export async function dryRun(sandbox: Sandbox): Promise<void> {
  const { tree } = sandbox;
  const sources = new Sources(tree);
  sources.borrow(FILE, SOURCE);
  const nothing = (): undefined => undefined;
  const loader = new FreshLoader(FILE, sources, { onImport: nothing, onBuiltin: nothing });
  const cases = new LoadedCases(FILE, loader, sandbox);
  const service = new CasesService(cases, () => cases.open({}), { tree });
  for (let count = 0; count < TIMES; count++) {
    await service.plan();
    await service.run("[1]", {}, DEFAULT_TIMEOUT_MS);
  }
}
