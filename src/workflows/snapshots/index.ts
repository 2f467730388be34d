// Moves a project's snapshots over. Only what has just matched its snapshot is approved, and a file that does not end green is put back.
import path from "node:path";
import { UserError } from "../../core/errors";
import { foldersUpTo, relativeName } from "../../core/paths";
import { configFileFor } from "../../run/cases/config";
import { readSource } from "../../run/loader/files";
import { onExit } from "../../run/process/on-exit";
import { textsOf } from "../../search/knowledge/project-texts";
import { isFile, isFolder } from "../../store/files";
import { isCasesFile, scanProject } from "../../suites/project";
import type { Change } from "../init/new-files";
import { protectMasters } from "../init/protect-masters";
import { Move, type Left } from "./move";
import { SNAPSHOT_CALL } from "./rewrite";
import { TestRunner, type Results } from "./run-tests";

export interface MovedSnapshots {
  readonly files: readonly { readonly file: string; readonly approved: number }[];
  /** The tests whose property matchers became scrubbers, which check no type. */
  readonly loosened: readonly { readonly file: string; readonly line: number }[];
  readonly left: readonly Left[];
  readonly changes: readonly Change[];
}

const SERIALIZES = /\baddSnapshotSerializer\(|\bsnapshotSerializers\b/;

export async function moveSnapshots(root: string): Promise<MovedSnapshots> {
  const testFiles = [...scanProject(root).stems.values()]
    .flat()
    .filter((file) => !isCasesFile(file) && SNAPSHOT_CALL.test(readSource(file)));
  if (testFiles[0] === undefined) throw new UserError("No test file here has a snapshot assertion.");
  const runner = new TestRunner(root);
  if (
    !foldersUpTo(path.parse(root).root, root).some((folder) =>
      isFolder(path.join(folder, "node_modules", "golden-assay")),
    )
  )
    throw new UserError("The tests will import golden-assay, so install it in this project first.");
  requirePrinters(root, testFiles[0]);

  const moves = testFiles.map((file) => new Move(root, file, runner.name));
  const putBackUnfinished = onExit(() => moves.forEach((move) => move.putBackUnlessFinished()));
  const runAll = async (
    some: readonly Move[],
    take: (move: Move, results: Results) => void,
  ): Promise<void> => {
    const open = some.filter((move) => move.units.length > 0);
    const results = open.length > 0 ? await runner.run(open.map(({ file }) => file)) : undefined;
    if (results) for (const move of open) take(move, results);
  };
  try {
    await runAll(moves, (move, results) => move.leaveFailing(results));
    for (let unsettled = moves; unsettled.length > 0;) {
      const again: Move[] = [];
      for (const move of unsettled) move.rewrite();
      await runAll(unsettled, (move, results) => move.leaveClashing(results) && again.push(move));
      unsettled = again;
    }
    for (const move of moves) move.approve();
    await runAll(moves, (move, results) => move.finishIfGreen(results));
  } finally {
    putBackUnfinished();
  }
  const files = moves.flatMap(({ file, approved }) =>
    approved > 0 ? { file: relativeName(root, file), approved } : [],
  );
  return {
    files,
    loosened: moves.flatMap(({ file, approved, units }) =>
      units.flatMap(({ scrubs, line }) =>
        scrubs && approved > 0 ? { file: relativeName(root, file), line } : [],
      ),
    ),
    left: moves.flatMap(({ left }) => left),
    changes: files.length > 0 ? protectMasters(root, ["*.approved.*"]) : [],
  };
}

/** Without its serializer, a value might print as nothing, and pass for ever. */
function requirePrinters(root: string, testFile: string): void {
  const manifest = path.join(root, "package.json");
  const texts = [
    ...textsOf({ root }).texts,
    { file: manifest, text: isFile(manifest) ? readSource(manifest) : "" },
  ];
  const user = texts.find(({ file, text }) => !file.endsWith(".md") && SERIALIZES.test(text));
  const config = configFileFor(testFile);
  if (user && !(config && /\bprinters\b/.test(readSource(config))))
    throw new UserError(
      `${relativeName(root, user.file)} sets a snapshot serializer. List it under printers in assay.config.js, and then run this again.`,
    );
}
