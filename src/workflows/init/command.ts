import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { isFile } from "../../store/files";
import { findProgram } from "../../suites/texttest/command";
import { asLine, wordsOf } from "./command-words";
import { asText, createFile, leaveFile, type NewFile } from "./new-files";
import { protectMasters } from "./protect-masters";
import type { Starter } from "./starter";

const FOLDER = "texttests";
const FIRST_TEST = "first";
/** The project's root, as seen from `texttests/<app>`. */
const ANCHOR = "${TEXTTEST_ROOT}/../..";
const INTERPRETER = /^(?:node|tsx|python|py|ruby|perl|php|lua|java|dotnet|Rscript|(?:ba|da|z)?sh)[\d.]*$/;
const VARIABLE = /^[A-Za-z_]\w*=/;

const LAUNCHER = "launch.cjs";
const LAUNCHER_SOURCE = `// TextTest runs only a file, so this one starts the program that the suite's environment names.
const { spawnSync } = require("node:child_process");

const { error, signal, status } = spawnSync(process.env.PROGRAM_UNDER_TEST, process.argv.slice(2), { stdio: "inherit" });
if (error) throw error;
if (signal) process.kill(process.pid, signal);
process.exitCode = status;
`;

interface Program {
  readonly interpreter: readonly string[];
  readonly executable: string;
  readonly options: readonly string[];
  readonly environment: readonly string[];
}

export function initCommand(root: string, command: string): Starter {
  const given = programIn(root, wordsOf(command));
  const app = appNameFor(given.executable);
  const program = isRunnableAsItIs(given) ? given : throughLauncher(given);
  const suite = `${FOLDER}/${app}`;
  const toEdit = `${suite}/${FIRST_TEST}/options.${app}`;
  const config = `${suite}/config.${app}`;
  const files: NewFile[] = [
    { file: config, text: configFor(program) },
    { file: `${suite}/testsuite.${app}`, text: asText([FIRST_TEST]) },
    { file: `${suite}/environment.${app}`, text: asText(program.environment) },
    { file: `${suite}/${LAUNCHER}`, text: program === given ? "" : LAUNCHER_SOURCE },
    { file: toEdit, text: asText([asLine(program.options)]) },
  ].filter(({ text }) => text !== "");

  // A suite that is there already is the user's, and half of ours would not fit it.
  const isTaken = fs.existsSync(path.join(root, config));
  const changes = [
    ...(isTaken ? [leaveFile(config)] : files.map((file) => createFile(root, file))),
    ...protectMasters(root, [`${FOLDER}/**/std*.${app}`]),
  ];
  return { kind: "command", changes, toEdit: isTaken ? `${suite}/testsuite.${app}` : toEdit, filter: suite };
}

function programIn(root: string, words: readonly string[]): Program {
  const start = words.findIndex((word) => !VARIABLE.test(word));
  const [name, ...rest] = start < 0 ? [] : words.slice(start);
  if (!name) throw new UserError("--command: it names no program");
  const program = locate(root, name);
  const options = rest.map((word) => anchored(root, word));
  const environment = words.slice(0, start).map((word) => anchored(root, word).replace("=", ":"));
  // Python looks for a `-m` module in the current folder, which in a test is the sandbox.
  if (path.basename(name).startsWith("py") && rest.includes("-m"))
    environment.unshift(`PYTHONPATH:${ANCHOR}`);

  const script = rest.findIndex((word) => !word.startsWith("-"));
  const scriptName = rest[script] ?? "";
  if (!INTERPRETER.test(path.parse(name).name) || !isFile(path.resolve(root, scriptName)))
    return { interpreter: [], executable: program, options, environment };
  return {
    interpreter: [program, ...options.slice(0, script)],
    executable: anchored(root, scriptName),
    options: options.slice(script + 1),
    environment,
  };
}

/** TextTest wants an executable to be a file's whole path, and splits it at spaces and quotes. */
function isRunnableAsItIs({ executable }: Program): boolean {
  return (executable.startsWith(ANCHOR) || path.isAbsolute(executable)) && !/[\s'"]/.test(executable);
}

function throughLauncher({ interpreter, executable, options, environment }: Program): Program {
  const [program, ...words] = [...interpreter, executable, ...options];
  return {
    interpreter: ["node"],
    executable: `\${TEXTTEST_ROOT}/${LAUNCHER}`,
    options: words,
    environment: [...environment, `PROGRAM_UNDER_TEST:${program}`],
  };
}

function locate(root: string, program: string): string {
  if (program.includes("${") || findProgram(program, [], process.env.PATH)) return program;
  if (isFile(path.resolve(root, program))) return anchored(root, program);
  throw new UserError(`--command: the program "${program}" was not found`);
}

/** A test runs in an empty folder, so a path in the project must say where it starts from. */
function anchored(root: string, word: string): string {
  const [, flag = "", value = ""] = /^([\w-]+=)?(.*)$/s.exec(word) ?? [];
  const target = path.resolve(root, value);
  // A bare word such as `test` is more likely a subcommand than the folder of that name.
  const isPath = isFile(target) || (/[./\\]/.test(value) && fs.existsSync(target));
  return isPath && !path.isAbsolute(value) ? `${flag}${ANCHOR}/${relativeName(root, target)}` : word;
}

/** TextTest reads a dot in a file's name as the start of a version. */
function appNameFor(executable: string): string {
  const name = path.parse(executable).name.toLowerCase();
  return name.match(/[a-z0-9]+/g)?.join("_") ?? "app";
}

function configFor({ interpreter, executable }: Program): string {
  return asText([
    `executable:${executable}`,
    ...(interpreter.length > 0 ? [`interpreter:${asLine(interpreter)}`] : []),
    "filename_convention_scheme:standard",
  ]);
}
