// The whole command line. A command's own file, and its libraries, load only when it is run.
import { Command, Option } from "commander";
import { harmlessLines } from "../report/harmless";
import {
  collect,
  numberThat,
  secondsOf,
  totalOption,
  regularExpression,
  runsOption,
  secretsOf,
  seedOption,
  shardOf,
  timeoutOption,
} from "./options";

const FILTER = ["[filter...]", "a path, or part of a case's id"] as const;
const HTML_FLAG = ["--html <file>", "also write the result as a page"] as const;
const MARKDOWN_FLAG = ["--markdown <file>", "also write a summary for a pull request"] as const;
const LCOV_FLAG = ["--lcov <file>", "also write what the cases run of the code, as lcov"] as const;
const MOCK_FLAG = [
  "--mock <specifier>",
  "put a spy in place of this module; may be repeated",
  collect,
] as const;
const SECRET_FLAG = [
  "--secret <name>",
  "also keep out what has this name, or matches this /pattern/; may be repeated",
  secretsOf,
] as const;
const JSON_FLAG = ["--json", "print the result as JSON"] as const;

type Action = (...parameters: unknown[]) => Promise<void>;

function actionIn(load: () => unknown): Action {
  return (...parameters) => (load() as { run: Action }).run(...parameters);
}

export function createProgram(): Command {
  const { version } = require("../../package.json") as { version: string };
  const program = new Command("assay")
    .description("Pin what code prints as golden masters, then refactor it safely.")
    .version(version)
    .showHelpAfterError("For usage: assay --help")
    .configureOutput({ outputError: (message, write) => write(harmlessLines(message).join("\n")) })
    .exitOverride();

  program
    .command("check", { isDefault: true })
    .description("compare the working tree with the approved files (the default)")
    .argument(...FILTER)
    .addOption(timeoutOption())
    .option(...JSON_FLAG)
    .option(...HTML_FLAG)
    .option("--junit <file>", "also write the result as JUnit XML")
    .option(...MARKDOWN_FLAG)
    .addOption(new Option(...LCOV_FLAG).conflicts(["watch", "since"]))
    .option("--shard <index/count>", "run only this share of the cases", shardOf)
    .addOption(
      new Option(
        "--since <revision>",
        "run only the suites that a change since this git revision may concern",
      ).conflicts("watch"),
    )
    .option("--watch", "check again whatever a change affects")
    .action(actionIn(() => require("./check")));

  program
    .command("approve")
    .description("promote received files to approved files, without running anything")
    .argument(...FILTER)
    .option("--all", "approve everything that is pending")
    .option(
      "--only <regex>",
      "take only the changed lines that match, and leave the rest pending",
      regularExpression,
    )
    .option("--upgrade", "run the cases, and take those that differ only because this release prints more")
    .option("--prune", "delete approved files whose case is gone")
    .option(...JSON_FLAG)
    .action(actionIn(() => require("./approve")));

  program
    .command("review")
    .description("step through the pending changes, and approve or reject each")
    .argument(...FILTER)
    .option("--tool <name>", "show each change in a diff tool, such as vscode, meld or vimdiff")
    .action(actionIn(() => require("./review")));

  program
    .command("diff")
    .description("compare the behaviour of two versions of the code")
    .argument("[before]", "a git revision, a folder or a file", "HEAD")
    .argument("[after]", "a git revision, a folder or a file (default: the working tree)")
    .option("--filter <filter>", `${FILTER[1]}; may be repeated`, collect)
    .addOption(
      new Option("--changed", "leave the cases aside, and call the changed modules").conflicts([
        "filter",
        "module",
      ]),
    )
    .addOption(
      new Option("--module <file>", "leave the cases aside, and call this module; may be repeated")
        .argParser(collect)
        .conflicts("filter"),
    )
    .option(
      "--strict",
      "also fail on an odd difference, a changed line that never ran, or anything overlooked",
    )
    .addOption(
      runsOption(
        "how many inputs to generate for each cases file; scripts of calls get 10000 unless told (default: 1000)",
      ).default(undefined),
    )
    .addOption(seedOption())
    .addOption(totalOption("the most time for the whole run"))
    .option("--shard <index/count>", "compare only this share of the cases files or modules", shardOf)
    .option("--build <command>", "a shell command to run in each tree first")
    .addOption(timeoutOption())
    .option(...JSON_FLAG)
    .option(...HTML_FLAG)
    .option(...MARKDOWN_FLAG)
    .action(actionIn(() => require("./diff")));

  program
    .command("strength")
    .description("find the changes to the code that the golden masters would miss")
    .argument(...FILTER)
    .option("--keep", "save the inputs that expose holes, as one more case")
    .option(
      "--min <percent>",
      "fail if a smaller share of mutants is killed",
      numberThat((share) => share >= 0 && share <= 100, "from 0 to 100"),
    )
    .option("--mutate <path>", "mutate only this file or folder; may be repeated", collect)
    .option("--since <revision>", "mutate only the lines that have changed since this git revision")
    .option("--shard <index/count>", "try only this share of the mutants", shardOf)
    .addOption(runsOption())
    .addOption(seedOption())
    .addOption(timeoutOption())
    .option(...JSON_FLAG)
    .option(...HTML_FLAG)
    .option(...MARKDOWN_FLAG)
    .option("--mutation-report <file>", "also write the JSON of mutation-testing-report-schema")
    .action(actionIn(() => require("./strength")));

  program
    .command("pin")
    .description("find inputs for modules that have no tests, and write their cases")
    .argument("[module...]", "a TypeScript or JavaScript file, a folder or a glob (default: the project)")
    .addOption(totalOption("the most time for the whole run (default for a folder: 600)"))
    .option("--shard <index/count>", "pin only this share of the modules", shardOf)
    .option("--mend", "follow moved files and renamed exports, where the answers are the same")
    .option("--prune", "with --mend, delete the scripts and masters of what is gone for good")
    .option("--seconds <count>", "the most time to spend on each module (default: 60)", secondsOf)
    .addOption(runsOption("how many scripts to try for each module, with no time limit").default(undefined))
    .addOption(seedOption())
    .option(
      "--only <name>",
      "pin just this export or method (may be repeated)",
      (name, names: string[] = []) => [...names, name],
    )
    .option(...MOCK_FLAG)
    .option(...SECRET_FLAG)
    .option(...JSON_FLAG)
    .option(...HTML_FLAG)
    .addOption(new Option(...LCOV_FLAG).conflicts("mend"))
    .action(actionIn(() => require("./pin")));

  program
    .command("record")
    .description("run a command, and keep the real calls to a module, or the requests to a service")
    .usage("<module> [options] -- <command...>")
    .argument("<module>", "a TypeScript or JavaScript file")
    .argument("<command...>", "a script, a server or tests, after --")
    .option(...MOCK_FLAG)
    .option(...SECRET_FLAG)
    .option(...JSON_FLAG)
    .action(actionIn(() => require("./record")));

  program
    .command("init")
    .description("put existing code under test")
    .argument("[module]", "a TypeScript or JavaScript file")
    .option("--command <command>", "a program in any language, with its arguments")
    .option("--from-snapshots", "move Jest's or Vitest's snapshots over, approving only what still matches")
    .action(actionIn(() => require("./init")));

  program
    .command("kata")
    .description("run an engine: gilded-rose, bowling, movement or saucer")
    .argument("[name]", "the engine; `assay kata <name> --help` lists its flags")
    .argument("[arguments...]")
    .helpOption(false)
    .allowUnknownOption()
    .action(actionIn(() => require("./kata")));

  program
    .command("practice")
    .description("start a refactoring exercise, or work through the one that you are in")
    .argument(
      "[kata]",
      "an exercise, a folder of your own code, or one of next, status, hint, back, skip and restore; without it, the list or your status",
    )
    .argument("[folder]", "a new or empty folder (default: the kata's name)")
    .option("--tdd", "for bowling: start from an empty scorer, one requirement at a time")
    .option("--untested", "start with no golden masters, and write them yourself")
    .addOption(runsOption("how many inputs next and skip try your code on"))
    .action(actionIn(() => require("./practice")));

  return program;
}
