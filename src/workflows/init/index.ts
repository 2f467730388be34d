import { UserError } from "../../core/errors";
import { initCommand } from "./command";
import { initModule } from "./module";
import type { Starter } from "./starter";

const USAGE = 'assay init src/price.js, or assay init --command "python3 price.py 20"';

/** Writes what it takes to put a module or a command under test. It never overwrites. */
export function init(root: string, module: string | undefined, command: string | undefined): Starter {
  if (module !== undefined && command !== undefined)
    throw new UserError(`Give a module or --command, not both. A command goes in quotes: ${USAGE}`);
  if (module !== undefined) return initModule(root, module);
  if (command !== undefined) return initCommand(root, command);
  throw new UserError(`Say what to put under test: ${USAGE}`);
}
