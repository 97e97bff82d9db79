"""One cell: the number that it spells, and text that a spreadsheet must leave alone."""

import math
import re
import unicodedata

_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?)\s*(%?)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_LEFT_ALONE = re.compile(
    rf"(?:0|[1-9][0-9]{{0,10}}|)\Z|(?!(?:true|false)\Z|{_MONTH}[-/. ]*\d)[^\W\d]", re.IGNORECASE
)
# A spreadsheet that expects another separator starts a new cell at any of these.
_BREAK = r"(?<=[,;\t\n])"
_FORMULA = r"""(?='*+[ "]*+[-=+@])"""
_UNGUARDED = re.compile(_BREAK + _FORMULA)
_GUARDED = re.compile(f"^'|{_BREAK}'{_FORMULA}")


def number(cell: str) -> float | None:
    """The value of 0.5, 0,5, 5E-1 or 50%; None for anything else. A comma is a decimal mark."""
    if len(cell) > 100 or not (found := _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))):
        return None
    value = float(found[1].replace(",", "."))
    if not math.isfinite(value):
        return None
    return round(value / 100, 15) if found[2] else value


def guard(text: str) -> str:
    """A cell that no spreadsheet runs as a formula, or turns into a number or a date."""
    return ("" if _LEFT_ALONE.match(text) else "'") + _UNGUARDED.sub("'", text)


def unguard(cell: str) -> str:
    """The text that `guard` was given."""
    return _GUARDED.sub("", cell) if "'" in cell else cell
