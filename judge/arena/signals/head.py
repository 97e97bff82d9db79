"""The embedded model: a linear layer over a remark's cues, its words and its encoded meaning."""

import json
import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from judge.arena.signal import SAID, Kind
from judge.arena.signals.remarks import Clause, Remark
from judge.arena.signals.rules import Reading, ruled_out
from judge.models.embedding import embed
from judge.models.encoder import Exchange, Floats, encode

WEIGHTS = Path(__file__).with_name("head.json")
"""Written by `python -m benchmarks.signals.fit`."""
_TOKEN = re.compile(r"[^\W\d]+|\d+|[^\w\s]")
_FIRST_WORDS, _LAST_WORDS = 22, 8
# The scales of the features, and so how hard each is held back in fitting.
_CUE, _WORDING = 0.7, 2.0
_SECOND_KIND = 0.25
# Long conversations stay on their subject, and have far fewer retries than the fitting set.
_UNCUED_RETRY = 0.5
_GO_TOGETHER = ({"confirmation", "praise"}, {"complaint", "correction"}, {"complaint", "retry"})
_CONTEXT_CHARS = 400


class Features(NamedTuple):
    """What the layer sees of some remarks."""

    named: list[dict[str, float]]
    encoded: Floats


class Head(NamedTuple):
    """Each feature has a weight for each of `SAID`, and a last one for no signal."""

    named: dict[str, list[float]]
    encoded: NDArray[np.float64]
    bias: NDArray[np.float64]

    @classmethod
    @cache
    def fitted(cls) -> Self:
        """The one that comes with the package."""
        stored = json.loads(WEIGHTS.read_text("utf-8"))
        return cls(stored["named"], np.array(stored["encoded"]), np.array(stored["bias"]))

    def decide(self, readings: Sequence[Reading], seen: Features) -> list[dict[Kind, str]]:
        """The kinds in each remark, with their quotes."""
        scores = seen.encoded @ self.encoded + self.bias + [self._score(f) for f in seen.named]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [self._kinds(r, row / row.sum()) for r, row in zip(readings, odds, strict=True)]

    def _score(self, named: dict[str, float]) -> NDArray[np.float64]:
        known = [name for name in named if name in self.named]
        weights = np.array([self.named[name] for name in known]).reshape(-1, len(self.bias))
        return np.asarray(np.array([named[name] for name in known]) @ weights)

    def _kinds(self, reading: Reading, chances: NDArray[np.float64]) -> dict[Kind, str]:
        barred = ruled_out(reading)
        chance = {kind: chances[at] for at, kind in enumerate(SAID) if kind not in barred}
        nothing = 1 - sum(chance.values())
        if "retry" in chance and "retry" not in reading.kinds:
            chance["retry"] *= _UNCUED_RETRY
        if chance[main := max(chance, key=chance.__getitem__)] <= nothing:
            return {}
        clauses = reading.remark.clauses
        kinds = {main: reading.kinds.get(main) or self._quote(clauses, main)}
        # A second kind needs words of its own: the rules' cue, or another clause.
        others = [clause for clause in clauses if clause.quote != kinds[main]]
        for kind in (kind for kind in chance if {main, kind} in _GO_TOGETHER):
            if kind in reading.kinds:
                kinds[kind] = reading.kinds[kind]
            elif others and chance[kind] >= _SECOND_KIND:
                kinds[kind] = self._quote(others, kind)
        return kinds

    def _quote(self, clauses: Sequence[Clause], kind: Kind) -> str:
        at = SAID.index(kind)
        return max(clauses, key=lambda clause: self._score(_wording([clause]))[at]).quote


def features(readings: Sequence[Reading], cache: Path | None = None) -> Features:
    """Each remark must have clauses. Raises `ModelError` if a model cannot be had."""
    texts = [_exchange(reading.remark) for reading in readings]
    named = [_named(r, text.answer, cache) for r, text in zip(readings, texts, strict=True)]
    return Features(named, encode(texts, cache))


def _exchange(remark: Remark) -> Exchange:
    words = " ".join(clause.quote for clause in remark.clauses).split()
    gist = " ".join(words[:_FIRST_WORDS] + words[_FIRST_WORDS:][-_LAST_WORDS:])
    request = remark.earlier[0] if remark.earlier else ""
    return Exchange(request[:_CONTEXT_CHARS], remark.reply[-_CONTEXT_CHARS:], gist)


def _named(reading: Reading, gist: str, cache: Path | None) -> dict[str, float]:
    remark, overlap = reading.remark, reading.overlap
    now, *earlier = embed([gist, *(request[:_CONTEXT_CHARS] for request in remark.earlier)], cache)
    likeness = max((float(now @ request) for request in earlier), default=0)
    facts = {
        **dict.fromkeys([*reading.cues, *(reading.kinds or ["no kind"])], 1.0),
        **overlap._asdict(),
        "like a request": 2 * likeness,
        "much like a request": 4 * max(0, likeness - 0.5),
        "length": math.log1p(len(gist.split())) / 2,
        "clauses": len(remark.clauses) > 1,
    }
    return {f"<{name}>": _CUE * value for name, value in facts.items()} | _wording(remark.clauses)


def _wording(clauses: Sequence[Clause]) -> dict[str, float]:
    """Words and pairs of words, as a vector of a fixed length."""
    grams: list[str] = []
    for clause in clauses:
        words = ["0" if word.isdigit() else word for word in _TOKEN.findall(clause.plain)]
        grams += [*words, *map(" ".join, pairwise(["<s>", *words, "</s>"]))]
    return dict.fromkeys(grams, _WORDING / math.sqrt(len(set(grams))))
