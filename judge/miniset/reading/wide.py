"""A wide table: a row for each agent and a column for each task, or the other way round."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from judge.miniset.reading import columns
from judge.miniset.reading.outcomes import is_outcome, read_outcomes
from judge.miniset.reading.runs import Runs
from judge.spreadsheet import Columns, Table, heading, number
from judge.spreadsheet.spellings import is_blank
from judge.text import listed

_NO_SIDE = {"", "name", "id", "index", "unnamed0"}
_ASIDES = {*columns.SUMMARIES, "score", "rank"}


@dataclass(frozen=True)
class _Wide(Columns):
    """Its header is known by the corner, above the names of the rows."""

    def find(self, cells: Sequence[str]) -> dict[str, int]:
        found = super().find(cells)
        sides = [found[side] for side in ("agent", "task") if side in found]
        if len(sides) > 1 or "outcome" in map(heading, cells) or not any(cells[1:]):
            return {}
        if sides:
            return {"name": sides[0], **found}
        filled = all(cells[1 : max(at for at, cell in enumerate(cells) if cell)])
        return {"name": 0, **found} if heading(cells[0]) in _NO_SIDE and filled else {}


WIDE = _Wide(
    {key: names for key, names in columns.KEYS.items() if key != "outcome"},
    required=("name",),
    may_repeat=("name",),
)


def wide_runs(table: Table, known: Collection[str]) -> Runs:
    """`known` tasks tell the sides apart where the corner does not."""
    columns.refuse_overflow(table)
    corner = table.columns["name"]
    table = replace(table, rows=[row for row in table.rows if _is_named(table, *row)])
    across, aside = _columns(table)
    sides = columns.names_in([cells[corner] for _, cells in table.rows])
    tops = columns.names_in([table.header[at] for at in across])
    by_agent, notes = _rows_are_agents(table, sides, tops, known)
    down, along = [side for side in sides for _ in tops], tops * len(sides)
    agents, tasks = (down, along) if by_agent else (along, down)
    outcomes, unsettled = read_outcomes(
        table,
        [cells[at] for _, cells in table.rows for at in across],
        lambda at: (table.rows[at // len(tops)][0], agents[at], tasks[at]),
    )
    if aside:
        notes.append(f"{table.path}: these columns hold no results: {listed(aside)}.")
    runs = Runs(agents, tasks, outcomes, unsettled, notes=notes)
    if by_agent:
        families, dates = columns.facts_in(table, sides)
        return replace(runs, families=families, dates=dates)
    costs = columns.costs_in(table)
    return replace(runs, costs=costs and [cost for cost in costs for _ in tops])


def _is_named(table: Table, row: int, cells: list[str]) -> bool:
    """A row of totals is left out, and so is a line of text below the table."""
    name, filled = cells[table.columns["name"]], sum(map(bool, cells))
    if not name and filled > 1:
        raise table.error("it has results, and no name", row)
    prose = filled == 1 and columns.is_prose(name)
    return not prose and heading(name) not in columns.SUMMARIES


def _columns(table: Table) -> tuple[list[int], list[str]]:
    """Where the results are, and the headings of totals and of text."""
    across, aside = [], []
    for at, name in enumerate(table.header):
        cells = {cell for cell in {cells[at] for _, cells in table.rows} if not is_blank(cell)}
        text = bool(cells) and all(map(_is_text, cells))
        if not name and cells and not text and at > table.columns["name"]:
            raise table.error(f"column {at + 1} has results, and no heading")
        if name and at not in table.columns.values():
            if (text and len(table.rows) > 1) or heading(name) in _ASIDES:
                aside.append(name)
            else:
                across.append(at)
    if not across:
        raise table.error(f'no column is headed "outcome" or holds any; found {table.headings()}')
    return across, aside


def _is_text(cell: str) -> bool:
    return number(cell) is None and not is_outcome(cell)


def _rows_are_agents(
    table: Table, sides: Sequence[str], tops: Sequence[str], known: Collection[str]
) -> tuple[bool, list[str]]:
    if table.columns.keys() & {"agent", "task"}:
        return "agent" in table.columns, []
    above, beside = (len(set(names).intersection(known)) for names in (tops, sides))
    if above != beside:
        return above > beside, []
    advice = 'head the first column "agent" or "task"'
    if len(set(sides)) >= len(tops):
        raise table.error(f"its rows may be agents or tasks; {advice}")
    return True, [f"{table.path}: its rows are taken as agents. To be sure, {advice}."]
