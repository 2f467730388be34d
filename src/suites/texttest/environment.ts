// The variables that a test runs with.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { relocatedValue, type Tree } from "../../run/versions/tree";
import { isFile, isFolder } from "../../store/files";
import type { SuiteFiles, Whereabouts } from "./suite-files";
import { entriesFor, entriesIn, valuesOf, type Config } from "./syntax/config";
import type { Setting } from "./syntax/setting";
import { expand, splitWords, withEnvironment, type Variables } from "./syntax/words";

export class Environment {
  private variables: Variables;
  /** Each goes into a text last, so that a space or a backslash in it never splits a word. */
  private readonly paths: Record<string, string> = {};

  constructor(
    private readonly test: Whereabouts,
    private readonly files: SuiteFiles,
    private readonly tree: Tree,
    sandbox: string,
  ) {
    const depth = test.lineage.length - 1;
    Object.assign(this.paths, {
      TEXTTEST_HOME: files.home,
      TEXTTEST_ROOT: files.counterpartOf(test.lineage[0]),
      TEXTTEST_CHECKOUT: files.counterpartOf(test.root),
      TEXTTEST_SANDBOX_ROOT: path.join(sandbox, ...Array<string>(depth).fill("..")),
      TEXTTEST_SANDBOX: sandbox,
      TEXTTEST_LOG_DIR: sandbox,
    });
    this.variables = { ...process.env, ...this.marks() };
    this.readFiles();
  }

  get all(): Variables {
    const entries = Object.entries({ ...this.variables, PWD: this.paths.TEXTTEST_SANDBOX });
    return Object.fromEntries(entries.map(([name, value]) => [name, value && this.placed(value)]));
  }

  readonly text = (value: string): string => this.placed(expand(value, this.variables));

  readonly words = (setting: Setting): string[] => splitWords(this.expanded(setting)).map(this.placed);

  expanded(setting: Setting): Setting {
    return { ...setting, value: expand(setting.value, this.variables) };
  }

  readonly placed = (text: string): string => {
    const settled = text.replace(/\0(\w+)\0((?:\/\.\.(?=\/|$))*)/g, (_mark, name: string, up: string) => {
      const folder = this.paths[name] ?? "";
      // An old tree may lack the suite's folder, and `..` cannot pass through what is not there.
      return up === "" || fs.existsSync(folder) ? folder + up : path.join(folder, up);
    });
    return relocatedValue(this.tree, settled);
  };

  /** Call this once the config is known. It may name a checkout, and more environment files. */
  follow(config: Config): void {
    const name = this.text(valuesOf(config, "default_checkout").at(-1)?.value ?? "");
    this.paths.TEXTTEST_CHECKOUT = this.files.counterpartOf(this.checkoutNamed(name, config));
    if (name !== "" && !path.isAbsolute(name)) this.paths.TEXTTEST_CHECKOUT_NAME = name;
    this.readFiles();
  }

  setPath(name: string, file: string): void {
    this.paths[name] = file;
    this.variables = { ...this.variables, ...this.marks() };
  }

  /** So that a test's data can stand in for a program or a library. */
  putSandboxFirstIn(name: string): void {
    const key =
      Object.keys(this.variables).find(
        (each) => process.platform === "win32" && each.toUpperCase() === name,
      ) ?? name;
    const rest = this.variables[key];
    this.variables = { ...this.variables, [key]: `\0TEXTTEST_SANDBOX\0${rest ? path.delimiter + rest : ""}` };
  }

  private readFiles(): void {
    const { files } = this;
    const own = files
      .inherited("environment", this.text)
      .map((file) => files.own(file))
      .filter(isFile);
    const { TEXTTEST_HOME, ...fixed } = this.marks();
    this.variables = withEnvironment(
      { ...process.env, TEXTTEST_HOME },
      own.map((file) => files.read(file)),
      fixed,
    );
  }

  private marks(): Variables {
    return Object.fromEntries(Object.keys(this.paths).map((name) => [name, `\0${name}\0`]));
  }

  private checkoutNamed(name: string, config: Config): string {
    if (path.isAbsolute(name)) return path.resolve(name);
    const isSpecific = entriesIn(config, "checkout_location").some(({ key }) => key === name);
    const candidates = [
      ...entriesFor(config, "checkout_location", name).map(({ value }) => value),
      this.test.root,
    ].map((location) => {
      const folder = this.text(expand(location, { TEXTTEST_CHECKOUT_NAME: name })).replace(
        /^~(?=$|\/)/,
        os.homedir(),
      );
      return path.resolve(
        this.test.root,
        folder,
        isSpecific || location.includes("TEXTTEST_CHECKOUT_NAME") ? "" : name,
      );
    });
    return candidates.find(isFolder) ?? (candidates[0] as string);
  }
}
