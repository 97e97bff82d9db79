"""A long table: a row for each run."""

from dataclasses import replace

from judge.miniset.reading import columns
from judge.miniset.reading.outcomes import read_outcomes
from judge.miniset.reading.runs import Runs
from judge.spreadsheet import Columns, Table, heading
from judge.spreadsheet.spellings import is_blank

LONG = Columns(columns.KEYS, required=("task", "outcome"))


def long_runs(table: Table, unnamed: str | None) -> Runs:
    """`unnamed` is the agent of a table that names none, where that is allowed."""
    if "agent" not in table.columns and unnamed is None:
        raise table.error(f'no column is headed "agent"; found {table.headings()}')
    columns.refuse_overflow(table)
    table = _without_remarks(table)
    agents, tasks = (columns.names_in(table.column(key)) for key in ("agent", "task"))
    if unnamed and not any(agents):
        agents = [unnamed] * len(agents)
    cells = table.column("outcome")
    for (row, _), agent, task, cell in zip(table.rows, agents, tasks, cells, strict=True):
        if not agent or not (task or is_blank(cell)):
            raise table.error(f"it names no {'task' if agent else 'agent'}", row)
    outcomes, unsettled = read_outcomes(
        table, cells, lambda at: (table.rows[at][0], agents[at], tasks[at])
    )
    measures, costs = columns.measures_in(table), columns.costs_in(table)
    return Runs(
        agents, tasks, outcomes, unsettled, measures, costs, *columns.facts_in(table, agents)
    )


def _without_remarks(table: Table) -> Table:
    """Leave out a row of totals, and a line of text below the table."""
    task, outcome = table.columns["task"], table.columns["outcome"]
    agent = table.columns.get("agent", task)

    def is_remark(cells: list[str]) -> bool:
        if cells[agent] and cells[task] and agent != task:
            return False
        name = cells[agent] or cells[task]
        prose = not cells[outcome] and columns.is_prose(name)
        return prose or any(heading(cell) in columns.SUMMARIES for cell in (name, cells[0]))

    return replace(table, rows=[row for row in table.rows if not is_remark(row[1])])
