"""What the columns of a table of results mean."""

import re
from collections.abc import Sequence

from judge.miniset.reading.amounts import amounts_in
from judge.spreadsheet import Table, heading, number, unguard
from judge.spreadsheet.outcomes import HEADINGS
from judge.spreadsheet.spellings import folded, is_blank
from judge.tasks.fields import shown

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


def names_in(cells: Sequence[str]) -> list[str]:
    """Names as the user meant them. They stay text, whatever they look like."""
    return list(
        map(
            {cell: unguard(cell).replace("\xa0", " ").strip() for cell in set(cells)}.__getitem__,
            cells,
        )
    )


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


def is_prose(name: str) -> bool:
    """Whether the only cell of a row is a remark, and not an agent with no results yet."""
    sentence = name.endswith(".") or ": " in name
    return not name or name.startswith("#") or name.count(" ") > (1 if sentence else 5)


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
