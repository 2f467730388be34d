import { initReport } from "../report/init";
import { init } from "../workflows/init";
import { EXIT, print, terminalStyle } from "./terminal";

interface Flags {
  readonly command?: string;
}

export function run(module: string | undefined, { command }: Flags): void {
  print(initReport(init(process.cwd(), module, command), terminalStyle()));
  process.exitCode = EXIT.same;
}
