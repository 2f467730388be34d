import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../core/errors";
import { InputError } from "../engines/common/input-error";
import type { Format, Kata } from "../engines/common/kata";
import { readKataInput } from "./kata-input";
import { numberThat } from "./options";
import { EXIT, print, printPieces } from "./terminal";

const NAMES = ["gilded-rose", "bowling", "movement", "saucer"];
const FORMATS: readonly Format[] = ["text", "json", "svg"];

type Flags = { readonly rules: string; readonly format: Format } & Readonly<Record<string, unknown>>;

export async function run(
  name: string | undefined,
  rest: string[],
  _flags: object,
  parent: Command,
): Promise<void> {
  if (name === undefined || name === "--help" || name === "-h") {
    const engines = NAMES.map((known) => `  ${known.padEnd(13)}${kataNamed(known).summary}\n`);
    print(
      `Usage: assay kata <name> [file|-] [options]\n\n${engines.join("")}\nFor an engine's flags: assay kata <name> --help\n`,
    );
    process.exitCode = name === undefined ? EXIT.couldNotRun : EXIT.same;
    return;
  }
  const kata = kataNamed(name);
  const command = commandFor(name, kata, parent).parse(rest, { from: "user" });
  // V8 lets its heap grow fourfold between collections, which doubles the memory of a run at the limit.
  setFlagsFromString("--heap-growing-percent=25");
  await runKata(kata, command.args[0], command.opts<Flags>());
  process.exitCode = EXIT.same;
}

function kataNamed(name: string): Kata {
  if (!NAMES.includes(name))
    throw new UserError(`There is no engine "${name}". Choose from ${NAMES.join(", ")}.`);
  return (require(`../engines/${name}/kata`) as { kata: Kata }).kata;
}

function commandFor(name: string, kata: Kata, parent: Command): Command {
  const command = new Command(`assay kata ${name}`)
    .configureOutput(parent.configureOutput())
    .showHelpAfterError(`For usage: assay kata ${name} --help`)
    .exitOverride()
    .description(kata.summary)
    .addOption(new Option("--rules <rules>", "the rule set").choices(kata.ruleSets).default(kata.ruleSets[0]))
    .addOption(new Option("--format <format>", "how to print").choices(FORMATS).default("text"));
  if (kata.readsFile)
    command.argument("[file]", "the input, or - for standard input; without it, an example runs");
  for (const { name: flag, placeholder, help, isList } of kata.flags) {
    if (placeholder === undefined) command.option(`--${flag}`, help);
    else if (isList)
      command.option(`--${flag} <${placeholder}>`, help, (text) => text.split(",").map(numberOrFraction));
    else command.option(`--${flag} <${placeholder}>`, help, numberOrFraction);
  }
  return command;
}

function numberOrFraction(text: string): number {
  const [top = "", bottom = "1", ...more] = text.split("/");
  if (more.length > 0) throw new InvalidArgumentError("It must be a number.");
  return numberThat(() => true, "a number")(top) / numberThat((value) => value !== 0, "a number")(bottom);
}

async function runKata(
  kata: Kata,
  file: string | undefined,
  { rules, format, ...others }: Flags,
): Promise<void> {
  const given = Object.entries(others);
  try {
    const output = kata.run({
      source: file === undefined ? undefined : await readKataInput(file),
      rules,
      format,
      numbers: Object.fromEntries(
        given.filter((flag): flag is [string, number] => typeof flag[1] === "number"),
      ),
      lists: Object.fromEntries(given.filter((flag): flag is [string, number[]] => Array.isArray(flag[1]))),
      switches: new Set(given.filter(([, value]) => value === true).map(([flag]) => flag)),
    });
    await printPieces(typeof output === "string" ? [output] : output);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const place =
      error.line === undefined ? "" : `${file === "-" ? "stdin" : (file ?? "example")}:${error.line}: `;
    throw new UserError(place + error.reason);
  }
}
