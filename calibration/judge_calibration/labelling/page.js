// One item at a time. The page moves on only when the server says that the answer is on disk.

const verdictButtons = [...document.querySelectorAll("[data-verdict]")];
const draftNotes = new Map();
let view = null;
let busy = false;

function draw(next) {
  view = next;
  const { at, total, done, item, answered, saved } = view;
  $("progress-text").textContent = `${item ? `Item ${at + 1} · ` : ""}${done} of ${total} labelled`;
  Object.assign($("progress"), { max: total, value: done });
  $("item").hidden = !item;
  $("finished").hidden = !!item;
  if (item) drawItem(at, item);
  drawReveal(answered ?? saved, answered ? "This item" : "Last answer, saved");
  drawControls();
  document.querySelector("section:not([hidden]) h1").focus();
  scrollTo(0, 0);
}

function drawItem(at, item) {
  const names = [item.task, item.agent, `requirement ${item.requirement}`, item.category];
  $("names").textContent = names.filter(Boolean).join(" · ");
  $("text").textContent = item.text || "The results hold no wording for it. Name the tasks with --set.";
  $("instruction").textContent = item.instruction ?? "";
  $("trouble").textContent = item.trouble ?? "";
  $("task").hidden = !item.instruction;
  $("trouble").hidden = !item.trouble;
  $("negated").hidden = !item.negated;
  $("browse").hidden = !item.has_files;
  const quotes = item.quotes.map((quote) => quoteFigure(at, quote));
  const hint = item.has_files ? "Open the files" : "Look at the work itself";
  $("quotes").replaceChildren(...quotes, remark(`${hint} for anything that is not quoted here.`));
}

function drawControls() {
  const { at, item, answered } = view;
  for (const button of verdictButtons) {
    button.disabled = !item;
    button.ariaPressed = answered?.verdict === button.dataset.verdict;
  }
  Object.assign($("note"), { value: answered?.note ?? draftNotes.get(at) ?? "", disabled: !item });
  $("back").disabled = at === 0 && !view.saved;
  $("forward").disabled = !answered;
}

function drawReveal(answer, heading) {
  $("reveal").hidden = !answer;
  $("reveal").replaceChildren();
  if (!answer) return;
  const { name, verdict, first, judge } = answer;
  const word = (said, text) => element("span", { className: `verdict ${said}` }, text ?? said);
  const mine = (said) => word(said, said === "unknown" ? "can't tell" : said);
  const changed = first === verdict ? [] : [" (changed from ", mine(first), " after the reveal)"];
  const chance = judge.p_pass === null ? "." : `, with p_pass ${judge.p_pass.toFixed(2)}.`;
  $("reveal").classList.toggle("differs", verdict !== judge.verdict);
  $("reveal").append(
    element("p", {}, element("b", {}, `${heading}: `), `${name}. You said `, mine(verdict),
      ...changed, ". The judge said ", word(judge.verdict), chance),
    element("p", { className: "muted reason" }, judge.reason),
  );
}

async function request(failure, url, body) {
  if (busy) return false;
  busy = true;
  try {
    draw(await ask(url, body));
    $("failure").hidden = true;
    return true;
  } catch (error) {
    $("failure").textContent = `${failure}: ${error.message}.`;
    $("failure").hidden = false;
    return false;
  } finally {
    busy = false;
  }
}

const noteChanged = () => $("note").value !== (view?.answered?.note ?? "");

function save(verdict) {
  // An untouched note is not sent, so that a stale tab cannot wipe one.
  const note = noteChanged() ? $("note").value : null;
  return view?.item && request("Not saved", address("answer"), { at: view.at, verdict, note });
}

async function go(at) {
  if (view?.answered && noteChanged() && !(await save(view.answered.verdict))) return;
  await request("Not loaded", address("item", at === undefined ? {} : { at }));
}

// The second click of a double click would answer the next item unseen.
for (const button of verdictButtons) {
  button.onclick = (event) => event.detail < 2 && save(button.dataset.verdict);
}
$("back").onclick = () => view && go((view.saved ?? { at: view.at - 1 }).at);
$("forward").onclick = () => view && go(view.at + 1);
$("browse").onclick = () => openFiles(view.at);
$("close").onclick = () => $("files").close();

$("note").oninput = () => view && draftNotes.set(view.at, $("note").value);
$("note").onkeydown = (event) => {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  $("text").focus({ preventScroll: true });
  if (event.key === "Enter" && view.answered && noteChanged()) go(view.at);
};

const [pass, fail, unknown] = verdictButtons;
const KEYS = {
  p: pass, f: fail, u: unknown, "?": unknown, n: $("note"), o: $("browse"),
  b: $("back"), arrowleft: $("back"), arrowright: $("forward"),
};

addEventListener("keydown", (event) => {
  const control = KEYS[event.key.toLowerCase()];
  const typing = event.target.tagName === "INPUT" || $("files").open;
  if (!control || control.hidden || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key that is held down would answer items unseen.
  if (event.repeat) return;
  if (control === $("note")) control.focus();
  else control.click();
});

go();
