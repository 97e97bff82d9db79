"""A column of counts, times or costs, however its numbers are dressed."""

import re

from judge.masking import mask
from judge.spreadsheet import Table, number
from judge.spreadsheet.spellings import is_blank
from judge.tasks.fields import shown
from judge.text import counted
from judge.userfile import UserFile

_GROUPED = {
    ",": re.compile(r"[1-9]\d{0,2}(?:[,\s]\d{3}){1,5}(?:\.\d+)?"),
    ".": re.compile(r"[1-9]\d{0,2}(?:[.\s]\d{3}){1,5}(?:,\d+)?"),
}
_TRUTH = {"true": 1.0, "false": 0.0}
_SAMPLE = 1_000


def amounts_in(table: Table, at: int) -> list[float | None] | None:
    """A column's numbers, or None if it mostly holds text."""
    cells = [cells[at] for _, cells in table.rows]
    filled = {cell: cell.strip("$€£ \xa0") for cell in set(cells) if not is_blank(cell)}
    mark = "." if _has_decimal_commas(table) else ","
    grouped = all(_GROUPED[mark].fullmatch(text) for text in filled.values() if mark in text)
    values = {cell: _amount(text, mark if grouped else None) for cell, text in filled.items()}
    odd = [place for place, cell in enumerate(cells) if values.get(cell, 0) is None]
    if 2 * len(odd) >= sum(cell in values for cell in cells):
        return None
    if odd:
        cause = f"{shown(mask(cells[odd[0]]))} under {shown(table.header[at])} is no number"
        cause += f"; {counted(len(odd), 'such cell')} taken as missing"
        UserFile(table.path, "").warn(cause, f"row {table.rows[odd[0]][0]}")
    return list(map(values.get, cells))


def _amount(text: str, mark: str | None) -> float | None:
    if mark and _GROUPED[mark].fullmatch(text):
        text = "".join(text.replace(mark, "").split())
    return _TRUTH.get(text.lower(), number(text))


def _has_decimal_commas(table: Table) -> bool:
    """1,200 and 1.200 are each a thousand and more where the other mark is the decimal one."""
    cells = {cell for _, cells in table.rows[:_SAMPLE] for cell in cells if "," in cell}
    return any(number(cell) is not None and not _GROUPED[","].fullmatch(cell) for cell in cells)
