// The verdicts that pass the filters, a page at a time.
const VERDICTS_A_PAGE = 25;
const list = { rows, place: 0 };

function drawList(place = list.place) {
  list.place = within(place, list.rows.length);
  const start = pageStart(list.place, VERDICTS_A_PAGE);
  const shown = list.rows.slice(start, start + VERDICTS_A_PAGE);
  byId("list").replaceChildren(...shown.map((row, index) => listItem(row, start + index)));
  drawPager("verdict-pages", start, VERDICTS_A_PAGE, list.rows.length, drawList);
}

function drawCount() {
  const lost = list.rows.filter((row) => !row.run.verdicts).length;
  const words = counted(list.rows.length - lost, "verdict") + (lost ? `, ${counted(lost, "line")} not judged` : "");
  byId("count").textContent = list.rows.length ? words : "Nothing matches";
  byId("clear").hidden = !FILTERS.some((key) => state[key]);
}

function listItem(row, place) {
  const { run, verdict } = row;
  const lines = (first, second) => make("span", {}, make("span", {}, first), " ", make("span", { class: "muted" }, second), " ");
  const button = make(
    "button",
    { type: "button", tabindex: place === list.place ? 0 : -1, "aria-haspopup": "dialog" },
    lines(outcome(verdict.verdict), make("small", {}, chance(verdict.p))),
    lines([make("b", {}, verdict.id), " ", make("bdi", {}, verdict.text)], verdict.reason),
    lines([make("bdi", {}, run.agent), " · ", make("bdi", {}, run.task)], flags(row)),
  );
  button.onclick = () => openVerdict(place);
  return make("li", { "aria-posinset": place + 1, "aria-setsize": list.rows.length }, button);
}

const focusList = () => (byId("list").querySelector('[tabindex="0"]') ?? byId("q")).focus();

byId("list").onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -VERDICTS_A_PAGE, PageDown: VERDICTS_A_PAGE, Home: -Infinity, End: Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  drawList(list.place + step);
  focusList();
};
