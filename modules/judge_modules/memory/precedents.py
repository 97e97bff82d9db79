"""Find the profile's precedents that are worded most like a requirement."""

import math
from collections import Counter
from collections.abc import Sequence

from judge.context import Context
from judge.profile import Precedent
from judge.task import Requirement
from judge.terms import terms

_LEAST_LIKENESS = 0.15
_MOST_FROM_A_TASK = 2


class _Index:
    """Cosine similarity over stems, each weighted by its rarity among the precedents."""

    def __init__(self, precedents: Sequence[Precedent]) -> None:
        self.precedents = precedents
        stems = [set(terms(precedent.requirement)) for precedent in precedents]
        self._counts = Counter(stem for held in stems for stem in held)
        self._postings: dict[str, list[tuple[int, float]]] = {}
        for number, held in enumerate(stems):
            for stem, weight in self._vector(held).items():
                self._postings.setdefault(stem, []).append((number, weight))

    def likeness(self, text: str) -> dict[int, float]:
        scores: dict[int, float] = {}
        for stem, weight in self._vector(set(terms(text))).items():
            for number, theirs in self._postings.get(stem, ()):
                scores[number] = scores.get(number, 0) + weight * theirs
        return scores

    def _vector(self, stems: set[str]) -> dict[str, float]:
        total = len(self.precedents)
        weights = {s: math.log(1 + total / (1 + self._counts[s])) for s in sorted(stems)}
        length = math.hypot(*weights.values()) or 1
        return {stem: weight / length for stem, weight in weights.items()}


def nearest(requirement: Requirement, context: Context, most: int) -> list[Precedent]:
    """The closest first, from several tasks, and never from the one being judged."""
    if not (profile := context.profile) or not profile.precedents:
        return []
    index = context.once(
        _Index, lambda: _Index([p for p in profile.precedents if not p.is_from(context.task)])
    )
    scores = index.likeness(requirement.text)
    found: list[Precedent] = []
    for number in sorted(scores, key=lambda number: (-scores[number], number)):
        if len(found) == most or scores[number] < _LEAST_LIKENESS:
            break
        precedent = index.precedents[number]
        if sum(other.task == precedent.task for other in found) < _MOST_FROM_A_TASK:
            found.append(precedent)
    return found
