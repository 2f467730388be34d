// Contained effects: what code writes, sends or starts becomes a line of its text, and does not happen.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { UserError } from "../../../core/errors";
import { lazy } from "../../../core/lazy";
import type { Note } from "../../../core/outputs";
import { foldersUpTo, relativeName } from "../../../core/paths";
import { attempt, Thrown } from "../../../core/print/reflection";
import { rulesOf, type Rules } from "../../../core/releases";
import type { Running } from "../../running";
import type { KnownSecrets } from "../../secrets/known-secrets";
import type { Printout } from "../printout";
import { callersFiles } from "./callers";
import { containDatabases } from "./databases";
import { containFiles } from "./files";
import { Overlay } from "./files/overlay";
import { realView, viewWithoutSecrets } from "./files/views";
import { Guard, type Containment } from "./guard";
import { containNetwork } from "./network";
import { containProcesses } from "./processes";
import { refuseTheRest } from "./refusals";
import { seedCrypto } from "./seeded-crypto";

const earlier = lazy(() => require("./files/earlier/overlay") as typeof import("./files/earlier/overlay"));

export interface Surroundings {
  readonly running: Running;
  readonly printout: () => Printout;
  readonly random: () => number;
  /** With these, the code sees the disk without its secrets. */
  readonly secrets?: KnownSecrets;
}

/** The guards of a walled process. They stay for good, since code may still be running after its input has ended. */
export class Effects {
  private readonly guard = new Guard(() => this.containment());
  private readonly view;
  private rules = rulesOf({});
  private overlay: Containment["overlay"];

  constructor(private readonly surroundings: Surroundings) {
    const { running, printout, secrets, random } = surroundings;
    const onHidden = (note: Note): void => void printout().notes.add(note);
    this.view = secrets ? viewWithoutSecrets(running.root, secrets, onHidden) : realView;
    this.overlay = new Overlay(this.view);
    containFiles(this.guard);
    containNetwork(this.guard);
    containProcesses(this.guard);
    containDatabases(this.guard);
    seedCrypto(this.guard, random);
    refuseTheRest(this.guard);
    syncBuiltinESMExports();
  }

  /** Forgets all that has been written. */
  startAfresh(rules: Rules = rulesOf({})): void {
    this.rules = rules;
    this.overlay = rules.actsAsNode ? new Overlay(this.view) : new (earlier().EarlierOverlay)();
  }

  /** Puts a file in the overlay, as if it had always been there. */
  put(file: string, bytes: Buffer): void {
    const { overlay } = this;
    if (!(overlay instanceof Overlay)) return;
    this.guard.lifted(() => {
      for (const folder of foldersUpTo(path.parse(file).root, path.dirname(file)).reverse())
        if (!overlay.peek(folder)) overlay.make(overlay.locate(folder, true), "folder", 0o777);
      overlay.make(overlay.locate(file, false), "file", 0o666).bytes = bytes;
    });
    overlay.isChanged = true;
  }

  supply(file: string, example: string): void {
    const bytes = attempt(() => fs.readFileSync(example));
    if (bytes instanceof Thrown)
      throw new UserError(
        `files names ${relativeName(this.surroundings.running.root, example)}, which cannot be read`,
      );
    this.put(file, bytes as Buffer);
  }

  /** The text of a file that the running input has written. */
  writtenTextOf(file: string): string | undefined {
    const { overlay } = this;
    if (!(overlay instanceof Overlay) || !overlay.mayHaveChanged(file)) return undefined;
    return this.guard.lifted(() => {
      const entry = overlay.peek(file);
      const isNew =
        entry?.kind === "file" && (entry.isWritten || entry.origin?.path !== overlay.find(file).path);
      return isNew ? String(entry.bytes) : undefined;
    });
  }

  private containment(): Containment {
    const printout = this.surroundings.printout();
    return {
      overlay: this.overlay,
      rules: this.rules,
      replies: this.surroundings.running.replies,
      note: (...call) => printout.noteCall(...call),
      noteLater: (callee, read) => printout.unread.push(async () => printout.noteCall(callee, await read())),
      noteRefusal: (module) => (printout.stoppedIn ??= [module, ...callersFiles()]),
    };
  }
}
