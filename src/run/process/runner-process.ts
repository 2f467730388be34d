import fs from "node:fs";
import path from "node:path";
// Under a test runner, the global ones may be fakes or a browser's.
import { clearInterval, clearTimeout, setInterval, setTimeout } from "node:timers";
import { UserError } from "../../core/errors";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "../../core/limits";
import { crash, death, timeOut, type Crash } from "../../core/outputs";
import { deferringCertificates } from "./extra-certificates";
import { heapFlags, heapMib } from "./v8-flags";
import { OutputFile } from "./output-file";
import { spawnGroup, type ProcessGroup } from "./process-group";
import type { RunnerService } from "./runner-service";
import { cleanVariables, walledVariables, wallFlags } from "./walls";
import type { ProcessKind } from "../sandbox/process-kind";
import { relocatedVariables, type Tree } from "../versions/tree";

type Method = keyof RunnerService;
type Answer<Name extends Method> = Awaited<ReturnType<RunnerService[Name]>>;

export interface Request {
  readonly method: Method;
  readonly parameters: readonly unknown[];
}

export type RunnerMessage =
  | { readonly kind: "heartbeat" }
  | ({ readonly kind: "answer"; readonly value: unknown } & ReturnType<RunnerService["news"]>)
  | { readonly kind: "failure"; readonly message: string };

const RESIDENT_MIB = 4096;
const MEMORY_POLL_MS = 100;
/** The process ends most time-outs itself, and is given this long to do so. */
const GRACE_MS = 1000;

export function commandFor(
  tree: Tree,
  kind: ProcessKind,
): { parameters: string[]; cwd: string; env: NodeJS.ProcessEnv } {
  const { root, lender, copy } = tree;
  const real = deferringCertificates(relocatedVariables(tree, process.env));
  const variables = kind === "open" ? real : walledVariables(kind === "clean" ? cleanVariables(real) : real);
  return {
    parameters: [
      ...heapFlags(),
      ...(kind === "open" ? [] : wallFlags()),
      path.join(__dirname, "runner-main.js"),
      kind,
      JSON.stringify({ root, lender, copy }),
    ],
    cwd: root,
    env: { ...variables, PWD: root, TZ: "UTC", NODE_NO_WARNINGS: "1" },
  };
}

/** A child process that runs user code, and is killed if that code hangs. It takes one call at a time. */
export class RunnerProcess {
  /** Why the process has ended, once it has. */
  death?: Crash;
  /** It holds something that no later input may meet. */
  isSpent = false;
  /** The files that it has loaded since this was last emptied. */
  newImports: string[] = [];
  maxResidentMib = RESIDENT_MIB;
  private readonly group: ProcessGroup;
  private readonly memoryGuard: NodeJS.Timeout;
  private onEvent: (event: RunnerMessage | Crash) => void = () => undefined;
  private readonly output = new OutputFile();

  constructor(tree: Tree, kind: ProcessKind) {
    const { parameters, ...options } = commandFor(tree, kind);
    this.group = spawnGroup(process.execPath, parameters, {
      ...options,
      stdio: ["ignore", this.output.descriptor, this.output.descriptor, "ipc"],
      serialization: "advanced",
    });
    const { leader } = this.group;
    leader.on("message", (message: RunnerMessage) => this.onEvent(message));
    leader.on("error", (error) => this.die(death(`failed: ${error.message}`)));
    leader.on("exit", () => this.group.kill());
    this.memoryGuard = setInterval(() => {
      if (this.output.size > MAX_OUTPUT_BYTES) this.die(crash(OUTPUT_TOO_LARGE));
      if (residentMib(leader.pid) > this.maxResidentMib)
        this.die(crash(`it ran out of memory (the limit is ${this.maxResidentMib} MiB, buffers included)`));
    }, MEMORY_POLL_MS).unref();
    leader.on("close", (code, signal) =>
      this.die(
        this.output.tail().includes("out of memory")
          ? crash(`it ran out of memory (the limit is ${heapMib()} MiB)`)
          : death(`ended with ${signal ?? `exit code ${code}`}`),
      ),
    );
  }

  /** `timeoutMs` bounds the silence between heartbeats, which is the time for one input. */
  call<Name extends Method>(
    method: Name,
    parameters: Parameters<RunnerService[Name]>,
    timeoutMs?: number,
  ): Promise<Answer<Name> | Crash> {
    if (this.death !== undefined) return Promise.resolve(this.death);
    return new Promise((resolve, reject) => {
      const watchdog =
        timeoutMs === undefined
          ? undefined
          : setTimeout(() => this.die(timeOut(timeoutMs)), timeoutMs + GRACE_MS);
      this.onEvent = (event) => {
        if (event.kind === "heartbeat") return void watchdog?.refresh();
        clearTimeout(watchdog);
        if (event.kind === "answer")
          [this.isSpent, this.newImports] = [event.isSpent, this.newImports.concat(event.imports)];
        if (event.kind === "failure") reject(new UserError(event.message));
        else resolve(event.kind === "answer" ? (event.value as Answer<Name>) : event);
      };
      // A failed send means that the process has ended, and "close" says why.
      this.group.leader.send({ method, parameters } satisfies Request, () => undefined);
    });
  }

  stop(): void {
    this.die(crash("the run was stopped"));
    // It cannot survive the signal, so there is no need to see it go.
    const { leader } = this.group;
    leader.unref();
    leader.channel?.unref();
  }

  private die(death: Crash): void {
    this.death ??= death;
    clearInterval(this.memoryGuard);
    this.group.kill();
    this.output.close();
    this.onEvent(this.death);
  }
}

/** Buffers lie outside the heap and its limit. Only Linux tells of them cheaply. */
function residentMib(pid: number | undefined): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  } catch {
    return 0;
  }
}
