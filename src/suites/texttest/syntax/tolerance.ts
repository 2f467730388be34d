import { splitLines } from "../../../core/diff/line-diff";

interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
}

const NUMBER = /([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i;

/** The received text, with each line whose numbers are near enough put back to the expected one. */
export function forgiven(expected: string, received: string, tolerance: Tolerance): string {
  if (tolerance.absolute === 0 && tolerance.relative === 0) return received;
  const expectedLines = splitLines(expected);
  return splitLines(received)
    .map((line, index) => {
      const wanted = expectedLines[index] ?? line;
      return wanted === line || isNear(wanted, line, tolerance) ? wanted : line;
    })
    .join("");
}

function isNear(expected: string, received: string, { absolute, relative }: Tolerance): boolean {
  const [wanted, got] = [expected.split(NUMBER), received.split(NUMBER)];
  return (
    wanted.length === got.length &&
    wanted.every((piece, index) => {
      if (piece === got[index]) return true;
      const isNumber = index % 2 === 1;
      const limit = Math.max(absolute, relative * Math.abs(Number(piece)));
      return isNumber && Number.isFinite(limit) && Math.abs(Number(piece) - Number(got[index])) <= limit;
    })
  );
}
