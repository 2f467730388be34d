// Contained effects: what code writes, sends or starts becomes a line of its text, and does not happen.
import type { Realm } from "../realm";
import { containFiles } from "./files";
import { Guard, type Containment } from "./guard";
import { containNetwork } from "./network";
import { containProcesses } from "./processes";

export { callersFiles } from "./guard";
export { Overlay } from "./overlay";

/** The guards stay for good, since code may still be running after its input has ended. They act only while `current` gives something. */
export function installGuards(realm: Realm, current: () => Containment | undefined, isShared: boolean): void {
  const guard = new Guard(current, isShared);
  containFiles(guard);
  containNetwork(guard, realm);
  containProcesses(guard, realm);
}
