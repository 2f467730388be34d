import fs from "node:fs";
import { globSync } from "tinyglobby";

const CODE = "**/*.{js,cjs,mjs,jsx,ts,cts,mts,tsx,json,py,rb,java,kt,cs,go,rs,c,cc,cpp,h,php,pl,sh}";
// Test runners write some of these after the received files.
const NOT_CODE = ["**/node_modules/**", "**/{coverage,reports}/**", "**/*.{approved,received}.*"];

export interface DatedFile {
  readonly file: string;
  readonly savedMs: number;
}

/** The source file that was saved last. Without running a case, there is no telling which it loads. */
export function newestCodeIn(root: string): DatedFile | undefined {
  const files = globSync(CODE, { cwd: root, absolute: true, ignore: NOT_CODE, followSymbolicLinks: false });
  const dated = files.map((file) => ({
    file,
    savedMs: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  return dated.sort((a, b) => b.savedMs - a.savedMs)[0];
}
