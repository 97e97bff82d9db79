"""Tell what a model copied from its inputs, which the graded work may have put there."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

_MARGIN = re.compile(r"^[ \t]*+\d*+\|", re.MULTILINE)
_ESCAPE = re.compile(r"\\++(?:u([0-9a-fA-F]{4})|[nrt])?")
_WORD = re.compile(r"\d++(?:\.\d++)?|[^\W\d]++")
# Code that prints JSON spells these in its own way, or leaves them out.
_NOTHING = frozenset(("null", "none", "nil", "undefined"))


class Shown:
    """The inputs of a request. A copy has the same words, in any order, layout or quoting."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> list[str]:
        return _words(self._text)

    def holds(self, passage: str) -> bool:
        """Whether some stretch of the inputs has just the words of `passage`."""
        wanted = _words(passage)
        # Nearly every reply has a word of its own, which settles it at once.
        lower = self._text.lower()
        if not wanted or any(w.isascii() and w.isalpha() and w not in lower for w in set(wanted)):
            return False
        words, size, total = self._words, len(wanted), sum(map(hash, wanted))
        sums = [0, *accumulate(map(hash, words))]
        starts = (n for n in range(len(words) - size + 1) if sums[n + size] - sums[n] == total)
        return any(Counter(words[n : n + size]) == Counter(wanted) for n in starts)


def _words(text: str) -> list[str]:
    plain = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else " ", _MARGIN.sub("", text))
    return list(_plain(_WORD.findall(plain.lower())))


def _plain(words: list[str]) -> Iterator[str]:
    for word in words:
        if word not in _NOTHING:
            yield word.rstrip("0").rstrip(".") if "." in word else word
