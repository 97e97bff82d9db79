"""Read outcomes from a table, or from the results that `judge run --out` saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.errors import InputError
from judge.saved import RESULT, load_result
from judge.spreadsheet import Columns, Table, read_tables, unguard
from judge.spreadsheet.outcomes import ADVICE, HEADINGS, outcome_of
from judge.tasks.fields import shown

_COLUMNS = Columns(
    {
        **HEADINGS,
        "run": ("run", "runid", "id", "session", "sessionid"),
        "source": ("source", "file", "path", "trajectory", "log"),
    },
    required=("outcome",),
)
_KEYS = ("agent", "task", "trial", "run", "source")


@dataclass(frozen=True)
class Outcome:
    """How a run ended, and what is said of which run it is. An empty key says nothing."""

    place: str
    value: float | None
    agent: str = ""
    task: str = ""
    trial: str = ""
    run: str = ""
    source: str = ""
    folder: str = ""
    """The name of a result's folder, which may be that of the log."""


def read_outcomes(path: Path) -> list[Outcome]:
    """Every outcome in a table, a result, or a folder with results anywhere below it."""
    if path.is_dir():
        if not (files := sorted(path.rglob(RESULT))):
            raise InputError(f"{path}: it holds no {RESULT}; `judge run --out` saves one")
        return [_judged(file) for file in files]
    if path.suffix.lower() == ".json":
        return [_judged(path)]
    if not (rows := [row for table in read_tables(path, _COLUMNS) for row in _rows(table)]):
        raise InputError(f"{path}: it has headings, but no row of outcomes")
    return rows


def _judged(file: Path) -> Outcome:
    """One failed requirement fails the run. With none, an unknown one leaves it open."""
    result = load_result(file)
    value = 1.0 if result.score.low == 1 else 0.0 if result.score.high < 1 else None
    folder = file.absolute().parent.name if file.name == RESULT else file.stem
    return Outcome(str(file), value, result.agent or "", result.task, folder=folder)


def _rows(table: Table) -> Iterator[Outcome]:
    if not table.columns.keys() & {"task", "run", "source"}:
        raise table.error(
            f'no column is headed "task", "run" or "source"; found {table.headings()}'
        )
    columns = (table.column(name) for name in ("outcome", *_KEYS))
    for place, (row, _), cell, *keys in zip(table.places(), table.rows, *columns, strict=True):
        yield Outcome(place, _value(cell, table, row), *(unguard(key).strip() for key in keys))


def _value(cell: str, table: Table, row: int) -> float | None:
    try:
        return outcome_of(cell)
    except ValueError:
        raise table.error(f"{shown(cell)} is no outcome; {ADVICE}", row) from None
