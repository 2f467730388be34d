export const STYLE = `
:root { color-scheme: light dark;
  --page: #faf9f6; --card: #fff; --ink: #24211c; --faint: #68625a; --rule: #e2ded5; --band: #f4f2ec; --gold: #8a6100;
  --red: #b3261e; --red-line: #fdeceb; --red-word: #f7bdb8; --green: #1b6e35; --green-line: #e8f6ea; --green-word: #a9e2b4; }
@media (prefers-color-scheme: dark) { :root {
  --page: #161513; --card: #1f1e1b; --ink: #ebe7df; --faint: #a59f94; --rule: #38352f; --band: #282622; --gold: #e6b84c;
  --red: #ff8f87; --red-line: #3a201e; --red-word: #7a2f2a; --green: #74d18c; --green-line: #1a2e1f; --green-word: #245c32; } }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--gold); outline-offset: 2px; }
body { margin: 0 auto; max-width: 84rem; padding: 1.5rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
code, pre, table, .name { font: 13px/1.55 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
p, pre, .name { margin: .15rem 0; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; }
h1 { margin: 0 0 .4rem; font-size: 1.5rem; }
header > code { color: var(--gold); font-weight: 700; }
header p, figcaption { color: var(--faint); }
nav { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin: 1rem 0; }
input[type=search] { flex: 1 1 16rem; padding: .45rem .7rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }
input[type=checkbox] { accent-color: var(--gold); }
.entry { margin: .5rem 0; border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
.title { padding: .5rem .9rem; border-radius: 8px; }
summary { cursor: pointer; }
.body { padding: 0 .9rem .9rem; }
.kind { margin-right: .5rem; font-weight: 700; color: var(--gold); }
.bad .kind { color: var(--red); }
.good .kind { color: var(--green); }
table { width: 100%; margin-top: .7rem; border: 1px solid var(--rule); border-collapse: collapse; table-layout: fixed; }
col.number { width: 4rem; }
td, th { padding: 0 .6rem; text-align: left; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere; }
th { padding-block: .15rem; background: var(--band); color: var(--faint); font-weight: 400; }
thead th { color: var(--ink); font-weight: 700; }
td.number { color: var(--faint); text-align: right; user-select: none; }
.removed { background: var(--red-line); }
.doubt, .unreached { background: var(--band); }
.unreached td:last-child::after { content: "  ← not reached"; color: var(--gold); }
.added { background: var(--green-line); }
del, ins { border-radius: 2px; text-decoration: none; font-weight: 700; }
del { background: var(--red-word); }
ins { background: var(--green-word); }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; margin-top: .7rem; }
figure { margin: 0; min-width: 0; }
img { max-width: 100%; min-width: 2rem; border: 1px solid var(--rule); background: #fff; }
`;

export const SCRIPT = `
const search = document.querySelector("input[type=search]");
function filter() {
  const kinds = Array.from(document.querySelectorAll("nav :checked"), (box) => box.value);
  const entries = Array.from(document.querySelectorAll(".entry"));
  for (const entry of entries) {
    const name = entry.querySelector(".name").textContent.toLowerCase();
    entry.hidden = !kinds.includes(entry.dataset.kind) || !name.includes(search.value.toLowerCase());
  }
  document.querySelector("output").value = entries.filter((entry) => !entry.hidden).length + " shown";
}
addEventListener("input", filter);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
filter();
`;
