/** The source of a regular expression that matches just this text. */
export function literally(text: string): string {
  return text.replace(/[\^$[\]{}()\\*?+|.]/g, "\\$&");
}
