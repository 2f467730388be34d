import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../core/errors";
import { temporaryFolder } from "../run/process/temporary-folder";
import type { DiffTool } from "../store/diff-tools";
import type { Proposal } from "../store/proposal";

/** The tool gets read-only copies, so that what it shows is what would be approved. They last until we exit. */
export function showIn(tool: DiffTool, { master, approved, received }: Proposal): void {
  const folder = temporaryFolder().path;
  const copy = (file: string, contents: Buffer | undefined): string => {
    const target = path.join(folder, path.basename(file).replace(/[^\w.-]/g, "_"));
    fs.writeFileSync(target, contents ?? "", { mode: 0o444 });
    return target;
  };
  const words = tool(copy(master.approved, approved), copy(master.received, received));
  const [program = "", ...parameters] = words;
  // Only a shell can start a Windows batch file.
  const { error } = /\.(cmd|bat)$/i.test(program)
    ? spawnSync(words.map((word) => `"${word}"`).join(" "), { stdio: "inherit", shell: true })
    : spawnSync(program, parameters, { stdio: "inherit" });
  if (error) throw new UserError(`${program} could not be started: ${error.message}`);
}
