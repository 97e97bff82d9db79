// Tasks down and agents across. One page of each is drawn, and the cursor turns them.
const TASKS_A_PAGE = 12;
const AGENTS_A_PAGE = 50;
const tasks = tasksOf(runs);
// Row 0 and column 0 are the headings.
const grid = { tasks, row: 1, column: 1 };

function tasksOf(runs) {
  return [...Map.groupBy(runs, (run) => run.task)].map(([name, its]) => {
    const byAgent = [...Map.groupBy(its, (run) => run.agent)];
    const cells = new Map(byAgent.map(([agent, trials]) => [agent, cellOf(trials)]));
    const lows = [...cells.values()].filter((cell) => cell.trials).map((cell) => cell.low);
    const lowest = lows.length ? mean(lows) : -1;
    return { name, cells, lowest, spread: lows.length ? Math.min(...lows) - Math.max(...lows) : 0 };
  });
}

function mean(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

function cellOf(trials) {
  const judged = trials.filter((run) => run.verdicts);
  return {
    trials: judged.length,
    low: mean(judged.map((run) => run.low)),
    high: mean(judged.map((run) => run.high)),
    unjudged: trials.length - judged.length,
    errors: judged.flatMap((run) => run.verdicts).filter(({ verdict }) => verdict === "error").length,
  };
}

function arrangeGrid() {
  const words = patterns(state.find);
  grid.tasks = tasks.filter((task) => words.every((word) => word.test(task.name)));
  if (["lowest", "spread"].includes(state.order)) grid.tasks.sort((a, b) => a[state.order] - b[state.order]);
}

function followFilters() {
  grid.row = grid.tasks.findIndex((task) => task.name === state.task) + 1 || grid.row;
  grid.column = agents.indexOf(state.agent) + 1 || grid.column;
}

function drawGrid(row = grid.row, column = grid.column) {
  [grid.row, grid.column] = [within(row, grid.tasks.length + 1), within(column, agents.length + 1)];
  const top = pageStart(Math.max(grid.row - 1, 0), TASKS_A_PAGE);
  const left = pageStart(Math.max(grid.column - 1, 0), AGENTS_A_PAGE);
  const numbers = (start, size, total) => Array.from({ length: Math.min(size, total - start) }, (_, n) => start + n + 1);
  const columns = [0, ...numbers(left, AGENTS_A_PAGE, agents.length)];
  const line = (row) => make("tr", { "aria-rowindex": row + 1 }, columns.map((column) => gridCell(row, column)));
  const body = numbers(top, TASKS_A_PAGE, grid.tasks.length).map(line);
  byId("grid").replaceChildren(make("thead", {}, line(0)), make("tbody", {}, body));
  byId("grid").style.setProperty("--agents", columns.length - 1);
  Object.assign(byId("grid"), { ariaRowCount: grid.tasks.length + 1, ariaColCount: agents.length + 1 });
  drawPager("task-pages", top, TASKS_A_PAGE, grid.tasks.length, (to) => drawGrid(to + 1));
  drawPager("agent-pages", left, AGENTS_A_PAGE, agents.length, (to) => drawGrid(grid.row, to + 1));
  byId("agent-pages").firstElementChild.prepend("Agents ");
}

function gridCell(row, column) {
  const task = grid.tasks[row - 1];
  const chosen = { task: task?.name ?? "", agent: agents[column - 1] ?? "" };
  const cell = row && column
    ? scoreCell(task.cells.get(chosen.agent), `${chosen.agent} on ${chosen.task}`)
    : make("th", { scope: row ? "row" : "col" }, chosen.task || chosen.agent || (grid.tasks.length ? "Task" : "No task matches"));
  cell.tabIndex = row === grid.row && column === grid.column ? 0 : -1;
  cell.ariaColIndex = column + 1;
  cell.ariaSelected = row + column > 0 && chosen.task === state.task && chosen.agent === state.agent;
  cell.onclick = () => {
    Object.assign(grid, { row, column });
    change(chosen);
    focusList();
    byId("list-title").scrollIntoView();
  };
  return cell;
}

function scoreCell(cell, names) {
  if (!cell) return make("td", { "aria-label": `${names}: no run` }, "–");
  const said = [
    cell.trials && `${range(cell)}%`,
    cell.trials > 1 && `mean of ${cell.trials} runs`,
    cell.errors && counted(cell.errors, "error"),
    cell.unjudged && `${counted(cell.unjudged, "line")} not judged`,
  ];
  const label = `${names}: ${said.filter(Boolean).join(", ")}`;
  const named = { "aria-label": label, title: label };
  const trouble = cell.errors + cell.unjudged && make("b", { class: cell.unjudged ? "fail" : "error" }, "!");
  if (!cell.trials) return make("td", named, "not judged", trouble);
  return make(
    "td",
    { ...named, class: "scored", style: `--low: ${cell.low * 100}%; --high: ${cell.high * 100}%` },
    range(cell),
    cell.trials > 1 && make("small", {}, `×${cell.trials}`),
    trouble,
    make("span", { class: "bar" }),
  );
}

const focusGrid = () => byId("grid").querySelector('[tabindex="0"]').focus();

byId("grid").onkeydown = (event) => {
  const { row, column } = grid;
  const to = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [Math.max(1, row - TASKS_A_PAGE), column],
    PageDown: [row + TASKS_A_PAGE, column],
    Home: [event.ctrlKey ? 1 : row, 1],
    End: [event.ctrlKey ? Infinity : row, Infinity],
  }[event.key];
  if (event.altKey || event.metaKey || !(to || ["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  if (!to) return event.target.click();
  drawGrid(...to);
  focusGrid();
};
