"""Coding, work or chat: a linear layer over a request's wording, and maybe its meaning."""

import json
import math
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from judge.terms import stem, words

NAMES = ("coding", "work", "chat")
WEIGHTS = Path(__file__).with_name("head.json")
"""Written by `python -m benchmarks.categories.fit`."""
Vector = NDArray[np.float32]
_CODE = re.compile(
    r"""```|\w\(\)|\b[a-z]{1,30}_[a-z]{1,30}\b|[a-z](?:Error|Exception)\b|\b[Cc](?:\+\+|\#)
    |\w\.(?:py|[jt]sx?|go|rs|java|c|cpp|h|cs|rb|php|sh|sql|ya?ml|toml|ipynb)\b|\s--[a-z]{2}
    |\b[a-z]{3,30}[A-Z][a-z]{2}""",
    re.X,
)
_PIECE, _FIRST_KANA = 4, "\u3040"
# Otherwise each word of a very short request would count as much as a whole sentence.
_FEWEST = 12
# The odds that the tools on offer add, as a logarithm: they settle only an unclear request.
_SETTING = 3.0


class Head(NamedTuple):
    """Each feature has a weight for each of `NAMES`. One for wording alone has no `meaning`."""

    wording: dict[str, list[float]]
    meaning: list[list[float]]
    bias: list[float]
    usual: list[float]
    """The mean meaning of the requests that it was fitted on."""

    @classmethod
    @cache
    def fitted(cls, by_meaning: bool) -> Self:
        """One of the two that come with the package."""
        return cls(**json.loads(WEIGHTS.read_text("utf-8"))["local" if by_meaning else "rules"])

    def decide(self, request: str, meaning: Vector | None, setting: str | None = None) -> str:
        """The likeliest of `NAMES`. The `setting` is one of them too."""
        scores = np.array(self.bias) + [_SETTING * (name == setting) for name in NAMES]
        if known := {f: value for f, value in wording(request).items() if f in self.wording}:
            scores += np.array(list(known.values())) @ [self.wording[f] for f in known]
        if meaning is not None:
            scores += meaning @ self.meaning
        return NAMES[scores.argmax()]


def wording(request: str) -> dict[str, float]:
    """Stems, and pieces of words, which carry over to other endings and to kindred languages."""
    padded = [f"<{word}>" for word in words(request) if not word.isdigit()]
    pieces = {f"~{w[at : at + _PIECE]}" for w in padded for at in range(len(w) - _PIECE + 1)}
    groups = (stems(request), pieces)
    scaled = {name: 1 / math.sqrt(max(len(g), _FEWEST)) for g in groups for name in sorted(g)}
    return scaled | ({"<code>": 1.0} if _CODE.search(request) else {})


def stems(text: str) -> set[str]:
    """In scripts that are split into single characters, each pair of them counts too."""
    said = ["0" if word.isdigit() else stem(word) for word in words(text)]
    pairs = (a + b for a, b in pairwise(said) if len(a + b) == 2 and min(a, b) >= _FIRST_KANA)
    return {*said, *pairs}
