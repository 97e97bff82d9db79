"""The CSV file that `judge label` keeps, which people may also edit and save in a spreadsheet."""

import csv
import io
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from judge.errors import InputError
from judge.spreadsheet import Columns, Table, guard, read_tables, unguard
from judge.text import printable
from judge_calibration.labels.columns import is_label_file

HEADER = (
    "task", "requirement", "agent", "rater", "verdict", "note", "sample", "seed",
    "first_verdict", "changed_after_reveal", "answered_at", "category", "text", "format",
)  # fmt: skip
_COLUMNS = Columns({name: [name.replace("_", "")] for name in HEADER}, HEADER[:2])
_LOCK_SECONDS = 10


@dataclass(frozen=True)
class Row:
    """One row's cells by column, as plain text."""

    cells: list[str]
    columns: dict[str, int]

    def __getitem__(self, column: str) -> str:
        return unguard(self.cells[self.columns[column]])

    def set(self, **values: str) -> None:
        """Write cells."""
        for column, value in values.items():
            self.cells[self.columns[column]] = guard(value)


@dataclass
class Contents:
    """All that the file holds. Titles, columns and rows that a person added are kept."""

    header: list[str] = field(default_factory=lambda: list(HEADER))
    columns: dict[str, int] = field(default_factory=lambda: _COLUMNS.find(HEADER))
    rows: list[Row] = field(default_factory=list)
    titles: Sequence[Sequence[str]] = ()
    separator: str = ","

    def add_row(self) -> Row:
        """A new, empty row at the end."""
        self.rows.append(Row([""] * len(self.header), self.columns))
        return self.rows[-1]

    def text(self) -> str:
        """The CSV. The mark at its start makes Excel read it as UTF-8."""
        text = io.StringIO()
        rows = [*self.titles, self.header, *(row.cells for row in self.rows)]
        csv.writer(text, delimiter=self.separator).writerows(rows)
        return "\ufeff" + text.getvalue()


class LabelFile:
    """Every change reads the file afresh under a lock, so that raters and tabs can share it."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".csv":
            raise InputError(f"{path}: labels are saved as CSV; give a name that ends in .csv")
        self.path = path
        self._real = Path(os.path.realpath(path))

    def read(self) -> Contents:
        """What is on disk now. Any file but a label file is an `InputError`."""
        if not os.path.exists(self.path) or (self.path.is_file() and not self.path.stat().st_size):
            return Contents()
        try:
            table = read_tables(self.path, _COLUMNS)[0]
        except InputError as error:
            raise InputError(f"{error}. It is left as it is; mend it, or name a new file") from None
        if table.sheet is not None or not is_label_file(table):
            raise table.error("`judge label` did not write this file; name a new one")
        return _contents(table)

    @contextmanager
    def changing(self) -> Iterator[Contents]:
        """Yield the contents to be changed. When the block ends they are on disk, or it raises."""
        try:
            self._real.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._beside("lock"), timeout=_LOCK_SECONDS, mode=0o666):
                yield (contents := self.read())
                self._write(contents.text())
        except Timeout:
            raise InputError(f"{self.path}: another `judge label` keeps it locked") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written ({error.strerror})") from None

    def _write(self, text: str) -> None:
        """A crash at any point leaves either the old file or the new one."""
        draft = self._beside("draft")
        try:
            with draft.open("wb") as file:
                file.write(text.encode(errors="replace"))
                file.flush()
                os.fsync(file.fileno())
            if self._real.exists():
                # Replacing a file ignores that it is read-only; opening it does not.
                self._real.open("r+b").close()
                shutil.copymode(self._real, draft)
            os.replace(draft, self._real)
        finally:
            with suppress(OSError):
                draft.unlink()
        _sync_folder(self._real.parent)

    def _beside(self, suffix: str) -> Path:
        return self._real.with_name(f".{self._real.name}.{suffix}")


def stored(text: str) -> str:
    """Text as it will be read back from a cell."""
    return printable(text.replace("\r\n", "\n")).strip()


def _contents(table: Table) -> Contents:
    missing = [name for name in HEADER if name not in table.columns]
    if lost := [name for name in missing if name in ("agent", "rater", "verdict")]:
        raise table.error(f'the column "{lost[0]}" was removed; put it back, or name a new file')
    width = max([len(table.header), *(len(cells) for _, cells in table.rows)])
    header = [*table.header, *[""] * (width - len(table.header)), *missing]
    columns = _COLUMNS.find(header)
    rows = [Row(cells + [""] * (len(header) - len(cells)), columns) for _, cells in table.rows]
    # Some spreadsheets drop the apostrophes that guard cells.
    for row in rows:
        row.set(**{name: row[name] for name in HEADER})
    return Contents(header, columns, rows, [cells for _, cells in table.titles], table.separator)


def _sync_folder(folder: Path) -> None:
    """This makes the new name last. Windows cannot do it, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
