// One verdict with all that stands behind it, in a dialog over the list.
const reader = byId("reader");

function openVerdict(place) {
  drawList(place);
  const row = list.rows[list.place];
  Object.assign(state, { run: row.run.name, id: row.verdict.id });
  writeFragment();
  byId("reading").replaceChildren(make("div", {}, verdictParts(row)));
  drawPager("neighbours", list.place, 1, list.rows.length, openVerdict);
  if (!reader.open) {
    reader.showModal();
    byId("reading").focus();
  }
  byId("reading").scrollTop = 0;
}

function verdictParts(row) {
  const { run, verdict } = row;
  const part = (title, items, draw) => items && [make("h3", {}, title), draw(items)].flat();
  const bullets = (lines) => make("ul", {}, lines.map((line) => make("li", {}, line)));
  const quotes = (items) => items.map(quoteOf);
  return [
    small(run.agent, run.task, verdict.id, verdict.category, run.verdicts && `run's score ${range(run)}%`),
    make("h2", { id: "requirement" }, verdict.text),
    make("p", {}, outcome(verdict.verdict), " ", make("span", { class: "muted small" }, chance(verdict.p)), flags(row)),
    make("p", { class: "reason" }, verdict.reason),
    verdict.wrongStep !== undefined && make("p", { class: "fail" }, `First went wrong at step ${verdict.wrongStep}.`),
    part("Evidence", verdict.quotes, quotes),
    part("Searched", verdict.searched, bullets),
    part("Claims", claimsWorthShowing(verdict), (claims) => claims.map(claimOf)),
    part("The words that this requirement was made from", verdict.sources, quotes),
    part("Text in this work that addresses the judge, and was not obeyed", run.addressed, quotes),
    part("Faults found by exploring this app", run.faults, quotes),
    part("Steps taken", verdict.steps, stepsOf),
    part("Not read in this work", run.skipped, bullets),
    part("Provenance", run.judge, () => provenanceOf(row)),
  ];
}

function small(...parts) {
  const said = parts.filter(Boolean).map((part, index) => [index && " · ", make("bdi", {}, part)]);
  return make("p", { class: "muted small" }, said);
}

// A lone claim often says again what the verdict has said.
function claimsWorthShowing({ claims, text, reason }) {
  const repeats = (claim) => claim.text === text && claim.reason === reason && !claim.votes;
  return claims?.length === 1 && repeats(claims[0]) ? undefined : claims;
}

function quoteOf(quote) {
  const { first, lines, marked = [0, lines.length] } = quote.context ?? quote;
  const line = (text, index) =>
    make(index >= marked[0] && index < marked[1] ? "mark" : "span", { "data-line": first && first + index }, text);
  const remarks = [
    quote.more && `And ${counted(quote.more, "more line")}, in the saved result.`,
    quote.noContext && "The lines around it are left out, to keep this page small.",
    quote.noPicture,
  ];
  return make(
    "figure",
    { class: "quote" },
    make("figcaption", {}, quote.title ?? quote.where, make("span", { class: "muted" }, quote.note ?? quote.kind)),
    make("pre", {}, lines.map(line)),
    quote.picture !== undefined && make("img", { src: picture(quote.picture), alt: `The screen after ${quote.where}` }),
    remarks.some(Boolean) && small(...remarks),
  );
}

function claimOf(claim) {
  const cells = (tag, contents, attributes) => contents.map((content) => make(tag, attributes, content));
  const vote = (one) => make("tr", {}, cells("td", [one.model, outcome(one.verdict), one.p?.toFixed(2), one.reason]));
  const headings = make("tr", {}, cells("th", ["Judge", "Vote", "p_pass", "Reason"], { scope: "col" }));
  return make(
    "div",
    { class: "card" },
    make("p", {}, outcome(claim.verdict), " ", make("b", {}, claim.text)),
    make("p", { class: "reason" }, claim.reason),
    small(chance(claim.p), `decided by ${claim.by}`, ...(claim.cites ?? [])),
    claim.votes && make("div", { class: "scroll" }, make("table", {}, make("thead", {}, headings), make("tbody", {}, claim.votes.map(vote)))),
  );
}

function stepsOf(steps) {
  return make("ol", {}, steps.map(([slot, said]) => make("li", {}, make("b", {}, slot), " ", said)));
}

function provenanceOf({ run, verdict }) {
  const facts = [
    ["run", run.name],
    ["weight", `${verdict.weight}${verdict.needs ? `; needs ${verdict.needs.join(", ")}` : ""}`],
    ...run.judge,
    ["usage", verdict.usage],
    ...(verdict.hashes ?? []).map(([name, hash]) => [`hash of ${name}`, make("code", {}, hash)]),
  ];
  return make("dl", {}, facts.map(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
}

reader.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openVerdict(list.place + step);
};

// The list may have been drawn again since, so the browser cannot give the focus back itself.
reader.onclose = () => {
  if (reader.open) return;
  Object.assign(state, { run: "", id: "" });
  writeFragment();
  focusList();
};
