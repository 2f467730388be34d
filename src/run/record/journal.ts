// Writes each call down as soon as it can, since Ctrl-C may end the process with no warning.
import { openSync, writeSync } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers";
import { threadId } from "node:worker_threads";
import { fieldOf } from "../../core/errors";
import { attempt } from "../../core/print/reflection";
import { replyStep } from "../../core/script/replies";
import { partsOf, scalar, type Script } from "../../core/script/script";
import { spellStep } from "../../core/script/spell";
import { namesToldApart } from "./given";
import { FAILED, MAX_CALLS, MAX_JOURNAL_MIB, TOTALS, type Entry, type Job } from "./job";
import { ScriptSecrets } from "./script-secrets";
import { scriptOf, type RecordedCall } from "./recorded-call";
import { expressionOf } from "./values";

// These are kept from before any test could replace them.
const [open, write, soon] = [openSync, writeSync, setImmediate];

const MAX_UNWRITTEN = 200;
const MAX_RECENT = 500;
const MAX_SCRIPT = 100_000;

export class Journal {
  calls = 0;
  private readonly secrets: ScriptSecrets;
  private readonly file: string;
  private readonly unwritten = new Set<RecordedCall>();
  private readonly recent = new Set<string>();
  private descriptor?: number;
  private bytes = 0;
  private isScheduled = false;

  constructor(private readonly job: Job) {
    this.secrets = new ScriptSecrets(job);
    this.file = path.join(job.folder, `${process.pid}-${threadId}-${process.hrtime.bigint()}`);
    process.on("exit", () => this.flush());
  }

  get isFull(): boolean {
    return this.calls >= MAX_CALLS || this.bytes >= MAX_JOURNAL_MIB * 2 ** 20;
  }

  /** Call this whenever a call has gained something. */
  touch(recorded: RecordedCall): void {
    if (recorded.step === undefined) return;
    if (this.unwritten.size >= MAX_UNWRITTEN) this.flush();
    this.unwritten.add(recorded);
    if (this.isScheduled) return;
    this.isScheduled = true;
    soon(() => {
      this.isScheduled = false;
      this.flush();
    });
  }

  flush(): void {
    if (this.unwritten.size === 0) return;
    const entries = [...this.unwritten].flatMap((recorded) => this.entryFor(recorded) ?? []);
    this.unwritten.clear();
    const text = [...entries, { call: TOTALS, calls: this.calls, isFull: this.isFull }]
      .map((entry) => `${JSON.stringify(entry)}\n`)
      .join("");
    try {
      this.descriptor ??= open(this.file, "a", 0o600);
      const bytes = Buffer.from(text);
      for (let at = 0; at < bytes.length;) at += write(this.descriptor, bytes, at);
      this.bytes += bytes.length;
    } catch (error) {
      // The process has outlived the recording, or the disk is full. Neither may disturb it.
      this.bytes = Infinity;
      attempt(() => open(`${this.file}${FAILED}${fieldOf(error, "code")}`, "a"));
    }
  }

  /** The arguments of a request or of a call to a collaborator. */
  noticeSent(parameters: readonly unknown[]): void {
    for (const each of parameters)
      attempt(() => this.secrets.noticeSent(expressionOf(each) ?? scalar(undefined)));
  }

  private entryFor(recorded: RecordedCall): Entry | undefined {
    const { id: call, callee, lineage } = recorded;
    const script = scriptOf(lineage);
    const problem =
      lineage.find((each) => each.problem)?.problem ??
      (recorded.waiting > 0
        ? "it was still waiting for an answer"
        : script
          ? undefined
          : "it was called back from another call");
    if (problem !== undefined || script === undefined) {
      recorded.isWritten = true;
      return { call, problem: [callee, problem ?? ""] };
    }

    const variables = this.job.variables.flatMap((name) => {
      const text = recorded.loading?.env[name] ?? process.env[name];
      if (text !== undefined) this.secrets.noticeVariable(name, text);
      return text === undefined ? [] : { name: `process.env.${name}`, value: scalar(text), callbacks: [] };
    });
    for (const each of lineage) this.noticeSecrets(each);
    const { clean, found } = this.secrets.cleaner();
    const spelled = (own: Script): string[] =>
      [...variables.map(replyStep), ...own].map((step) =>
        spellStep({ ...step, value: clean(step.value) }, "'"),
      );
    const plain = spelled(script);
    const secrets = found.size;
    // What the code sends may be made from a secret, in a form that nothing would recognise.
    const names = secrets === 0 ? namesToldApart(lineage, plain) : new Set<string>();
    const withArguments = names.size > 0 ? spelled(scriptOf(lineage, names) ?? script) : plain;
    const steps = found.size === 0 ? withArguments : plain;
    const text = steps.join("\n");
    if (text.length > MAX_SCRIPT) return { call, problem: [callee, "it holds too much data to review"] };
    if (!recorded.isWritten && this.recent.has(text)) return undefined;
    if (this.recent.add(text).size > MAX_RECENT) this.recent.clear();
    recorded.isWritten = true;
    return { call, steps, secrets: secrets || undefined, status: recorded.status };
  }

  private noticeSecrets({ step, parameters, answers }: RecordedCall): void {
    const items = step?.value.kind === "call" ? step.value.items : [];
    for (const [index, item] of items.entries()) this.secrets.notice(item, parameters[index]);
    for (const { name, about = "", value, callbacks } of answers) {
      // `findByToken` answers with a user, and `getToken` with a secret.
      const isOtherThing = name.endsWith("()") && partsOf([{ value }]).some(({ kind }) => kind === "record");
      this.secrets.notice(
        value,
        isOtherThing ? "" : /^[\w-]+$/.test(about) && this.secrets.isSecretName(about) ? about : name,
      );
      for (const item of callbacks.flatMap((each) => each.items)) this.secrets.notice(item);
    }
  }
}
