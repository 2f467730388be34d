import { MAX_CALLS, MAX_JOURNAL_MIB } from "../run/record/job";
import type { RecordResult } from "../workflows/record";
import { pinJson, pinReport } from "./pin";
import type { Style } from "./style";
import { abridged, counted, grouped, indented, paragraphs } from "./wording";
import { harmless } from "./harmless";

export function recordReport({ pinned, ending, journal, isService }: RecordResult, style: Style): string {
  if (ending === undefined || journal === undefined) return pinReport([pinned], style);
  const module = harmless(pinned.module);
  const hasFailed = ending.exitCode !== 0 && !ending.wasInterrupted && ending.signal !== "SIGINT";
  const failure = hasFailed
    ? [
        `The command failed, with ${ending.signal ?? `exit code ${ending.exitCode}`}.${journal.calls > 0 ? " What it did before that is kept." : ""}`,
      ]
    : [];
  if (journal.failure !== undefined)
    failure.push(
      harmless(
        `Calls could not be written down in ${journal.failure}. Make room, or set TMPDIR to another folder.`,
      ),
    );
  if (journal.calls === 0 && journal.failure !== undefined) return paragraphs([], failure);
  if (journal.calls === 0 && isService)
    return paragraphs(
      [],
      [...failure, "No request came while the command ran. Use the service, and then stop it with Ctrl-C."],
    );
  if (journal.calls === 0) {
    const cause = journal.loading
      ? "It was loaded, but no other module called its exports. Name a module that the command calls into."
      : "No process loaded it. The command may run a built or bundled copy, Jest in its ESM mode, or a program that drops NODE_OPTIONS.";
    return paragraphs([], [...failure, `The command never called ${module}. ${cause}`]);
  }
  const noun = isService ? "request" : "call";
  const unstored = journal.unstored.map(({ name, reason, count }) =>
    harmless(`${name}, ${counted(count, noun)}: ${reason}`),
  );
  const summary = [
    ...failure,
    `Recorded ${counted(journal.calls, noun)} of ${module}.`,
    ...(isService
      ? ["Headers that only describe the transfer or the client, such as host and user-agent, were left out."]
      : []),
    ...(journal.isFull && journal.failure === undefined
      ? [
          `Recording stopped at its limit: ${grouped(MAX_CALLS)} calls or ${MAX_JOURNAL_MIB} MiB in one process.`,
        ]
      : []),
    ...(unstored.length > 0 ? ["Could not be stored:", ...indented(abridged(unstored))] : []),
    ...(pinned.strayed > 0
      ? [
          `${counted(pinned.strayed, isService ? "replay" : "kept script")} took another path than the real ${noun}, perhaps for want of a secret.`,
        ]
      : []),
  ];
  const inputs = pinned.changes.find(({ file }) => file.endsWith(".inputs.json"))?.file;
  const warning = `${journal.hasSecrets ? "Values that looked like secrets were replaced. " : ""}${harmless(inputs ?? "")} holds real data: read it before you commit it.`;
  return `\n${paragraphs(summary)}\n${pinReport([pinned], style)}${inputs ? `${style.colors.yellow(warning)}\n` : ""}`;
}

export function recordJson({ pinned, ending, journal }: RecordResult): object {
  return {
    ...pinJson([pinned]),
    calls: journal?.calls ?? 0,
    unstored: journal?.unstored ?? [],
    failure: journal?.failure,
    command: ending && { exitCode: ending.exitCode, signal: ending.signal },
  };
}
