"""A table of conversations, with a 0/1 column for each signal."""

import math
import os
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking.sample import Bools, Codes, subset
from judge.arena.signal import KINDS
from judge.errors import InputError
from judge.interval import Floats
from judge.masking import mask
from judge.spreadsheet import Columns, Table, heading, number, read_tables, unguard
from judge.spreadsheet.spellings import first_spellings, folded, is_blank, verdict_of
from judge.text import abridged, counted, listed

_COLUMNS = Columns(
    {
        "conversation": ("conversation", "conversationid", "id"),
        "model": ("model", "modelname", "modelid"),
        "user": ("user", "userid"),
        "category": ("category",),
        "propensity": ("propensity", "probability"),
        "time": ("time", "timestamp", "date"),
        **{kind: (heading(kind), f"{heading(kind)}s") for kind in KINDS},
    },
    required=("conversation", "model"),
)
_NO_CATEGORY = "uncategorized"
# The year 5138 in seconds, and 1973 in milliseconds.
_LATEST = 1e11
# A spreadsheet counts days from 1900: these are 1982 and 2119.
_DAYS, _DAY_OF_1970 = (30_000, 80_000), 25_569
_BARE_DATE = re.compile(r"20\d\d[01]\d[0-3]\d")


def read_sheet(path: str | os.PathLike[str]) -> tuple[Observations, list[str]]:
    """The conversations, and a warning for whatever was passed over."""
    first, *others = read_tables(path, _COLUMNS)
    if others:
        raise first.error("several sheets hold conversations; put them all in one")
    sheet = _Sheet(first)
    return sheet.observations(), sheet.warnings


class _Sheet:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.warnings: list[str] = []

    def observations(self) -> Observations:
        table = self._table
        if not table.rows:
            raise table.error("there is a header, and no conversation")
        signals = {kind: found for kind in KINDS if (found := self._signal(kind)) is not None}
        if not signals:
            cause = f"no column holds a signal ({', '.join(KINDS)})"
            raise table.error(f"{cause}; found {table.headings()}")
        self._warn_of_unused()
        models, model = _named(table.column("model"), "")
        categories, category = _named(table.column("category"), _NO_CATEGORY)
        propensity, user = self._values("propensity", _probability), self._users()
        unnamed = np.array([not name for name in models])[model]
        self._warn(unnamed, "left out", "with no model")
        impossible = ~unnamed & np.isinf(propensity)
        self._warn(impossible, "left out", "with a probability outside (0, 1]", "propensity")
        if not np.isnan(propensity).all():
            self._warn(~unnamed & np.isnan(propensity), "not randomized", "with no probability")
        if not (usable := ~unnamed & ~impossible).any():
            raise table.error(f"no conversation can be used; {'; '.join(self.warnings[-2:])}")
        seen = Observations(
            models, categories, model, category, user, propensity, signals, time=self._times()
        )
        return subset(seen, self._once(usable, model))

    def _values(self, column: str, read: Callable[[str], float]) -> Floats:
        """NaN where a cell is blank, and infinite where it makes no sense."""
        cells = self._table.column(column)
        known = {cell: math.nan if is_blank(cell) else read(cell) for cell in set(cells)}
        return np.fromiter(map(known.__getitem__, cells), float, len(cells))

    def _signal(self, kind: str) -> Floats | None:
        if np.isnan(values := self._values(kind, _count)).all():
            return None
        if (wrong := np.isinf(values)).any():
            raise self._refusal(wrong, kind, "write 1 if the signal occurred, and 0 if not")
        self._warn(values > 1, "counted as 1", f"whose {kind} is above 1", kind)
        if not (values == 0).any():
            return np.nan_to_num(values)
        self._warn(np.isnan(values), f"left out of {kind}", "in which it is blank")
        return values

    def _users(self) -> Codes:
        known: dict[str | int, int] = {}
        cells = self._table.column("user")
        names = {cell: "" if is_blank(cell) else folded(cell) for cell in set(cells)}
        return np.array(
            [known.setdefault(names[c] or at, len(known)) for at, c in enumerate(cells)]
        )

    def _times(self) -> Floats | None:
        times = self._values("time", _seconds)
        self._warn(
            np.isinf(times), "no time is used", "with a time unlike 2026-03-31T14:00", "time"
        )
        if np.isinf(times).any():
            return None
        in_days = ((times > _DAYS[0]) & (times < _DAYS[1])) | np.isnan(times)
        return (times - _DAY_OF_1970) * 86_400 if in_days.all() else times

    def _once(self, usable: Bools, model: Codes) -> Bools:
        """Of a repeated conversation the last row counts, as a later export would have it."""
        ids, users = self._table.column("conversation"), self._table.column("user")
        rows, models = np.flatnonzero(usable).tolist(), model.tolist()
        last = {(ids[at] or at, models[at], users[at]): at for at in rows}
        kept, shared = np.zeros((2, len(usable)), bool)
        kept[list(last.values())] = True
        self._warn(usable & ~kept, "counted once, by the last row", "repeated")
        first: dict[str | int, int] = {}
        shared[[at for key, at in last.items() if first.setdefault(key[0], at) != at]] = True
        self._warn(shared, "counted apart", "with the id of another model's or user's")
        return np.asarray(kept)

    def _warn_of_unused(self) -> None:
        used = set(self._table.columns.values())
        if names := [_shown(n) for at, n in enumerate(self._table.header) if n and at not in used]:
            self.warnings.append(f"columns that are not used: {listed(names)}")

    def _warn(self, rows: Bools, fate: str, fault: str, column: str | None = None) -> None:
        if count := int(rows.sum()):
            places = ", ".join(self._place(at, column) for at in np.flatnonzero(rows)[:10])
            more = f" and {count - 10:,} more" * (count > 10)
            self.warnings.append(
                f"{fate}: {counted(count, 'conversation')} {fault}: {places}{more}"
            )

    def _place(self, at: int, column: str | None) -> str:
        (row, cells), columns = self._table.rows[at], self._table.columns
        value = f": {_shown(cells[columns[column]])}" if column else ""
        return f"{_shown(cells[columns['conversation']])} (row {row}{value})".lstrip()

    def _refusal(self, rows: Bools, column: str, advice: str) -> InputError:
        row, cells = self._table.rows[int(rows.argmax())]
        cell = _shown(cells[self._table.columns[column]])
        return self._table.error(f'{column} is "{cell}"; {advice}', row)


def _named(cells: Sequence[str], blank: str) -> tuple[tuple[str, ...], Codes]:
    """The names in order, and each cell's number among them."""
    spelled = first_spellings(cells).items()
    names = {cell: blank if is_blank(cell) else mask(unguard(first)) for cell, first in spelled}
    codes = {name: at for at, name in enumerate(sorted(set(names.values())))}
    return tuple(codes), np.array([codes[names[cell]] for cell in cells])


def _shown(cell: str) -> str:
    return abridged(mask(cell), 60)


def _probability(cell: str) -> float:
    over, slash, under = cell.partition("/")
    value, whole = number(over.strip()), number(under.strip()) if slash else 1
    return value / whole if value and whole and 0 < value / whole <= 1 else math.inf


def _count(cell: str) -> float:
    if (value := number(cell)) is not None:
        return value if value >= 0 and value.is_integer() else math.inf
    if folded(cell) == "x":
        return 1
    return {"pass": 1.0, "fail": 0.0}.get(verdict_of(cell) or "", math.inf)


def _seconds(cell: str) -> float:
    if (value := number(cell)) is not None and not _BARE_DATE.fullmatch(cell):
        seconds = value if value < _LATEST else value / 1000
        return seconds if 0 <= seconds < _LATEST else math.inf
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return math.inf
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
