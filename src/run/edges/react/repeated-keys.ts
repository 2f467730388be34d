import { partsOf, type Script } from "../../../core/script/script";

/** React's word that two children have one key, where it is the script that gave two records that id. The page is then anyone's guess. */
export function blamesTheScript(log: string, script: Script): boolean {
  const key = /two children with the same key, `(.*?)`/.exec(log)?.[1];
  if (key === undefined) return false;
  const ids = partsOf(script)
    .flatMap((part) => (part.kind === "record" ? part.fields : []))
    .filter(([name, id]) => /^_?id$/.test(name) && id.kind === "scalar" && String(id.value) === key);
  return ids.length > 1;
}
