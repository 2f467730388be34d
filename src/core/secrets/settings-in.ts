// The names and values in a settings file, whatever its format. It need only find them, and not understand the file.
import path from "node:path";
import { parseEnv } from "node:util";
import type { Named } from "./recognise";

const QUOTED = /([\w.-]+)["']?[ \t]*(?::|=>?|\|\||\?\?)\s*(["'`])((?:\\.|(?!\2)[^\\\n])*)\2/g;
const BARE = /^[^\n#;"'=]*?([\w.-]+)[ \t]*(?:=|:[ \t])[ \t]*([^\s"'`#][^\r\n]*?)[ \t]*(?: #.*)?$/gm;
/** Where these have no quotes, they hold code and not values. */
const ALWAYS_QUOTED = /\.(?:[cm]?[jt]sx?|json[c5]?)$/;

export function isEnvFile(file: string): boolean {
  return /^\.env(?:\.|$)|\.env$/.test(path.basename(file));
}

export function settingsIn(file: string, text: string): Named[] {
  if (isEnvFile(file)) return Object.entries(parseEnv(forNode(text)) as Record<string, string>);
  const whole: Named = [path.basename(file).replace(/\.txt$/, ""), text.trim()];
  if (/^[^\s:={]+=*$|^-----BEGIN/.test(whole[1])) return [whole];
  return [
    ...Array.from(text.matchAll(QUOTED), ([, name = "", , value = ""]): Named => [name, value]),
    ...Array.from(ALWAYS_QUOTED.test(file) ? [] : text.matchAll(BARE), ([, name = "", value = ""]): Named => [
      name,
      value,
    ]),
  ];
}

/** Node 20 takes a line of spaces, or an indented comment, for the start of the next name. */
function forNode(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/^[ \t]+(?=$|#)/gm, "");
}
