// Text enters the page only through `make`, as text nodes. The policy forbids every other way.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

const thousands = (number) => number.toLocaleString("en");
const counted = (count, noun) => `${thousands(count)} ${noun}${count === 1 ? "" : "s"}`;
const within = (number, count) => Math.max(0, Math.min(count - 1, number));
const pageStart = (place, size) => place - (place % size);
const outcome = (verdict) => make("span", { class: `outcome ${verdict}` }, OUTCOMES[verdict]);
const chance = (p) => (p === undefined ? "" : `p_pass ${p.toFixed(2)}`);

// Only a whole score reads as 100, and only nothing as 0.
function percent(share) {
  return share < 1e-9 || share > 1 - 1e-9 ? Math.round(share * 100) : within(Math.round(share * 100) - 1, 99) + 1;
}

function range({ low, high }) {
  return percent(low) === percent(high) ? `${percent(low)}` : `${percent(low)}–${percent(high)}`;
}

function flags(row) {
  const raised = [...FLAGS.values()].filter((flag) => flag.on(row));
  return raised.map((flag) => make("em", { class: "flag" }, flag.label));
}

// Its buttons are never `disabled`, which would take the focus from one on the last page.
function drawPager(id, start, size, total, turnTo) {
  const [words, earlier, later] = byId(id).children;
  const end = Math.min(start + size, total);
  byId(id).hidden = total <= size;
  words.textContent = `${thousands(start + 1)}${end > start + 1 ? `–${thousands(end)}` : ""} of ${thousands(total)}`;
  for (const [button, to] of [[earlier, start - size], [later, start + size]]) {
    const possible = to >= 0 && to < total;
    button.setAttribute("aria-disabled", !possible);
    button.onclick = () => possible && turnTo(to);
  }
}
