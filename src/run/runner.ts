import type { Crash } from "../core/outputs";
import type { Settings } from "../core/plan";
import type { Release } from "../core/releases";
import type { CasesService } from "./cases/cases-service";
import type { Version } from "./versions/version";

export interface CasesSource {
  readonly path: string;
  /** The text of a cases file that the tree itself lacks. */
  readonly borrowed?: string;
  /** The earlier release whose rules its scripts keep. */
  readonly release?: Release;
  /** With these, a process can run its inputs without opening it first. */
  readonly settings?: Settings;
}

export type Question = keyof CasesService;
export type Answer<Name extends Question> = Awaited<ReturnType<CasesService[Name]>> | Crash;

/** One version of the code, ready to be run. */
export interface VersionRunner {
  /** Calls a method of a cases file's service, and opens the file first if need be. */
  ask<Name extends Question>(
    file: CasesSource,
    question: Name,
    parameters: Parameters<CasesService[Name]>,
    limitMs?: number,
  ): Promise<Answer<Name>>;
  /** Every file that a cases file has loaded or sought on this runner or its pool, installed ones included. */
  importsOf(file: CasesSource): string[];
  /** Drops whatever the code has left in memory, where that can be done. */
  restart(): void;
}

/** A place to run the user's code: a child process for the command, or a test runner's own. */
export interface Runner {
  /** The time limit for one input. */
  readonly timeoutMs: number;
  /** Aborts when the work is called off. */
  readonly signal?: AbortSignal;
  on(version: Version): VersionRunner;
}
