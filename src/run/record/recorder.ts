import { AsyncLocalStorage } from "node:async_hooks";
import type { Job } from "./job";
import { Journal } from "./journal";
import type { Answer, RecordedCall } from "./recorded-call";

/** Whose code is running: the module's, for some call, or a collaborator's that it has called. */
type Context =
  | { readonly recorded: RecordedCall; readonly answering?: undefined }
  | { readonly recorded?: RecordedCall; readonly answering: Answer | "nobody" };

/** What the parts of a recording share in one process. */
export class Recorder {
  readonly journal: Journal;
  /** It is set while the module loads. */
  loading?: RecordedCall;
  /** Until the first call, a mock's objects may be kept by modules that the recorded one is yet to import. */
  isStartingUp = true;
  private readonly contexts = new AsyncLocalStorage<Context>();

  constructor(readonly job: Job) {
    this.journal = new Journal(job);
  }

  get context(): Context | undefined {
    return this.contexts.getStore();
  }

  /** The call that the running code is part of. */
  get recorded(): RecordedCall | undefined {
    const { context } = this;
    return context === undefined ? this.loading : context.answering ? undefined : context.recorded;
  }

  /** A promise or a response that the call was waiting for has come. */
  stopWaiting(recorded: RecordedCall, answer?: Answer): void {
    recorded.waiting--;
    if (answer) answer.cameAt = ++recorded.come;
    this.journal.touch(recorded);
  }

  inside<Result>(recorded: RecordedCall, action: () => Result): Result {
    return this.contexts.run({ recorded }, action);
  }

  /** What a collaborator does to answer is not recorded, since it will not happen again. */
  outside<Result>(
    recorded: RecordedCall | undefined,
    answer: Answer | undefined,
    action: () => Result,
  ): Result {
    return recorded === undefined
      ? action()
      : this.contexts.run({ recorded, answering: answer ?? "nobody" }, action);
  }
}
