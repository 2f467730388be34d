// Only this file and diff-tools.ts touch the approvals package. Its root module reads
// ~/.approvalsConfig and installs hooks, so single files are loaded instead.
import { readFileSync } from "node:fs";
import { compileFunction } from "node:vm";
import { lazy } from "../core/lazy";
import type { Master } from "../core/verdict";

interface Namer {
  getApprovedFile(extension: string): string;
  getReceivedFile(extension: string): string;
}

interface FileApprover {
  verify(
    namer: Namer,
    writer: { getFileExtension(): string; write(path: string): void },
    reporters: () => { canReportOn(): boolean; report(): void }[],
    options: { failOnLineEndingDifferences: boolean },
  ): void;
}

const { Namer } = require("approvals/lib/Namer.js") as { Namer: new (folder: string, name: string) => Namer };

export function nameMaster(folder: string, base: string, extension: string): Master {
  const namer = new Namer(folder, base);
  return { approved: namer.getApprovedFile(extension), received: namer.getReceivedFile(extension) };
}

const privateFiles = new Map<string, string>();

/**
 * A private copy of FileApprover. Its logs, whose first use downloads two scripts, are never
 * loaded. Its files are in memory, because on disk it writes the received file before comparing,
 * which races with other runs, and reads every invalid byte as the same character.
 */
const fileApprover = lazy(() => {
  const ignore = (): void => undefined;
  const imports: Record<string, unknown> = {
    fs: {
      existsSync: (path: string) => privateFiles.has(path),
      readFileSync: (path: string) => privateFiles.get(path),
      unlinkSync: ignore,
    },
    "./Logs/ApprovedFileLog": { ApprovedFileLog: { log: ignore } },
    "./Logs/FailedFileLog": { FailedFileLog: { log: ignore, touch: ignore } },
  };
  const source = readFileSync(require.resolve("approvals/lib/FileApprover.js"), "utf8");
  const exports = {} as { FileApprover: FileApprover };
  const evaluate = compileFunction(source, ["exports", "require", "process"]);
  Reflect.apply(evaluate, undefined, [exports, (name: string) => imports[name], { emit: ignore }]);
  return exports.FileApprover;
});

export function approves(approved: string, received: string): boolean {
  const namer = new Namer("", "private");
  let wasReported = false;
  try {
    privateFiles.set(namer.getApprovedFile("txt"), approved);
    fileApprover().verify(
      namer,
      { getFileExtension: () => "txt", write: (path) => void privateFiles.set(path, received) },
      () => [{ canReportOn: () => true, report: () => void (wasReported = true) }],
      // Without this, a lone CR equals LF.
      { failOnLineEndingDifferences: true },
    );
    return true;
  } catch (error) {
    if (wasReported) return false;
    throw error;
  } finally {
    privateFiles.clear();
  }
}
