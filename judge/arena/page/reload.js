"use strict";
// A page opened from a file cannot ask whether that file changed, so it loads it again,
// and takes along what its reader had open, in view and in focus.
const live = document.getElementById("live");
const every = 1000 * Number(live.dataset.every);
const all = (selector) => [...document.querySelectorAll(selector)];
const scrollers = () => all(".scroll");
const focusable = () => all("a, summary, input, .scroll");
let touched = 0;

function restore({ open, top, scrolled, focus }) {
  for (const details of all("details[data-key]")) details.open = open.includes(details.dataset.key);
  scrollers().forEach((box, at) => box.scrollTo(...(scrolled[at] ?? [0, 0])));
  focusable()[focus]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

function reload() {
  const busy = Date.now() - touched < every || !getSelection().isCollapsed;
  if (!live.checked || busy) return;
  history.scrollRestoration = "manual";
  history.replaceState({
    open: all("details[data-key][open]").map((details) => details.dataset.key),
    top: scrollY,
    scrolled: scrollers().map((box) => [box.scrollLeft, box.scrollTop]),
    focus: focusable().indexOf(document.activeElement),
  }, "");
  location.reload();
}

if (history.state) restore(history.state);
for (const kind of ["keydown", "pointerdown", "wheel", "touchmove"]) {
  addEventListener(kind, () => { touched = Date.now(); }, { passive: true });
}
setInterval(reload, every);
