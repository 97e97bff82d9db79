"""Labels in a table: a row for each verdict, or a column for each person."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from judge.result import Verdict
from judge.spreadsheet import Table, number, read_tables, unguard
from judge.spreadsheet.spellings import first_spellings, folded, is_blank, verdict_of
from judge.tasks.fields import shown
from judge_calibration.labels.choice import NoColumn, verdict_columns
from judge_calibration.labels.columns import COLUMNS, is_label_file
from judge_calibration.labels.label import Item, Label, Sample, Side
from judge_calibration.labels.oddities import Tally

_SAMPLES: dict[str, Sample] = {"random": "random", "doubtful": "doubtful"}
_Value = TypeVar("_Value")


def read_table_labels(path: Path, side: Side, tally: Tally) -> list[Label]:
    """One side's labels in a text table, or in every sheet of a workbook that holds some."""
    tables = read_tables(path, COLUMNS)
    sheets = _sheets_with_verdicts(tables, side, tally)
    if not sheets and any(table.rows for table in tables):
        cause = 'no column is headed "verdict", and none holds one person\'s verdicts'
        raise tables[0].error(f"{cause}; found {tables[0].headings()}")
    read = [(table, list(_labels(_plain(table), people, tally))) for table, people in sheets]
    if len(read) > 1:
        _refuse_overlap(read)
    return [label for _, labels in read for label in labels]


def _sheets_with_verdicts(
    tables: Sequence[Table], side: Side, tally: Tally
) -> list[tuple[Table, dict[int, str]]]:
    sheets, refusals = [], []
    for table in tables:
        try:
            sheets.append(verdict_columns(table, side, tally))
        except NoColumn as refusal:
            refusals.append(refusal)
            tally.warn(f"sheet {table.sheet} is not read: no heading there names this side.")
    if not (sheets := [(table, people) for table, people in sheets if people]) and refusals:
        raise refusals[0]
    return sheets


def _plain(table: Table) -> Table:
    """`judge label` and `judge report --csv` guard their cells against spreadsheets."""
    if not is_label_file(table) and "judged_with" not in table.header:
        return table
    return replace(table, rows=[(row, list(map(unguard, cells))) for row, cells in table.rows])


def _labels(table: Table, people: dict[int, str], tally: Tally) -> Iterator[Label]:
    places, column = table.places(), table.column
    items = list(map(Item, column("task"), column("requirement"), column("agent")))
    usable = _usable(table, items, places, tally)
    details = (
        _probabilities(table, places, tally),
        _raters(column("rater")),
        [cell or None for cell in column("category")],
        _each(_needs, column("needs")),
        column("text"),
        column("note"),
        _each(lambda cell: _SAMPLES.get(folded(cell)), column("sample")),
    )
    for at, person in people.items():
        cells = [row[at] for _, row in table.rows]
        verdicts = _each(verdict_of, cells)
        tally.columns.add((os.path.realpath(table.path), table.header[at]))
        _warn_of_ticks(table.header[at], cells, verdicts, tally)
        rows = zip(usable, items, cells, verdicts, places, *details, strict=True)
        for ok, item, cell, verdict, place, p, rater, category, needs, text, note, sample in rows:
            if not ok:
                continue
            if person:
                place = f"{place}, column {person}"
                rater = rater if rater and len(people) == 1 else person
            if verdict:
                p = None if verdict == "error" else p
                yield Label(item, verdict, p, rater, category, needs, text, note, (), sample, place)
            elif is_blank(cell):
                tally.add("blank", place, f"{item} has no verdict")
            else:
                tally.add(
                    "unreadable", place, f"{shown(cell)} is not a verdict, such as pass or fail"
                )
    _count_changes(table, items, places, tally)


def _warn_of_ticks(
    name: str, cells: list[str], verdicts: list[Verdict | None], tally: Tally
) -> None:
    """Blanks beside both verdicts are work to do. Beside only one, they may be the other."""
    if len(given := {"pass", "fail"}.intersection(verdicts)) == 1:
        blank, other = sum(_each(is_blank, cells)), "fail" if "pass" in given else "pass"
        warning = (
            f"{shown(name)} is blank in {blank:,} of {len(cells):,} rows and never says {other}. "
            f"Blanks are left out: if they mean {other}, write that in them."
        )
        tally.warn_of_loss(blank, len(cells), warning)


def _each(read: Callable[[str], _Value], cells: list[str]) -> list[_Value]:
    """A column repeats a few values, so each is read once."""
    values = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return list(map(values.__getitem__, cells))


def _usable(table: Table, items: list[Item], places: list[str], tally: Tally) -> list[bool]:
    width = len(table.header)
    usable = [task != "" and requirement != "" for task, requirement, _ in items]
    for at in [at for at, named in enumerate(usable) if not named]:
        missing = "requirement" if items[at].task else "task"
        tally.add("unreadable", places[at], f"the row names no {missing}; fill it in on every row")
    # An unquoted separator shifts the cells after it, which is harmless only in a closing note.
    if table.columns.get("note") != width - 1:
        cause = f'more cells than the header; put quotes around any with "{table.separator}"'
        for at, (_, cells) in enumerate(table.rows):
            if len(cells) > width and any(cells[width:]) and usable[at]:
                usable[at] = False
                tally.add("unreadable", places[at], cause)
    return usable


def _probabilities(table: Table, places: list[str], tally: Tally) -> list[float | None]:
    cells = table.column("p_pass")
    values = _each(number, cells)
    bare = [v for v, cell in zip(values, cells, strict=True) if v and not cell.endswith("%")]
    if 2 * sum(1 < value <= 100 for value in bare) > len(bare):
        tally.add("p_pass read as percent", table.path.name, "most of its values are above 1")
        values = _each(lambda cell: number(cell.removesuffix("%") + "%"), cells)
    for at, (cell, value) in enumerate(zip(cells, values, strict=True)):
        if cell and (value is None or not 0 <= value <= 1):
            values[at] = None
            if not is_blank(cell):
                what = f"{shown(cell)} is not from 0 to 1; the verdict is used without it"
                tally.add("unreadable p_pass", places[at], what)
    return values


def _raters(cells: list[str]) -> list[str]:
    """Ann and ANN are one person, who must not count as two who agree."""
    return list(map(first_spellings(cells).__getitem__, cells))


def _needs(cell: str) -> tuple[str, ...]:
    names = (name.strip(" '\"") for name in re.split(r"[,;|\n]", cell.strip("[]()")))
    return tuple(dict.fromkeys(name for name in names if not is_blank(name)))


def _count_changes(table: Table, items: list[Item], places: list[str], tally: Tally) -> None:
    if "changed_after_reveal" not in table.columns:
        return
    answers = (_each(verdict_of, table.column(name)) for name in ("first_verdict", "verdict"))
    for item, place, first, last in zip(items, places, *answers, strict=True):
        if first and last and first != last:
            what = f"{item} was {first} before the judge's verdict was shown, and is now {last}"
            tally.add("changed after the reveal", place, what)


def _refuse_overlap(read: list[tuple[Table, list[Label]]]) -> None:
    """Sheets for different people or agents would otherwise cancel where they disagree."""
    homes: dict[tuple[Item, str], Table] = {}
    for table, labels in read:
        for label in labels:
            if (home := homes.setdefault((label.item, label.rater), table)) is not table:
                cause = f"sheets {home.sheet} and {table.sheet} both label {label.item}"
                raise table.error(f'{cause}; add a "rater" or "agent" column, or keep one sheet')
