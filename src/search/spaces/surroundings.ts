// A program's inputs are its command line and its environment.
import { ARGUMENTS, replyIn, replyStep } from "../../core/script/replies";
import { list, type Script } from "../../core/script/script";
import type { Chance } from "../chance";
import type { Maker, Setting } from "../values/maker";
import { isSeed } from "./studied-script";

/** The script with another value for a variable, or with one more argument. */
export function withSurrounding(
  script: Script,
  name: string,
  { chance, maker, setting }: { chance: Chance; maker: Maker; setting: Setting },
): Script {
  const word = maker.make(
    { name: "", shape: { kind: chance.one("string", "string", "number") } },
    { ...setting, isChecked: true },
  );
  const given = script.map(replyIn).find((reply) => reply?.name === name)?.value;
  const value = name === ARGUMENTS ? list([...(given?.kind === "list" ? given.items : []), word]) : word;
  const others = script.filter((step) => replyIn(step)?.name !== name);
  return others.toSpliced(others.filter(isSeed).length, 0, replyStep({ name, value, callbacks: [] }));
}
