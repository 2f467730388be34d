import path from "node:path";
import type { Diagnostic } from "typescript";
import { relativeName } from "../../core/paths";
import { isFolder } from "../../store/files";

/** What the compiler says when Node's own types are not installed. */
const LACKS_NODE_TYPES = /@types\/node|Cannot find module 'node:/;

/** As `file:line: message`, under the project's own settings. It need not have installed anything. */
export function typeErrorsIn(root: string, files: readonly string[]): string[] {
  const ts = require("typescript") as typeof import("typescript");
  const settings: unknown = ts.readConfigFile(path.join(root, "tsconfig.json"), (file) =>
    ts.sys.readFile(file),
  ).config;
  const { options } = ts.parseJsonConfigFileContent(settings ?? {}, ts.sys, root);
  const types = isFolder(path.join(root, "node_modules", "@types", "node")) ? ["node"] : [];
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const program = ts.createProgram(files, { ...options, types, allowJs: true, noEmit: true }, host);
  const describe = ({ file, start = 0, messageText }: Diagnostic): string[] => {
    const [message = ""] = ts.flattenDiagnosticMessageText(messageText, "\n").split("\n");
    if (file === undefined || LACKS_NODE_TYPES.test(message)) return [];
    return [
      `${relativeName(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}: ${message}`,
    ];
  };
  const own = files.flatMap((file) => program.getSourceFile(file) ?? []);
  return own
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .flatMap(describe);
}
