import { UserError } from "../core/errors";
import { initReport } from "../report/init";
import { init } from "../workflows/init";
import { EXIT, print, terminalStyle } from "./terminal";

interface Flags {
  readonly command?: string;
  readonly fromSnapshots?: boolean;
}

export async function run(module: string | undefined, { command, fromSnapshots }: Flags): Promise<void> {
  if (fromSnapshots) return fromTheSnapshots(module ?? command);
  print(initReport(init(process.cwd(), module, command), terminalStyle()));
  process.exitCode = EXIT.same;
}

async function fromTheSnapshots(extra: string | undefined): Promise<void> {
  if (extra !== undefined) throw new UserError("--from-snapshots takes nothing more.");
  const { moveSnapshots } = require("../workflows/snapshots") as typeof import("../workflows/snapshots");
  const { snapshotsReport } = require("../report/snapshots") as typeof import("../report/snapshots");
  const moved = await moveSnapshots(process.cwd());
  print(snapshotsReport(moved));
  process.exitCode = moved.files.length > 0 ? EXIT.same : EXIT.couldNotRun;
}
