const COLUMNS = 80;
const LIST_MARK = /^(?:-|\d+\.) /;

/** Markdown's paragraphs and list items, wrapped for a terminal. */
export function reflowed(markdown: string): string[] {
  const blocks = markdown.trim().replace(/(?<=.)\n(?!\n|- |\d+\. | {4}) */g, " ");
  return blocks
    .split("\n")
    .flatMap((block) => wrapped(block, " ".repeat(LIST_MARK.exec(block)?.[0].length ?? 0)));
}

/** Code is never broken, so that it can be copied. */
export function wrapped(text: string, indent: string): string[] {
  const [first = "", ...words] = text.match(/ *(?:`[^`]*`|\S)+/g) ?? [];
  const lines = [first];
  for (const word of words) {
    const line = lines.pop() ?? "";
    lines.push(...(line.length + word.length <= COLUMNS ? [line + word] : [line, indent + word.trimStart()]));
  }
  return lines;
}
