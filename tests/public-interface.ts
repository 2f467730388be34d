// Lists what a program can depend on in the built package, one fact to a line.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { Repository } from "./repository";
import { ROOT, temporaryFolder } from "./workspace";

export const RELEASED = path.join(__dirname, ".released");
const ENGINES = ["gilded-rose", "bowling", "movement", "saucer"];
const COMMANDS = ["check", "approve", "review", "diff", "strength", "init", "practice", "pin", "record"];

export function copyOfReleased(release, name) {
  const root = temporaryFolder();
  fs.cpSync(path.join(RELEASED, release, name), root, { recursive: true });
  // From Node 22 on, the engine has another name for an iterator's class, and so 0.1.0 wrote that.
  const instances = path.join(root, "masters", "kinds.instances.approved.txt");
  if ("Iterator" in globalThis && fs.existsSync(instances))
    fs.writeFileSync(instances, fs.readFileSync(instances, "utf8").replace("Object [", "Iterator ["));
  return new Repository({}, root);
}

/** Values and types, each with its public members. */
export function listExports() {
  const entries = Object.entries(require("../package.json").exports).map(([entry, file]) => [
    entry,
    path.join(ROOT, file.replace(/\.(m?)js$/, ".d.$1ts")),
  ]);
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    { module: ts.ModuleKind.Node16, types: [] },
  );
  const checker = program.getTypeChecker();
  const isOurs = (symbol) =>
    symbol.declarations?.every((each) => !/node_modules/.test(each.getSourceFile().fileName));
  const isPublic = (symbol) =>
    !(ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.Private);
  return entries.flatMap(([entry, file]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).flatMap((alias) => {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const name = `${entry} ${alias.name}`;
      const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol));
      return [
        `${name} is a ${symbol.flags & ts.SymbolFlags.Value ? "value" : "type"}`,
        ...members.filter((each) => isOurs(each) && isPublic(each)).map((each) => `${name}.${each.name}`),
      ];
    }),
  );
}

/** Each flag with its choices and its default. */
export function listFlags(project) {
  return ["", ...COMMANDS, ...ENGINES.map((name) => `kata ${name}`)].flatMap((command) => {
    const help = project.assay(...`${command} --help`.trim().split(" ")).stdout.replace(/\n {4,}/g, " ");
    return Array.from(help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?(.*)/gm)).flatMap(
      ([, flag, value, rest]) => {
        const name = `assay ${command} ${flag}`;
        const choices = /choices: (.*?)(?:, default|\))/.exec(rest)?.[1].split(", ") ?? [];
        const usual = /default: (.*)\)/.exec(rest)?.slice(1) ?? [];
        return [
          `${name} takes ${value ? "a value" : "no value"}`,
          ...choices.map((choice) => `${name} may be ${choice}`),
          ...usual.map((each) => `${name} defaults to ${each}`),
        ];
      },
    );
  });
}

function fieldsIn(value, place) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, `${place}[]`));
  if (typeof value !== "object" || value === null)
    return [`${place}: ${value === null ? null : typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => fieldsIn(field, `${place}.${key}`));
}

/** Brings about a result of every kind, so that every field is filled. */
export function listJsonFields() {
  return [...new Set([...fieldsWithCases(), ...fieldsWithScripts()])];
}

function fieldsWithScripts() {
  const project = copyOfReleased("0.2.0", "project").write({
    "src/odd.js": `exports.rare = (text) => { if (require("crypto").hash("md5", text) === "0") { return 1; } };
      exports.noisy = () => process.pid;
      exports.label = (key) => String(key);`,
    "drive.js": `const { label } = require("./src/odd"); label("a"); label(Symbol());`,
  });
  const fieldsOf = (...words) =>
    fieldsIn(JSON.parse(project.assay(words[0], "--json", ...words.slice(1)).stdout), words[0]);
  const recorded = fieldsOf("record", "src/odd.js", "--", process.execPath, "drive.js");
  const pinned = fieldsOf("pin", "src/odd.js", "--runs", "20");
  project.commit().edit("src/till.js", "12", "13").edit("src/odd.js", "return 1", "return 2");
  return [...recorded, ...pinned, ...fieldsOf("diff", "--changed", "--runs", "200")];
}

function fieldsWithCases() {
  const project = copyOfReleased("0.1.0", "project");
  const fields = [];
  const record = (...words) => fields.push(...fieldsIn(project.json(...words), words[0]));
  for (const name of ENGINES) {
    for (const rules of name === "saucer" ? ["story", "published"] : [undefined]) {
      const { stdout } = project.assay(
        "kata",
        name,
        "--format",
        "json",
        ...(rules ? ["--rules", rules] : []),
      );
      fields.push(...fieldsIn(JSON.parse(stdout), `kata ${name}`));
    }
  }

  project.remove("masters/fee.inputs.json");
  project.remove("masters/fee.found.approved.txt");
  project.write({ "src/fee.ts": `${project.read("src/fee.ts")}export const unused = () => 1;` });
  record("strength", "masters/fee.cases.ts", "texttests/report", "--keep", "--runs", "200");

  project.edit("src/fee.ts", "12", "13").edit("masters/fee.cases.ts", "light:", "lighter:").write({
    "noisy.cases.js": "module.exports = { run: () => process.pid, examples: { it: 1 } };",
    "broken.cases.js": "throw 1;",
    "lost.it.approved.txt": "",
  });
  record("diff", "--runs", "5");
  record("diff", "--runs", "5", "--filter", "masters/fee.cases.ts");
  project.remove("noisy.cases.js");
  record("check");
  record("approve", "masters/fee.grid", "--only", "26");
  record("approve", "--all", "--prune");
  return fields;
}
