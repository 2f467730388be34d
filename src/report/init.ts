import type { Change } from "../workflows/init/new-files";
import type { Starter } from "../workflows/init/starter";
import { commandLine, type Style } from "./style";
import { indented, paragraphs } from "./wording";
import { harmless } from "./harmless";

export function initReport({ kind, changes, toEdit, filter }: Starter, style: Style): string {
  const edit = {
    module: `Put real arguments in the examples in ${harmless(toEdit)}`,
    script: `The module exports nothing, so ${harmless(toEdit)} pins what it prints as it loads.`,
    command: `Look over ${harmless(toEdit)}. A test runs in an empty folder of its own.`,
  }[kind];
  return paragraphs(
    changes.map(describeChange),
    [
      "Next:",
      ...indented([
        `1. ${edit}`,
        `2. Run it, and read the output: ${commandLine(style, "check", filter)}`,
        `3. If the output is right: ${commandLine(style, "approve", filter)}`,
      ]),
    ],
    kind === "command"
      ? []
      : [`To have the inputs found for you instead: ${commandLine(style, "pin")} <module>`],
  );
}

export function describeChange({ file, action }: Change): string {
  const name = harmless(file);
  return { wrote: `Wrote ${name}`, extended: `Added to ${name}`, left: `Left ${name} as it is` }[action];
}
