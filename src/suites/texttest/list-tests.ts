import fs from "node:fs";
import path from "node:path";
import { refuse, type Setting } from "./syntax/setting";
import { isFile, isFolder } from "../../store/files";
import { relativeName } from "../../core/paths";
import { appOf, identityOf } from "./layout";
import { readSettings } from "./suite-files";

export interface TextTest {
  readonly id: string;
  readonly base: string;
  /** The root of the project that it belongs to. */
  readonly root: string;
  readonly app: string;
  readonly folder: string;
  /** The suites that it inherits from, outermost first, and then its own folder. */
  readonly lineage: readonly [string, ...string[]];
}

export function listTests(root: string, config: string): TextTest[] {
  const app = appOf(config);
  const listIn = (folder: string): string => path.join(folder, `testsuite.${app}`);

  function testsIn(folder: string, lineage: TextTest["lineage"]): TextTest[] {
    if (!isFile(listIn(folder))) return [{ ...identityOf(root, folder, app), root, app, folder, lineage }];
    const names = new Map(
      readSettings(listIn(folder), root).map((name) => [name.value.replace(/\/$/, ""), name]),
    );
    return [...names].flatMap(([name, setting]) => {
      const child = childOf(folder, { ...setting, value: name }, lineage);
      return testsIn(child, [...lineage, child]);
    });
  }

  const top = path.dirname(config);
  if (!isFile(listIn(top)))
    refuse({ place: relativeName(root, config) }, `there is no testsuite.${app} beside it`);
  const tests = testsIn(top, [top]);
  return tests.length > 0 ? tests : refuse({ place: relativeName(root, listIn(top)) }, "it lists no test");
}

function childOf(folder: string, name: Setting, lineage: readonly string[]): string {
  if (/[\\/]|^\.{0,2}$/.test(name.value))
    refuse(name, `"${name.value}" is a path, and a suite lists only its own folders`);
  const child = path.join(folder, name.value);
  if (!isFolder(child)) refuse(name, `there is no folder "${name.value}"`);
  if (lineage.some((above) => fs.realpathSync(above) === fs.realpathSync(child)))
    refuse(name, `"${name.value}" leads back to a suite above it`);
  return child;
}
