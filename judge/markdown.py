"""Markdown of bounded length, in which other people's text stays text.

Such text stands only inside code marks. No escape would do: GitHub finds mentions, issue numbers
and addresses in the page after it has read the escapes, and leaves only code alone.
"""

import re
from collections.abc import Iterable, Sequence


def code(text: str) -> str:
    """One line of text as a code span."""
    marks, pad = _marks(text, 1), " " if "`" in text or not text else ""
    return f"{marks}{pad}{text}{pad}{marks}"


def fenced(text: str) -> str:
    """Any text as a code block, which must start at the margin."""
    marks = _marks(text, 3)
    return f"{marks}text\n{text}\n{marks}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells of Markdown, with names on the left and figures on the right."""
    lines = [headings, ["---", *["---:"] * (len(headings) - 1)], *rows]
    # A bar ends a cell even inside a code span.
    cells = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def within(heading: str, entries: Sequence[str], room: int, unlisted: int = 0) -> str:
    """As many entries as fit, and then a count of the others, which includes the `unlisted`."""
    text = heading
    for at, entry in enumerate(entries):
        rest = _left_out(len(entries) - at + unlisted)
        if len(text) + len(entry) + 1 + len(rest) > room:
            return text + rest
        text += entry + "\n"
    return text + _left_out(unlisted) * bool(unlisted)


def _left_out(count: int) -> str:
    return f"\nLeft out for length: {count:,} more.\n"


def _marks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
