"""The demands in one turn of a user's, by rule."""

import re
from collections.abc import Collection, Iterator

from judge.arena.mining.corrections import corrected, fact
from judge.arena.mining.demand import Demand
from judge.arena.mining.faults import error_in, fault
from judge.arena.mining.wording import bare
from judge.arena.signal import Kind
from judge.arena.signals.voice import sorted_lines, typed, unquoted

_BREAK = re.compile(
    r"(?<=[.!?;])\s++(?!not\b)|\s(?=(?:but|however|unfortunately)\b)|,\s(?=use\s)", re.I
)
_POLITE = re.compile(r"(?i)\b(?:can|could|would) you\b|remember\?")
_NAMED_ERROR = re.compile(r"\b[A-Z]\w{1,40}(?:Error|Exception)\b")
_LONGEST_SENTENCE = 300
_LONGEST_REQUEST = 100


def demands_in(text: str, kinds: Collection[Kind], request: str = "") -> list[Demand]:
    """`kinds` are the turn's signals, and `request` is what the user last asked for."""
    prose, errors = sorted_lines(typed(text))
    if "correction" not in kinds:
        errors = errors or [line for line in prose if _NAMED_ERROR.search(line)]
    error = error_in(errors, _in_short(request))
    said = [(bare(_plain(quote)), quote) for line in prose for quote in _sentences(line)]
    said = [(words, quote) for words, quote in said if not (error and quote in error.quote)]
    # Beside a pasted error, a line that reads as a complaint is more of the same output.
    asked = [kind for kind in kinds if not (error and kind == "complaint")]
    found = [error, *(_demand(words, quote, asked) for words, quote in said)]
    if "correction" in kinds and not any(found):
        found = [fact(words, quote) for words, quote in said]
    return [demand for demand in found if demand]


def _demand(words: str, quote: str, kinds: Collection[Kind]) -> Demand | None:
    # In a mere complaint, "no sound" reports a lack. In a correction it asks for one.
    if "correction" in kinds:
        return corrected(words, quote) or (fault(words, quote) if "complaint" in kinds else None)
    asks = re.match(r"(?i)(?:use|keep|make|don't use) ", words) or " should " in words
    demand = corrected(words, quote) if asks else None
    return demand or (fault(words, quote) if "complaint" in kinds else None)


def _sentences(line: str) -> Iterator[str]:
    ends = [found.end() for found in _BREAK.finditer(unquoted(line))]
    for start, end in zip([0, *ends], [*ends, len(line)], strict=True):
        quote = line[start:end].strip()
        asks = quote.endswith("?") and not _POLITE.search(quote)
        if 0 < len(quote) <= _LONGEST_SENTENCE and not asks:
            yield quote


def _plain(quote: str) -> str:
    return re.sub(r"(?i)\. not ", ", not ", " ".join(quote.replace("\u2019", "'").split()))


def _in_short(request: str) -> str:
    first = next(_sentences(request.partition("\n")[0].replace("?", ".")), "")
    return bare(_plain(first)) if len(first) <= _LONGEST_REQUEST else ""
