// Quotes and files. The work's text only ever enters the page as text nodes.

const root = document.currentScript.dataset.root;
const $ = (id) => document.getElementById(id);
const address = (route, query = {}) => `${root}${route}?${new URLSearchParams(query)}`;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const link = (text, onclick) => element("button", { className: "link", onclick }, text);
const remark = (text) => element("p", { className: "muted small" }, text);

async function ask(url, body) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  let response, reply;
  try {
    response = await fetch(url, { ...request, signal: AbortSignal.timeout(90000) });
    reply = await response.json();
  } catch {
    throw new Error("judge label does not answer; run the same command again to resume");
  }
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function listing({ first, lines }, marked) {
  const rows = lines.map((text, index) => {
    const row = element("span", {}, text);
    if (first) row.dataset.line = first + index;
    if (marked && marked[0] <= first + index && first + index <= marked[1]) row.className = "marked";
    return row;
  });
  return rows.length > 0 && element("pre", {}, ...rows);
}

function picture(at, path) {
  const image = element("img", { src: address("picture", { at, path }), alt: path });
  image.onerror = () => image.replaceWith(remark("The image cannot be drawn."));
  return image;
}

function quoteFigure(at, quote) {
  const open = () => openFiles(at, quote.path, quote.marked);
  return element(
    "figure",
    { className: "quote" },
    element("figcaption", {}, quote.path ? link(quote.where, open) : quote.where),
    quote.stale && remark("The file has changed since it was judged. This is what it held then."),
    listing(quote, quote.marked),
    quote.picture && picture(at, quote.path),
  );
}

function openFiles(at, path, marked) {
  $("filter").value = "";
  $("filter").oninput = () => listFiles(at);
  $("file").replaceChildren(remark("Choose a file. Secrets are masked."));
  $("files").showModal();
  listFiles(at);
  if (path) showFile(at, path, marked?.[0], marked);
}

// A slow reply must not replace the reply to a later request.
function latestOnly(target, draw) {
  let latest = 0;
  return async (...request) => {
    const mine = ++latest;
    const parts = await draw(...request).catch((error) => [remark(error.message)]);
    if (mine !== latest) return;
    $(target).replaceChildren(...parts.filter(Boolean));
    $(target).scrollTop = 0;
    $(target).querySelector(".marked")?.scrollIntoView({ block: "center" });
  };
}

const listFiles = latestOnly("file-names", async (at) => {
  const { names, count } = await ask(address("files", { at, containing: $("filter").value }));
  const some = count > names.length ? `The first ${names.length} of ` : "";
  $("file-count").textContent = `${some}${count} file${count === 1 ? "" : "s"}`;
  return names.map((name) => element("li", {}, link(name, () => showFile(at, name))));
});

const showFile = latestOnly("file", async (at, path, line = 1, marked) => {
  const file = await ask(address("file", { at, path, line }));
  return [
    element("h2", {}, file.path),
    remark(file.summary),
    file.picture && picture(at, path),
    file.first > 1 && link("Earlier lines", () => showFile(at, path, file.first - 1, marked)),
    listing(file, marked),
    file.more && link("Later lines", () => showFile(at, path, file.first + file.lines.length)),
  ];
});
