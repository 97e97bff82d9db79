"""Rank files for a requirement that names none."""

import math
from dataclasses import dataclass

from judge.context import Context
from judge.corpus import corpus
from judge.document import Document
from judge.evidence import Match
from judge.terms import terms

_NAME_WEIGHT = 1.5
_SHARE_OF_BEST = 0.3
_TYPICAL_CHARS = 4_000


@dataclass(frozen=True)
class _File:
    path: str
    names: frozenset[str]
    text: str
    prior: float


@dataclass(frozen=True)
class Fit:
    """How well a file's names, symbols and text fit a text: 1 for the best file, 0 for none."""

    path: str
    score: float
    by_name: bool


def rank(text: str, context: Context, most: int) -> list[Match]:
    """The files whose names, symbols and text share the most rare words with a requirement."""
    best = sorted(fits(text, context), key=lambda fit: -fit.score)[:most]
    return [
        Match(how="symbol" if fit.by_name else "content", path=fit.path)
        for fit in best
        if fit.score > _SHARE_OF_BEST
    ]


def fits(text: str, context: Context) -> list[Fit]:
    """The fit of every file that has one of the text's words."""
    files = context.once(_File, lambda: [_profile(d, context) for d in corpus(context).documents])
    scores = [0.0] * len(files)
    by_name: set[int] = set()
    for term in dict.fromkeys(term for term in terms(text) if len(term) > 2):
        # A stem such as "categori" is not how "category" begins.
        fragment = term.removesuffix("i")
        holders = [n for n, file in enumerate(files) if fragment in file.text]
        rarity = math.log(1 + len(files) / (1 + len(holders)))
        for n in holders:
            scores[n] += rarity * files[n].prior * (1 + _NAME_WEIGHT * (term in files[n].names))
        by_name.update(n for n in holders if term in files[n].names)
    top = max(scores, default=0)
    return [Fit(files[n].path, s / top, n in by_name) for n, s in enumerate(scores) if s]


def _profile(document: Document, context: Context) -> _File:
    source = context.graph.file(document.path)
    names = " ".join([document.path, *(symbol.name for symbol in source.symbols)])
    text = "\n".join([document.path, *document.lines]).lower()
    prior = 1.0 if document.kind == "code" else 0.5
    if source.test or source.reach == "dead":
        prior *= 0.5
    # Mock data and type declarations have the app's words and none of its logic.
    kinds = {symbol.kind for symbol in source.symbols}
    if kinds and kinds <= {"constant", "class"} and not source.entry:
        prior *= 0.6
    # A long file holds many words by chance.
    prior /= max(1.0, len(text) / _TYPICAL_CHARS) ** 0.15
    return _File(document.path, frozenset(terms(names)), text, prior)
