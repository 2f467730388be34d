/** Bad input to an engine. `line` counts from 1, and is absent when the input was not text. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly reason: string,
    readonly line?: number,
  ) {
    super(line === undefined ? reason : `line ${line}: ${reason}`);
  }
}
