"""A quote among its neighbours, as a page shows it."""

from collections.abc import Sequence

from judge.evidence import Evidence
from judge.masking import mask
from judge.record import Record
from judge.text import printable

AROUND = 6
LINE_CHARS = 2_000
CUT = " …"


class Surroundings(Record):
    """A quote among its neighbours, masked. `lines[marked[0] : marked[1]]` hold the quote."""

    first_line: int | None
    """The number of `lines[0]` in its file; None for a step."""
    lines: tuple[str, ...]
    marked: tuple[int, int]


def stands_in(evidence: Evidence, lines: Sequence[str], start: int = 1) -> bool:
    """Whether a quote is at its place in a file's lines, the first of which is number `start`."""
    first, last = evidence.lines or (0, 0)
    quoted = "\n".join(lines[first - start : last - start + 1]) if first >= start else ""
    return evidence.quote in quoted or evidence.quote in mask(quoted)


def in_file(evidence: Evidence, lines: Sequence[str], start: int = 1) -> Surroundings | None:
    """None if the quote is not at its place among these lines, or they are too long to show."""
    if evidence.lines is None or not stands_in(evidence, lines, start):
        return None
    return _among(lines, evidence.lines[0] - start, evidence.lines[1] - start + 1, start)


def in_step(quote: str, text: str) -> Surroundings | None:
    """The same for the masked text of a step, where no line has a number."""
    if (at := text.find(quote)) < 0:
        return None
    first = text.count("\n", 0, at)
    return _among(text.split("\n"), first, first + quote.count("\n") + 1, None)


def shown_lines(lines: Sequence[str]) -> list[str]:
    """Masked before they are cut, since half a secret has no known shape."""
    masked = printable(mask("\n".join(line[: 5 * LINE_CHARS] for line in lines))).split("\n")
    return [line[:LINE_CHARS] + CUT * (len(line) > LINE_CHARS) for line in masked] if lines else []


def _among(lines: Sequence[str], begin: int, end: int, start: int | None) -> Surroundings | None:
    if any(len(line) > LINE_CHARS for line in lines[begin:end]):
        return None
    top = max(0, begin - AROUND)
    return Surroundings(
        first_line=None if start is None else start + top,
        lines=tuple(shown_lines(lines[top : end + AROUND])),
        marked=(begin - top, end - top),
    )
