const LOOK_BACK = 500;
const MAX_LENGTH = 400;
const DECORATED = /^(?:[-=*#~_]{2,}|#)\s*(?=.*[\p{L}\p{N}])/u;
const DECORATION = /^[-=*#~_\s]+|(?<![-=*#~_\s])[-=*#~_\s]+$/g;

/** The heading of the section that holds a line, going by how text is commonly laid out. */
export function headingAbove(lines: readonly string[], index: number): string | undefined {
  const above = lines.slice(Math.max(0, index - LOOK_BACK), index).map((line) => line.slice(0, MAX_LENGTH));
  const heading =
    above.findLast(isMarkedAsHeading) ?? parentOf(lines[index] ?? "", above) ?? startOfParagraph(above);
  return heading?.replace(DECORATION, "");
}

function isMarkedAsHeading(line: string): boolean {
  return DECORATED.test(line) || /^(\[[^[\]]+\]|\S.*:)\s*$/.test(line);
}

function parentOf(line: string, above: readonly string[]): string | undefined {
  const indent = line.search(/\S/);
  return above.findLast((candidate) => hasWords(candidate) && candidate.search(/\S/) < indent);
}

function startOfParagraph(above: readonly string[]): string | undefined {
  const start = above.findLastIndex((line) => line.trim() === "") + 1;
  return start > 0 ? above.slice(start).find(hasWords) : undefined;
}

function hasWords(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line);
}
