import fs from "node:fs";
import path from "node:path";
import { relativeName } from "../../core/paths";
import { isFile, isFolder } from "../../store/files";
import { Environment } from "./environment";
import { appOf, identityOf } from "./layout";
import { readSettings, SuiteFiles, type Whereabouts } from "./suite-files";
import { refuse, type Setting } from "./syntax/setting";
import { namesIn } from "./versions";

export interface TextTest extends Whereabouts {
  readonly id: string;
  readonly base: string;
  readonly folder: string;
}

/** `missing` are the places that list a folder which is not there. TextTest passes over those. */
export function listTests(root: string, config: string): { tests: TextTest[]; missing: Setting[] } {
  const [app, top] = [appOf(config), path.dirname(config)];
  const suite = { root, app, lineage: [top] } as const;
  const files = new SuiteFiles(suite, { root });
  files.readConfig(new Environment(suite, files, { root }, "").text);
  const listIn = (folder: string): string | undefined =>
    files.versions.filesFor([folder], "testsuite").findLast(isFile);
  const missing: Setting[] = [];

  function testsIn(folder: string, lineage: TextTest["lineage"]): TextTest[] {
    const isSuite =
      folder === top || namesIn(folder).some((name) => `${name}.`.startsWith(`testsuite.${app}.`));
    if (!isSuite) return [{ ...identityOf(root, folder, app), root, app, folder, lineage }];
    const list = listIn(folder);
    const names = new Map(
      (list ? readSettings(list, root) : []).map((name) => [name.value.replace(/\/$/, ""), name]),
    );
    return [...names].flatMap(([name, setting]) => {
      const child = childOf(folder, { ...setting, value: name }, lineage);
      if (child === undefined) missing.push(setting);
      return child === undefined ? [] : testsIn(child, [...lineage, child]);
    });
  }

  const list =
    listIn(top) ?? refuse({ place: relativeName(root, config) }, `there is no testsuite.${app} beside it`);
  const tests = testsIn(top, [top]);
  return tests.length > 0
    ? { tests, missing }
    : refuse({ place: relativeName(root, list) }, "it lists no test that is there");
}

function childOf(folder: string, name: Setting, lineage: readonly string[]): string | undefined {
  if (/[\\/]|^\.{0,2}$/.test(name.value))
    refuse(name, `"${name.value}" is a path, which is not supported: a suite lists only its own folders`);
  const child = path.join(folder, name.value);
  if (!isFolder(child)) return undefined;
  if (lineage.some((above) => fs.realpathSync(above) === fs.realpathSync(child)))
    refuse(name, `"${name.value}" leads back to a suite above it`);
  return child;
}
