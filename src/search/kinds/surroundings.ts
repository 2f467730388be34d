// A program's inputs are its command line and its environment.
import { ARGUMENTS, replyIn, replyStep } from "../../core/script/replies";
import { list, type Script } from "../../core/script/script";
import type { Chance } from "../chance";
import type { Maker, ValueContext } from "../values/maker";
import { isSeed } from "./studied-script";

/** The script with another value for a variable, or with one more argument. */
export function withSurrounding(
  script: Script,
  name: string,
  { chance, maker, context }: { chance: Chance; maker: Maker; context: ValueContext },
): Script {
  const word = maker.make(
    { name: "", shape: { kind: chance.one("string", "string", "number") } },
    { ...context, isChecked: true },
  );
  const given = script.map(replyIn).find((reply) => reply?.name === name)?.value;
  const value = name === ARGUMENTS ? list([...(given?.kind === "list" ? given.items : []), word]) : word;
  const others = script.filter((step) => replyIn(step)?.name !== name);
  return others.toSpliced(others.filter(isSeed).length, 0, replyStep({ name, value, callbacks: [] }));
}
