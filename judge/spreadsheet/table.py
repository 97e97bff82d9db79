"""Find a table's header among a file's rows, and its columns by any of their names."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.errors import InputError
from judge.spreadsheet import grids
from judge.spreadsheet.grids import Row
from judge.tasks.fields import shown
from judge.userfile import UserFile

_NOT_A_NAME = re.compile(r"(?<=\w\w)\s*[(\[][^()\[\]]*[)\]]\W*$|[\W_]+")
_RULE = re.compile(r":?-{3,}:?|`{3}")


def heading(cell: str) -> str:
    """A column's name without case, spacing, punctuation or a closing remark in brackets."""
    return _NOT_A_NAME.sub("", unicodedata.normalize("NFKC", cell[:200]).casefold())


@dataclass(frozen=True)
class Columns:
    """The columns to look for, each with the headings that it may have, best first."""

    headings: Mapping[str, Sequence[str]]
    required: Sequence[str]
    may_repeat: Sequence[str] = ()
    """Of these the first is found. Any other column that stands twice is an error."""

    def find(self, cells: Sequence[str]) -> dict[str, int]:
        """The position of each column in a header. No cell serves two columns."""
        free = {heading(cell): at for at, cell in reversed(list(enumerate(cells))) if cell}
        found = {}
        for column, names in self.headings.items():
            if name := next((name for name in names if name in free), None):
                found[column] = free.pop(name)
        return found

    def fit(self, cells: Sequence[str]) -> tuple[int, int]:
        """How well a row would do as the header."""
        found = self.find(cells)
        return sum(column in found for column in self.required), len(found)


@dataclass(frozen=True)
class Table:
    """A header and the rows below it, each at least as long as the header."""

    path: Path
    header: Sequence[str]
    columns: Mapping[str, int]
    rows: Sequence[Row]
    titles: Sequence[Row] = ()
    """The rows above the header."""
    sheet: str | None = None
    separator: str = ","

    def column(self, column: str) -> list[str]:
        """A column's cells, which are all empty if the table lacks it."""
        at = self.columns.get(column)
        return [""] * len(self.rows) if at is None else [cells[at] for _, cells in self.rows]

    def places(self) -> list[str]:
        """Where each row is, as in "labels.csv: row 12"."""
        start = f"{self.path.name}: {self._row()}"
        return [f"{start} {number}" for number, _ in self.rows]

    def error(self, cause: str, row: int | None = None) -> InputError:
        """An error to raise, which names the file and the row."""
        return UserFile(self.path, "").error(cause, f"{self._row()} {row}" if row else None)

    def headings(self) -> str:
        """The header, for a message."""
        return _listed(self.header)

    def _row(self) -> str:
        return "row" if self.sheet is None else f"sheet {self.sheet}, row"


def read_tables(path: str | os.PathLike[str], wanted: Columns) -> tuple[Table, ...]:
    """The table in a text file, or in each sheet that has the required columns."""
    file = UserFile(Path(path), "")
    if not grids.is_workbook(file.path):
        return (_text_table(UserFile.read(path, megabytes=grids.MAX_MEGABYTES), wanted),)
    sheets = grids.sheets(file)
    fitting = [name for name, rows in sheets.items() if _has_header(rows, wanted)]
    if not fitting:
        raise _no_header(file, list(sheets.values()), wanted)
    return tuple(_table(file.path, sheets[name], wanted, name) for name in fitting)


def _text_table(file: UserFile, wanted: Columns) -> Table:
    starts = {mark: grids.first_rows(file.text, mark) for mark in grids.separators(file.text)}
    separator = max(starts, key=lambda mark: _best(starts[mark], wanted)[0])
    if _has_header(starts[separator], wanted):
        table = _table(file.path, grids.all_rows(file, separator), wanted)
        return replace(table, separator=separator)
    # A spreadsheet that expected semicolons holds each line in one cell, and saves it in quotes.
    lines = "\n".join(cells[0] for _, cells in starts.get(";", ()))
    if _has_header(grids.first_rows(lines, ","), wanted):
        lines = "\n".join(";".join(cells).rstrip(";") for _, cells in grids.all_rows(file, ";"))
        return _table(file.path, grids.all_rows(UserFile(file.path, lines), ","), wanted)
    raise _no_header(file, list(starts.values()), wanted)


def _best(rows: Sequence[Row], wanted: Columns) -> tuple[tuple[int, int], int]:
    """The fit and the position of the likeliest header: the first with the required columns."""
    best = (0, 0), 0
    for at, (_, cells) in enumerate(rows[: grids.MAX_TITLE_ROWS + 1]):
        if (fit := wanted.fit(cells)) > best[0]:
            best = fit, at
        if fit[0] == len(wanted.required):
            break
    return best


def _has_header(rows: Sequence[Row], wanted: Columns) -> bool:
    return _best(rows, wanted)[0][0] == len(wanted.required)


def _no_header(file: UserFile, readings: list[list[Row]], wanted: Columns) -> InputError:
    rows = [cells for reading in readings for _, cells in reading[: grids.MAX_TITLE_ROWS]]
    nearest = max(rows, key=lambda cells: (wanted.fit(cells), len(cells)), default=[])
    missing = " or ".join(
        f'"{name}"' for name in wanted.required if name not in wanted.find(nearest)
    )
    return file.error(f"no column is headed {missing}; found {_listed(nearest) or 'no rows'}")


def _table(path: Path, rows: list[Row], wanted: Columns, sheet: str | None = None) -> Table:
    at = _best(rows, wanted)[1]
    number, header = rows[at]
    table = Table(path, header, wanted.find(header), (), rows[:at], sheet)
    names = [heading(cell) for cell in header]
    for column, position in table.columns.items():
        if names.count(names[position]) > 1 and column not in wanted.may_repeat:
            raise table.error(f"two columns are headed {shown(header[position])}", number)
    return replace(table, rows=_body(table, rows[at + 1 :], wanted))


def _body(table: Table, rows: list[Row], wanted: Columns) -> list[Row]:
    """Leave out Markdown's rule and fence, and the header where files were joined."""
    width, key = len(table.header), table.columns[wanted.required[0]]
    for _, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
    names = set(_names(table.header).values())
    keys = {cells[key] for _, cells in rows}
    suspects = {cell for cell in keys if not cell or heading(cell) in names or _RULE.match(cell)}
    return [r for r in rows if r[1][key] not in suspects or not _is_furniture(table, r, wanted)]


def _is_furniture(table: Table, row: Row, wanted: Columns) -> bool:
    number, cells = row
    names, header = _names(cells), _names(table.header)
    if any(header.get(table.columns[column]) not in names.values() for column in wanted.required):
        return all(_RULE.fullmatch(cell) for cell in cells if cell)
    if names != header:
        cause = f"another table starts here, with other columns ({_listed(cells)})"
        raise table.error(f"{cause}; give all rows the same columns", number)
    return True


def _names(cells: Sequence[str]) -> dict[int, str]:
    return {at: heading(cell) for at, cell in enumerate(cells) if cell}


def _listed(cells: Sequence[str]) -> str:
    names = [shown(cell) for cell in cells if cell]
    return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")
