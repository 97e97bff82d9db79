"""The one writer of CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from judge.spreadsheet.cells import guard
from judge.text import printable

Row = dict[str, str | float | None]


def csv_lines(
    columns: Sequence[str], rows: Iterable[Mapping[str, str | float | None]]
) -> Iterator[str]:
    """The header, then each row as it comes. Text stays text, and what is not known is blank."""
    for row in chain([dict(zip(columns, columns, strict=True))], rows):
        line = io.StringIO()
        writer = csv.DictWriter(line, columns, lineterminator="\n")
        writer.writerow({column: _cell(value) for column, value in row.items()})
        yield line.getvalue()


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return guard(printable(value))
    return "" if value is None else f"{round(value, 9):z.15g}"
