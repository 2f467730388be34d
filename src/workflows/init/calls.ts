import { collisionKey } from "../../store/names";
import type { Parameter } from "./parameters";
import type { Outline } from "./module-outline";

/** One way to exercise a module. It becomes an example. */
export interface Call {
  readonly name: string;
  /** The fields that lead from the module to the value. */
  readonly path: readonly string[];
  readonly kind: Exclude<Outline["kind"], "type">;
  readonly parameters: readonly Parameter[];
  /** What to call on a class's new instance. */
  readonly method?: { readonly name: string; readonly parameters: readonly Parameter[] };
}

type UnnamedCall = Omit<Call, "name">;

/** `moduleName` names the export that has no name of its own. */
export function callsInto(exports: Outline, moduleName: string): Call[] {
  const taken = new Set<string>();
  return callsAt([], exports).map((call) => {
    const parts = [...call.path, ...(call.method ? [call.method.name] : [])];
    return { ...call, name: unusedName(parts.join(".") || moduleName, taken) };
  });
}

function callsAt(path: readonly string[], { kind, parameters, members, methods }: Outline): UnnamedCall[] {
  if (kind === "type") return [];
  const own: UnnamedCall = { path, kind, parameters };
  // Constants are worth a master only where there is no behaviour to pin.
  const below = [...members]
    .flatMap(([name, member]) => callsAt([...path, name], member))
    .filter((call) => call.kind !== "data");
  if (kind === "data" || kind === "unknown") return below.length > 0 ? below : [own];
  const onInstances = [...methods]
    .filter(([, method]) => method.kind === "function")
    .map(([name, method]) => ({ ...own, method: { name, parameters: method.parameters } }));
  return [...(onInstances.length > 0 ? onInstances : [own]), ...below];
}

/** `Cart` and `cart` would share an approved file. */
function unusedName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let count = 2; taken.has(collisionKey(name)); count++) name = `${wanted}-${count}`;
  taken.add(collisionKey(name));
  return name;
}
