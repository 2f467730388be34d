import { all, one, onInput } from "./elements";

export function enableFilter(): void {
  const search = one<HTMLInputElement>("input[type=search]");
  const entries = all(".entry").map((element) => ({
    element,
    text: plain(`${one(".name", element).textContent}\n${element.dataset.files ?? ""}`),
  }));
  let latest = "";

  onInput(() => {
    const kinds = all<HTMLInputElement>("nav :checked").map(({ value }) => value);
    const wanted = plain(search.value.trim());
    if (latest === `${kinds.join()} ${wanted}`) return;
    latest = `${kinds.join()} ${wanted}`;
    for (const { element, text } of entries)
      element.hidden = !kinds.includes(element.dataset.kind ?? "") || !text.includes(wanted);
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

function plain(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
