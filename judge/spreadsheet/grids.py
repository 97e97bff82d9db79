"""A file's cells, before anything is known of their meaning."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from judge.userfile import UserFile

MAX_MEGABYTES = 100
MAX_WORKBOOK_MEGABYTES = 20
MAX_ROWS = 1_000_000
MAX_TITLE_ROWS = 100
SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]
"""A row's number, and its cells without the space around them."""

_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;]*\n', re.IGNORECASE)
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_START = 262_144


def is_workbook(path: Path) -> bool:
    """Whether a file starts as XLSX, XLS and ODS files do, whatever its name."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) in _WORKBOOK_MARKS
    return False


def sheets(file: UserFile) -> dict[str, list[Row]]:
    """A workbook's sheets by name. A cell that is merged down stands in each of its rows."""
    from judge.documents.sheet_reader import MERGED_DOWN
    from judge.documents.tables import workbook_sheets

    try:
        fits = file.path.stat().st_size <= MAX_WORKBOOK_MEGABYTES * 1e6
        found = workbook_sheets(file.path.read_bytes(), MERGED_DOWN) if fits else None
    except OSError as error:
        raise file.error(f"cannot be read ({error.strerror})") from None
    except ValueError:
        raise file.error("this is not a workbook, or it is damaged or has a password") from None
    if found is None or any(count > len(rows) for _, count, rows, _ in found):
        raise file.error("the workbook is too large to read; save the sheet as CSV")
    return {name: _filled(zip(numbers, rows, strict=True)) for name, _, rows, numbers in found}


def separators(text: str) -> str:
    """Those worth trying: the one that a `sep=;` line declares, else the usual ones."""
    declared = _DECLARED.match(text)
    return declared[1] if declared else SEPARATORS


def first_rows(text: str, separator: str) -> list[Row]:
    """Enough rows to hold the header. The separator is a guess, so faults are not reported."""
    rows: list[Row] = []
    lines = io.StringIO(text[:_START])
    with suppress(csv.Error):
        for row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            rows += _filled([row])
            if len(rows) > MAX_TITLE_ROWS:
                break
    return rows


def all_rows(file: UserFile, separator: str) -> list[Row]:
    """Every row that holds something."""
    if file.text.count("\n") > MAX_ROWS + MAX_TITLE_ROWS:
        raise file.error(f"it has more than the limit of {MAX_ROWS:,} lines")
    return _filled(_records(file, separator))


def _records(file: UserFile, separator: str) -> Iterator[Row]:
    """Strict, since a quote that is left open would swallow the rows below it unnoticed."""
    lines = io.StringIO(file.text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = read = 0
    while True:
        try:
            for cells in reader:
                number, read = number + 1, reader.line_num
                yield number, cells
            return
        except csv.Error as fault:
            if "field limit" in str(fault):
                cause = f"a cell is longer than {csv.field_size_limit():,} characters"
                raise file.error(
                    f"{cause}, or a quote is never closed", f"line {read + 1}"
                ) from None
            if reader.line_num > read + 1:
                raise file.error("a quote is opened and not closed", f"line {read + 1}") from None
        number, read = number + 1, reader.line_num
        yield (
            number,
            next(csv.reader([lines[read - 1]], delimiter=separator, skipinitialspace=True)),
        )


def _filled(rows: Iterable[Row]) -> list[Row]:
    strip = str.strip
    return [(number, cells) for number, row in rows if any(cells := list(map(strip, row)))]
