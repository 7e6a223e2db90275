/** How many requests are laid out at a time. The rest wait in a template, so that a large page opens quickly. */
export const PAGE_SIZE = 50;

export const STYLE = `
.request { padding: .5rem 0; border-top: 1px solid var(--line); } .request > * { margin: .2rem 0; }
.request > p { font-size: .875rem; } .request pre { max-height: 22rem; overflow-y: auto; unicode-bidi: plaintext; }
.request pre + pre { background: none; border: 1px dashed var(--line); } .request pre + pre::before { content: "Sent: "; color: var(--muted); }
mark { border-radius: 3px; color: var(--card); background: var(--bad); font-weight: 700; }
mark.unknown, mark.altered { background: var(--warn); } mark.unknown { font-style: italic; } s { color: var(--good); }
#filters { display: flex; flex-wrap: wrap; gap: .5rem; } #filters > * { flex: 1 1 14rem; min-width: 0; }
td:has(button), td:has(button) ~ td { vertical-align: top; }
td button { padding: 0; border: 0; color: var(--accent); background: none; text-align: left; text-decoration: underline; cursor: pointer; }
`;

export const SCRIPT = `
const [list, rest, group, search, count, more] = ["list", "rest", "group", "search", "count", "more"].map((id) => document.getElementById(id));
const all = [...list.children, ...rest.content.children];
const texts = new Map();
const textOf = (item) => texts.get(item) ?? texts.set(item, item.textContent.toLowerCase()).get(item);
let shown = ${PAGE_SIZE};
function update() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const inGroup = (item) => group.value === "" || item.dataset.groups.split(" ").includes(group.value);
  const found = all.filter((item) => inGroup(item) && words.every((word) => textOf(item).includes(word)));
  list.replaceChildren(...found.slice(0, shown));
  count.textContent = "Showing " + list.children.length + " of " + found.length.toLocaleString("en") + " that match.";
  more.hidden = found.length <= shown;
}
function restart() {
  shown = ${PAGE_SIZE};
  update();
}
group.addEventListener("change", restart);
search.addEventListener("input", restart);
more.addEventListener("click", () => {
  shown += ${PAGE_SIZE};
  update();
});
for (const button of document.querySelectorAll("td button")) {
  button.addEventListener("click", () => {
    [group.value, search.value] = [button.value, ""];
    restart();
    group.scrollIntoView();
    group.focus();
  });
}
update();
`;
