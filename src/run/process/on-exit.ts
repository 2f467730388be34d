/** Arranges for `cleanUp` to run when the process exits. Returns a function that runs it sooner instead. */
export function onExit(cleanUp: () => void): () => void {
  process.setMaxListeners(process.getMaxListeners() + 1);
  // Last in, first out: a program is ended before the folder that it writes in is removed.
  process.prependOnceListener("exit", cleanUp);
  let isDone = false;
  return () => {
    if (isDone) return;
    isDone = true;
    process.off("exit", cleanUp);
    process.setMaxListeners(process.getMaxListeners() - 1);
    cleanUp();
  };
}
