// A large entry comes packed, and is drawn when it is first opened.
import { all, one, onClick } from "./elements";
import { enablePictures } from "./pictures";

const drawings = new WeakMap<Element, Promise<void>>();

export function enableEntries(): void {
  for (const entry of all<HTMLDetailsElement>("details.entry")) {
    entry.addEventListener("toggle", () => void drawn(entry));
    if (entry.open) void drawn(entry);
  }
  onClick("button.unfold", (button) => {
    const fold = button.closest("tbody") as HTMLElement;
    fold.nextElementSibling?.removeAttribute("hidden");
    fold.remove();
  });
  onClick('a[href^="#"]', (link) => reveal(link.getAttribute("href") ?? ""));
  void reveal(location.hash);
}

function drawn(entry: Element): Promise<void> {
  if (!drawings.has(entry)) drawings.set(entry, draw(one(".body", entry)));
  return drawings.get(entry) as Promise<void>;
}

async function draw(body: HTMLElement): Promise<void> {
  const { packed } = body.dataset;
  if (packed !== undefined) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    // It is our own markup, in which every text was escaped before it was packed.
    body.innerHTML = await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
    ).text();
  }
  await Promise.all(all(".pictures", body).map(enablePictures));
}

/** A place's id starts with that of its entry. */
async function reveal(hash: string): Promise<void> {
  const entry = document.getElementById(/^#(entry\d+)/.exec(hash)?.[1] ?? "");
  if (!entry) return;
  entry.hidden = false;
  entry.setAttribute("open", "");
  await drawn(entry);
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLTableRowElement) lineAbove(target)?.after(target);
  target?.scrollIntoView({ block: "center" });
}

/** A line of code may have a screenful of notes, and the one that was asked for must stand next to it. */
function lineAbove(note: Element): Element | null {
  const above = note.previousElementSibling;
  return above === null || above.querySelector(".number") ? above : lineAbove(above);
}
