"""Tables: CSV and TSV files, and spreadsheets."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.document import Document
from judge.documents.source import MB, Extract, Source, label, listed
from judge.text import counted

MAX_WORKBOOK_BYTES = 64 * MB
_WORKBOOK_SECONDS = 60
_ONLY_A_HEADER = "has a header and no rows"
_NUMBER = re.compile(r"\s*[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?\s*")


def inspect_csv(text: str, path: str) -> tuple[str, str | None]:
    """The description and the defect of a CSV or TSV file."""
    rows = _rows(text)
    try:
        header = next(rows, [])
        count = sum(1 for _ in rows)
    except csv.Error:
        return describe_long_csv(text, path, text.strip("\n").count("\n") + 1), None
    return f"{_name(path)}, {_shape(header, count)}", _defect(header, count)


def describe_long_csv(start: str, path: str, lines: int | None) -> str:
    """The description of a table that is too large to parse, from its start."""
    header = next(_rows(start[:65_536]), [])
    count = f"{counted(lines, 'line')}, " if lines else ""
    return f"{_name(path)}, {count}columns {listed(header)}"


def row_line(cells: Iterable[object]) -> str:
    """One row of an extracted table, on one line."""
    return " | ".join(" ".join(str(cell).split()) for cell in cells)


def read_workbook(source: Source) -> Document:
    """A spreadsheet, with a section for each sheet."""
    too_large = source.size > MAX_WORKBOOK_BYTES
    if too_large or (sheets := workbook_sheets(source.read(source.size))) is None:
        return source.described("data", "spreadsheet, too large to read", complete=False)
    text, shapes, defects = Extract(), [], set()
    for name, count, rows, _ in sheets:
        text.add(f"sheet {label(name)}", "data", map(row_line, rows))
        text.complete &= len(rows) == count
        header = rows[0] if rows else []
        shapes.append(f"{label(name)} ({_shape(header, max(0, count - 1))})")
        defects.add(_defect(header, count - 1))
    what = f"spreadsheet, {counted(len(sheets), 'sheet')}: {'; '.join(shapes[:4])}"
    defect = None if None in defects else max(filter(None, defects), key=len, default=None)
    return source.extracted("data", what, text, defect)


def workbook_sheets(
    data: bytes, *options: str
) -> list[tuple[str, int, list[list[str]], list[int]]] | None:
    """None if a limit was reached. See `sheet_reader` for why this is another process."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_reader.py")), *options]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS)
    except (subprocess.TimeoutExpired, OSError):
        return None
    if done.returncode != 0:
        return None
    if (sheets := json.loads(done.stdout)) is None:
        raise ValueError("not a workbook")
    return list(sheets)


def _rows(text: str) -> Iterator[list[str]]:
    first = text[:65_536].lstrip("\n").partition("\n")[0]
    rows = csv.reader(io.StringIO(text), delimiter=max(",\t;|", key=first.count))
    return (row for row in rows if any(map(str.strip, row)))


def _name(path: str) -> str:
    return f"{path[-3:].upper()} table"


def _is_header(row: Sequence[str]) -> bool:
    """Columns that are numbered from 0 are the header that pandas gives to unnamed ones."""
    cells = [cell for cell in row if cell]
    numbered = len(cells) > 1 and all(cell == str(place) for place, cell in enumerate(cells))
    return numbered or not all(_NUMBER.fullmatch(cell[:50]) for cell in cells)


def _shape(header: Sequence[str], count: int) -> str:
    if not header:
        return "0 rows"
    if _is_header(header):
        return f"{counted(count, 'row')}, columns {listed(header)}"
    return f"{counted(count + 1, 'row')} of {counted(len(header), 'column')}, no header"


def _defect(header: Sequence[str], count: int) -> str | None:
    if count > 0:
        return None
    if not header:
        return "is an empty table"
    # A lone row such as "accuracy,0.93" is a result.
    has_a_value = any("." in cell and _NUMBER.fullmatch(cell[:50]) for cell in header)
    return _ONLY_A_HEADER if _is_header(header) and not has_a_value else None
