// The matches of one test file whose masters stand in the file itself.
import path from "node:path";
import type { Ending } from "../core/function-output";
import { lazy } from "../core/lazy";
import { literally } from "../core/literally";
import { textFromBytes } from "../core/lossless-text";
import { soleOutputOf, type Leniency, type Ran } from "../core/outputs";
import { judgedCase, withNote, type CaseResult } from "../core/verdict";
import { discard, readIfPresent } from "../store/files";
import { setInlineMark } from "../store/inline";
import { judge, needsTolerance } from "../store/judge";
import { fingerprintOf } from "../store/marks";
import { masterAt } from "../store/names";

const literals = lazy(() => require("../core/inline-literal") as typeof import("../core/inline-literal"));

/** A string that could be taken for another value's text is put in quotes. */
const LIKE_A_VALUE =
  /^(?:-?[\d.]+(?:e[+-]\d+|n)?|NaN|-?Infinity|true|false|null|".*"|[^\n]*(?:\{\}|\[])|.*,\n[}\]])$/s;

export class InlineMatches {
  /** The text that each call has had, by its place among the file's. */
  private readonly seen = new Map<number, { text: string; received: string; isPending: boolean }>();
  private readonly file = lazy(() => {
    const source = textFromBytes(readIfPresent(this.testFile) ?? Buffer.alloc(0));
    return {
      fingerprint: fingerprintOf([this.testFile]),
      calls: literals().inlineCallsIn(this.testFile, source),
    };
  });

  constructor(private readonly testFile: string) {}

  /** `written` is the literal that the call was given. */
  judge(
    { id, base }: { id: string; base: string },
    ran: Ran,
    ending: Ending,
    written: string | undefined,
    leniency: Leniency,
  ): CaseResult {
    const given = soleOutputOf(ran);
    if (given?.kind !== "text")
      throw new Error("Bytes cannot be approved inline. Give them a file of their own.");
    const isString = ending.kind === "returned" && typeof ending.value === "string";
    const text = !isString
      ? given.text.replace(/\n$/, "")
      : LIKE_A_VALUE.test(given.text)
        ? `"${given.text}"`
        : given.text;
    const approved = written === undefined ? undefined : literals().textInLiteral(written);
    const [master, output] = [
      { ...masterAt(base, "txt"), inline: { text: approved } },
      { kind: "text", text } as const,
    ];
    const mismatch = judge(master, output, leniency);
    setInlineMark(master, undefined);
    try {
      const call = this.callThatHas(written, mismatch !== undefined);
      this.requireOneValue(call, { text, received: master.received, isPending: mismatch !== undefined });
      if (mismatch && !mismatch.unsaved)
        setInlineMark(master, {
          testFile: path.basename(this.testFile),
          fingerprint: this.file().fingerprint,
          call,
          approved,
        });
    } catch (error) {
      discard(master.received);
      throw error;
    }
    const result = judgedCase(id, mismatch ? [mismatch] : [], ran);
    return !mismatch && needsTolerance(master, output, leniency) ? withNote(result, "tolerance") : result;
  }

  /** The stack's lines are the compiled file's unless the runner maps them, so the literal must agree too. */
  private callThatHas(written: string | undefined, isNeeded: boolean): number {
    const { calls } = this.file();
    const frame = new RegExp(`${literally(path.basename(this.testFile))}(?:\\?[^:]*)?:(\\d+):\\d+`);
    const line = Number(frame.exec(new Error().stack ?? "")?.[1]);
    const alike = calls.filter((call) => call.written === written);
    const [here, rival] =
      alike.length === 1 ? alike : alike.filter(({ lines }) => lines[0] <= line && line <= lines[1]);
    if (here && !rival) return calls.indexOf(here);
    if (!isNeeded) return -1;
    throw new Error(
      "An inline match must stand in the test file, on a line of its own, with a plain literal or none.",
    );
  }

  /** One literal cannot hold the values of a whole loop or table. */
  private requireOneValue(call: number, now: { text: string; received: string; isPending: boolean }): void {
    const earlier = this.seen.get(call);
    if (!earlier) return void (call >= 0 && this.seen.set(call, now));
    if (
      earlier.text === now.text ||
      earlier.received === now.received ||
      (!earlier.isPending && !now.isPending)
    )
      return;
    discard(earlier.received);
    throw new Error(
      "This inline match has met two different values. In a loop or a table, match with a file for each.",
    );
  }
}
