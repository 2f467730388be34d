import { all, one, onInput } from "./elements";

export function enableFilter(): void {
  const search = one<HTMLInputElement>("input[type=search]");
  const entries = all(".entry").map((element) => ({
    element,
    name: plain(one(".name", element).textContent),
    files: (JSON.parse(element.dataset.files ?? "[]") as string[]).map(plain),
  }));
  let latest = "";

  onInput(() => {
    const kinds = all<HTMLInputElement>("nav :checked").map(({ value }) => value);
    const wanted = plain(search.value.trim());
    if (latest === `${kinds.join()} ${wanted}`) return;
    latest = `${kinds.join()} ${wanted}`;
    for (const { element, name, files } of entries) {
      const isMeant = name.includes(wanted) || files.some((file) => isNamedBy(file, wanted));
      element.hidden = !kinds.includes(element.dataset.kind ?? "") || !isMeant;
    }
    const shown = entries.filter(({ element }) => !element.hidden);
    one("nav output").textContent = `${shown.length} shown`;
    if (shown.length === 1) shown[0]?.element.setAttribute("open", "");
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
}

/** Every file ends alike, so a part of only its ending names none. */
function isNamedBy(file: string, wanted: string): boolean {
  const at = file.indexOf(wanted);
  return at >= 0 && at < file.replace(/\.(?:approved|received)(?:\.[^.]*)?$/, "").length;
}

function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
