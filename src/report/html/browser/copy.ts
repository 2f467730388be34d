import { all, one, onClick, onInput } from "./elements";

const FEEDBACK_MS = 1500;

export function enableCopying(): void {
  onClick("button.copy", copy);
  onInput(showChosen);
}

async function copy(button: HTMLElement): Promise<void> {
  const code = button.previousElementSibling as HTMLElement;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page that is served without HTTPS has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), FEEDBACK_MS);
}

/** One command for all the ticked entries. */
function showChosen(): void {
  const bar = document.querySelector<HTMLElement>(".chosen");
  if (!bar) return;
  const words = all<HTMLInputElement>(".choice:checked").map(({ value }) => value);
  bar.hidden = words.length === 0;
  one("code", bar).textContent = [bar.dataset.command, ...words].join(" ");
}
