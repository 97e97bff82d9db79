"""What the columns of a table of results mean."""

import re
from collections.abc import Sequence

from judge.spreadsheet import Table, heading, number, unguard
from judge.spreadsheet.outcomes import HEADINGS
from judge.spreadsheet.spellings import folded, is_blank
from judge.tasks.fields import shown
from judge.text import counted
from judge.userfile import UserFile

KEYS = {
    "outcome": HEADINGS["outcome"],
    "agent": (*HEADINGS["agent"], "agents", "models", "submission"),
    "task": (*HEADINGS["task"], "tasks", "item", "itemid", "problem", "problemid", "questionid"),
    "trial": HEADINGS["trial"],
    "cost": ("cost", "costusd", "totalcost", "taskcost", "usd", "price"),
    "family": ("family", "modelfamily"),
    "date": ("date", "releasedate", "released", "submitted", "timestamp", "created", "createdat"),
}
SUMMARIES = {"total", "totals", "sum", "mean", "average", "avg", "overall", "passrate", "accuracy"}

# These count, order or restate the runs, and say nothing of how an agent worked.
_BOOKKEEPING = {
    *(name for names in KEYS.values() for name in names), *SUMMARIES, "", "unnamed0", "id", "index",
    "row", "run", "seed", "rep", "repeat", "sample", "trials", "version", "format", "year", "rank",
    "weight",
}  # fmt: skip
_BOOKKEEPING_WORDS = {"id", "index", "trial", "cost", "date", "timestamp", "at", "score", "reward"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,\s]\d{3}){1,5}(?:\.\d+)?")
_TRUTH = {"true": 1.0, "false": 0.0}


def names_in(cells: Sequence[str]) -> list[str]:
    """Names as the user meant them. They stay text, whatever they look like."""
    return list(map({cell: unguard(cell).strip() for cell in set(cells)}.__getitem__, cells))


def measures_in(table: Table) -> dict[str, Sequence[float | None]]:
    """The columns of numbers that describe how a run went. Of `judge trace`'s, the six alone."""
    places = {
        "_".join(words): at
        for at, cell in enumerate(table.header)
        if at not in table.columns.values() and heading(cell) not in _BOOKKEEPING
        if _BOOKKEEPING_WORDS.isdisjoint(words := re.findall(r"[^\W_]+", folded(cell)))
    }
    if "tool_entropy" in places:
        from judge.process.report import SIX

        places = {name: places[name] for name in SIX} if places.keys() >= set(SIX) else places
    found = {name: amounts_in(table, at) for name, at in places.items()}
    return {name: values for name, values in found.items() if values is not None}


def costs_in(table: Table) -> list[float | None] | None:
    """What each run cost, if the table says."""
    at = table.columns.get("cost")
    if at is None or (costs := amounts_in(table, at)) is None:
        return None
    for (row, cells), cost in zip(table.rows, costs, strict=True):
        if cost is not None and cost < 0:
            raise table.error(f"the cost {shown(cells[at])} is below 0", row)
    return costs


def amounts_in(table: Table, at: int) -> list[float | None] | None:
    """A column's numbers, or None if it mostly holds text."""
    cells = [cells[at] for _, cells in table.rows]
    filled = {cell: cell.strip("$€£ \xa0") for cell in set(cells) if not is_blank(cell)}
    # 1,234 is a thousand and more, unless the column shows that commas are its decimal marks.
    grouped = all(_THOUSANDS.fullmatch(text) for text in filled.values() if "," in text)
    values = {cell: _amount(text, grouped) for cell, text in filled.items()}
    odd = [place for place, cell in enumerate(cells) if values.get(cell, 0) is None]
    if 2 * len(odd) >= sum(cell in values for cell in cells):
        return None
    if odd:
        cause = f"{shown(cells[odd[0]])} under {shown(table.header[at])} is no number"
        cause += f"; {counted(len(odd), 'such cell')} taken as missing"
        UserFile(table.path, "").warn(cause, f"row {table.rows[odd[0]][0]}")
    return list(map(values.get, cells))


def _amount(text: str, grouped: bool) -> float | None:
    if grouped and _THOUSANDS.fullmatch(text):
        text = "".join(text.replace(",", "").split())
    return _TRUTH.get(text.lower(), number(text))


def facts_in(table: Table, agents: Sequence[str]) -> tuple[dict[str, str], dict[str, set[str]]]:
    """Each agent's family, and the dates on its rows."""

    def filled(column: str) -> list[tuple[str, str]]:
        cells = table.column(column) if column in table.columns else ()
        pairs = dict.fromkeys(zip(agents, cells, strict=False))
        return [(agent, unguard(cell)) for agent, cell in pairs if not is_blank(cell)]

    dates: dict[str, set[str]] = {}
    for agent, cell in filled("date"):
        dates.setdefault(agent, set()).add(cell)
    return dict(filled("family")), dates


def refuse_overflow(table: Table) -> None:
    """An unquoted 0,5 would otherwise be read as a failure."""
    width = max(at for at, cell in enumerate(table.header) if cell) + 1
    for row, cells in table.rows:
        if len(cells) > len(table.header) and cells[width] and number(cells[width]) is not None:
            cause = "it has more cells than the header; put quotes around a cell that holds a comma"
            raise table.error(cause, row)
