// Ties the controls, the fragment and the keys to the grid and the list.
function change(changes) {
  Object.assign(state, changes);
  for (const key of CONTROLS) if (byId(key).value !== state[key]) byId(key).value = state[key];
  if ("find" in changes || "order" in changes) {
    arrangeGrid();
    grid.row = 1;
  }
  if ("task" in changes || "agent" in changes) followFilters();
  list.rows = filtered();
  drawGrid();
  drawList(0);
  drawCount();
  writeFragment();
}

function showFragment() {
  readFragment();
  change(state);
  const place = list.rows.findIndex(({ run, verdict }) => run.name === state.run && verdict.id === state.id);
  if (place >= 0) openVerdict(place);
  else reader.close();
}

function offer(id, choices) {
  for (const [value, label] of choices) byId(id).append(make("option", { value }, label));
  byId(id).parentElement.hidden = !choices.length;
}

function offerFilters() {
  const alike = (names) => [...new Set(names)].filter(Boolean).map((name) => [name, name]);
  offer("agent", alike(agents));
  offer("task", alike(tasks.map((task) => task.name)));
  offer("verdict", Object.entries(OUTCOMES));
  offer("category", alike(rows.map((row) => row.verdict.category).sort()));
  offer("flag", [...FLAGS].filter(([, flag]) => rows.some(flag.on)).map(([key, flag]) => [key, flag.label]));
}

function warnOfAddresses() {
  const count = runs.filter((run) => run.addressed).length;
  if (!count) return;
  const link = make("a", { href: "#flag=addressed" }, "See which");
  link.onclick = () => byId("list-title").scrollIntoView();
  const words = `The work in ${counted(count, "run")} has text that addresses the judge, which was not obeyed. `;
  byId("agents-title").before(make("p", { class: "notice small" }, words, link));
}

function clearFilters() {
  change(Object.fromEntries(FILTERS.map((key) => [key, ""])));
  focusList();
}

const showKeys = () => byId("keys").showModal();
const SHORTCUTS = { "?": showKeys, "/": () => byId("q").focus(), g: focusGrid, v: focusList, c: clearFilters };

document.onkeydown = (event) => {
  const typing = event.target.matches("input, select");
  const covered = byId("keys").open || (reader.open && event.key !== "?");
  if (typing || covered || event.ctrlKey || event.metaKey || event.altKey || !SHORTCUTS[event.key]) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
};

for (const [id, focus] of [["q", focusList], ["find", focusGrid]]) {
  byId(id).onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    focus();
  };
}
for (const key of CONTROLS) byId(key).oninput = () => change({ [key]: byId(key).value });
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close").onclick = () => dialog.close();
  dialog.onmousedown = (event) => event.target === dialog && dialog.close();
}
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
byId("show-keys").onclick = showKeys;
byId("clear").onclick = clearFilters;
window.onhashchange = showFragment;
offerFilters();
warnOfAddresses();
showFragment();
