import { AsyncLocalStorage } from "node:async_hooks";
import type { Job } from "./job";
import { Journal } from "./journal";
import type { Answer, Take } from "./take";

/** Whose code is running: the module's, for some call, or a collaborator's that it has called. */
type Context =
  | { readonly take: Take; readonly answering?: undefined }
  | { readonly take?: Take; readonly answering: Answer | "nobody" };

/** What the parts of a recording share in one process. */
export class Recorder {
  readonly journal: Journal;
  /** It is set while the module loads. */
  loading?: Take;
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
  get take(): Take | undefined {
    const { context } = this;
    return context === undefined ? this.loading : context.answering ? undefined : context.take;
  }

  inside<Result>(take: Take, action: () => Result): Result {
    return this.contexts.run({ take }, action);
  }

  /** What a collaborator does to answer is not recorded, since it will not happen again. */
  outside<Result>(take: Take | undefined, answer: Answer | undefined, action: () => Result): Result {
    return take === undefined ? action() : this.contexts.run({ take, answering: answer ?? "nobody" }, action);
  }
}
