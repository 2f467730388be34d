// How a TextTest suite lies on disk, as far as that can be told without reading its config.
import fs from "node:fs";
import path from "node:path";
import type { Master } from "../../core/verdict";
import { relativeName } from "../../core/paths";
import type { StoredFile } from "../../store/names";
import type { FoundFile, SuiteFile } from "../found-files";

const CONFIG = /^config\.([^.]+)$/;
const OTHER_TOOLS = /^(?:ya?ml|json\w?|toml|ini|cfg|conf|properties|txt|md|[cm]?[jt]sx?|py|rb|sh)$/;

/** The suite whose `config.<app>` this is, if it is at the top of one. `top` is the folder being searched. */
export function textTestConfigAt(root: string, file: string, top: string): SuiteFile | undefined {
  const app = CONFIG.exec(path.basename(file))?.[1];
  const folder = path.dirname(file);
  if (app === undefined || (folder !== top && isListable(folder, app))) return undefined;
  const isSuite =
    fs.existsSync(path.join(folder, `testsuite.${app}`)) ||
    (!OTHER_TOOLS.test(app) && /^(?:executable|binary):/m.test(fs.readFileSync(file, "latin1")));
  if (!isSuite) return undefined;
  return { path: file, id: relativeName(root, file), prefix: folder + path.sep, isSearchable: false };
}

export function appOf(file: string): string {
  return path.extname(file).slice(1);
}

/** Whether a folder lies directly in a suite, of this app or of any. */
export function isListable(folder: string, app?: string): boolean {
  const apps = appsOf(folder);
  return app === undefined ? apps.length > 0 : apps.includes(app);
}

/** A test's id is its folder, followed by the app where several share the folder. */
export function identityOf(root: string, folder: string, app: string): { id: string; base: string } {
  const base = path.join(folder, app);
  return { id: relativeName(root, appsOf(folder).length > 1 ? base : folder), base };
}

/** TextTest takes the received file for another version's, and passes over it. That of `stdout.app.posix` is `stdout.posix.received.app`. */
export function resultMaster(approved: string, app: string): Master {
  const [name = "", ...endings] = path.basename(approved).split(".");
  const received = [name, ...endings.filter((ending) => ending !== app), "received", app].join(".");
  return { approved, received: path.join(path.dirname(approved), received), name };
}

/** Reads a received file's name again as a test's result, if it lies in a test's folder. */
export function asResultFile(root: string, file: StoredFile): FoundFile | undefined {
  const [folder, result, app] = [path.dirname(file.base), path.basename(file.base), appOf(file.received)];
  if (file.role !== "received" || !isListable(folder, app)) return undefined;
  const candidates = result.includes(".")
    ? fs.readdirSync(folder).filter((name) => name.split(".").includes(app, 1))
    : [`${result}.${app}`];
  const master = candidates
    .map((name) => resultMaster(path.join(folder, name), app))
    .find(({ received }) => received === file.received);
  return master && { role: file.role, ...master, ...identityOf(root, folder, app) };
}

function appsOf(folder: string): string[] {
  const lists = fs
    .readdirSync(path.dirname(folder))
    .flatMap((name) => /^testsuite\.([^.~]+)(?:\.[^~]+)?$/.exec(name)?.[1] ?? []);
  return [...new Set(lists)];
}
