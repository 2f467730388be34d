import { UserError } from "../../core/errors";
import { execute } from "../process/execute";
import type { NamedTree } from "./open-tree";

const SHOWN_LINES = 20;

/** Runs the user's own build command, through their shell. */
export async function build({ root, label }: NamedTree, command: string): Promise<void> {
  const { exitCode, stdout, stderr } = await execute(command, [], { cwd: root, shell: true });
  if (exitCode === 0) return;
  const lastWords = Buffer.concat([stdout, stderr]).toString().trimEnd().split("\n").slice(-SHOWN_LINES);
  throw new UserError([`The build failed in ${label}: ${command}`, ...lastWords].join("\n"));
}
