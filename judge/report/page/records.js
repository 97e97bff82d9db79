// The records of `records.py`, and the filters on them, which live in the URL's fragment.
const byId = (id) => document.getElementById(id);
const embedded = (id) => JSON.parse(byId(id).textContent);

function unpacked(pool) {
  pool.forEach((value, place) => {
    if (!Array.isArray(value)) return;
    if (!(value[0] < 0)) return void (pool[place] = value.map((part) => pool[part]));
    const record = (pool[place] = {});
    pool[~value[0]].forEach((key, index) => (record[key] = pool[value[index + 1]]));
  });
  return pool;
}

const pool = unpacked(embedded("pool"));
const places = embedded("places");
const runs = places.runs.map((place) => pool[place]);
// A suite that is still running may have gained an agent since it was summed up.
const agents = [...new Set([...pool[places.agents], ...runs.map((run) => run.agent)])];
// A line that was not judged is listed too, so that no filter makes it look as if it were not there.
const rows = runs.flatMap((run) =>
  (run.verdicts ?? [{ id: "", verdict: "unjudged", text: run.name, reason: run.problem }]).map(
    (verdict) => ({ run, verdict }),
  ),
);

let pictures;
const picture = (number) => (pictures ??= embedded("pictures"))[number];

const OUTCOMES = { pass: "Pass", fail: "Fail", unknown: "Unknown", error: "Error", unjudged: "Not judged" };
const FLAGS = new Map([
  ["disagreed", { label: "Judges disagreed", on: (row) => row.verdict.disagreed }],
  ["addressed", { label: "Addresses the judge", on: (row) => row.run.addressed }],
]);
const FILTERS = ["q", "agent", "task", "verdict", "category", "flag"];
const CONTROLS = [...FILTERS, "find", "order"];
const state = {};

function readFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  for (const key of [...CONTROLS, "run", "id"]) state[key] = fragment.get(key) ?? "";
}

function writeFragment() {
  const fragment = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
  try {
    history.replaceState(null, "", `#${fragment}`);
  } catch {
    // A mail program's preview has no address to change, and the page works without one.
  }
}

function patterns(text) {
  const words = text.match(/\S+/g) ?? [];
  return words.map((word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
}

function mentions({ run, verdict }, word) {
  const has = (text) => text !== undefined && word.test(text);
  return (
    [verdict.id, verdict.text, verdict.reason, verdict.category, run.agent, run.task].some(has) ||
    verdict.claims?.some((claim) => has(claim.text) || has(claim.reason)) ||
    verdict.quotes?.some((quote) => has(quote.where) || quote.lines.some(has))
  );
}

function filtered() {
  const words = patterns(state.q);
  const fits = (key, value) => !state[key] || state[key] === value;
  return rows.filter(
    (row) =>
      fits("agent", row.run.agent) &&
      fits("task", row.run.task) &&
      fits("verdict", row.verdict.verdict) &&
      fits("category", row.verdict.category) &&
      (!state.flag || FLAGS.get(state.flag)?.on(row)) &&
      words.every((word) => mentions(row, word)),
  );
}
