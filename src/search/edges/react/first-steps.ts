// The step that mounts a component or a hook, with the props that a parent would give it.
import type { Member } from "../../../core/clues";
import {
  call,
  list,
  named,
  record,
  scalar,
  type Expression,
  type Field,
  type Step,
} from "../../../core/script/script";
import { spell } from "../../../core/script/spell";
import { ANY, resolved, type Slot } from "../../knowledge/shapes";
import { Typical } from "../../values/typical";
import type { Workshop } from "../edge-search";

export interface Mountable {
  readonly path: readonly string[];
  readonly member: Member;
  readonly isHook: boolean;
}

const IS_COMPONENT = /^[A-Z](?!.*(?:Context|Provider)$).*[a-z]/;
const IS_HOOK = /^use[A-Z]/;
const IS_CALLBACK = /^(?:on|handle|set)[A-Z]|Handler$|^dispatch$/;

export function mountablesIn({ offered: { members, text = "subject" } }: Workshop): Mountable[] {
  return members.flatMap((member) => {
    const [first = "default", ...rest] = member.path;
    const isDefault = first === "default";
    const isHook = IS_HOOK.test(isDefault ? (member.name ?? text) : first);
    const mayBeOne = rest.length === 0 && (member.kind !== "value" || member.holdsObject === true);
    return mayBeOne && (isHook || isDefault || IS_COMPONENT.test(first))
      ? { member, isHook, path: [isDefault ? text : first] }
      : [];
  });
}

/** Odd turns leave out what is optional. */
export function mountingStep(
  { path, member, isHook }: Mountable,
  workshop: Workshop,
  providers: readonly Expression[],
  turn: number,
): Step {
  const { knowledge, data } = workshop;
  const typical = new Typical(knowledge.usage, { knows: () => false, instanceOf: () => undefined }, 3 * turn);
  const valueFor = (slot: Slot): Expression => {
    const { kind } = resolved(slot.shape);
    if (kind === "function" || IS_CALLBACK.test(slot.name)) return call("spy", scalar(slot.name));
    if (slot.name === "children") return scalar("Hello");
    if (kind === "any" && data.fieldNamed(slot.name).rule !== "")
      return data.valueFor({ name: slot.name, rule: "" }, "json", turn);
    const value = typical.valueFor(slot, 1);
    // A list of tasks or actions holds functions in a library, and data on a screen.
    return value.kind === "list" &&
      value.items.some((item) => /=>|^spy\(/.test(spell(item)) && item.kind !== "record")
      ? list(value.items.map(() => record([])))
      : value;
  };
  const [{ slots = [] } = {}] = member.kind === "function" ? knowledge.signatures.of(member) : [];
  const isGiven = ({ isOptional, isRest }: Slot): boolean => !isRest && (turn % 2 === 0 || !isOptional);
  const given = isHook
    ? list(slots.filter(isGiven).map(valueFor))
    : record(
        propsIn(slots[0], member, workshop)
          .filter(isGiven)
          .map((slot): Field => [slot.name, valueFor(slot)]),
      );
  const options = providers.length > 0 ? [record([["inside", list(providers)]])] : [];
  return { value: call(isHook ? "renderHook" : "render", named(...path), given, ...options) };
}

/** A class, or a function inside `memo`, has no parameter to go by. */
function propsIn(
  slot: Slot | undefined,
  { kind }: Member,
  { code, module, data }: Workshop,
): readonly Slot[] {
  const shape = slot && resolved(slot.shape);
  const source = code.find(({ file }) => file === module)?.source ?? "";
  if (shape?.kind === "record" || kind === "function")
    return shape?.kind === "record" ? shape.fields.filter(({ name }) => data.isKnown(name)) : [];
  const reads = [
    ...source.matchAll(
      /\bprops\.(\w+)|\{([\w\s,]+)\}\s*=\s*(?:this\.)?props\b|(?:memo|forwardRef)\([^{)]*\{([\w\s,]+)\}/g,
    ),
  ];
  const names = reads.flatMap(([, ...lists]) => lists.join().match(/\w+/g) ?? []);
  return [...new Set(names)].map((name) => ({ name, shape: ANY }));
}
