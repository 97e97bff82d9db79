"""The `search` module: passages anywhere in the workspace, by words and by meaning."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from judge.clock import off_the_clock
from judge.context import Context
from judge.corpus import corpus
from judge.errors import ModelError
from judge.evidence import Evidence, Findings, Query
from judge.masking import mask
from judge.terms import STOP_WORDS, terms, words
from judge_modules.search.chunks import chunks
from judge_modules.search.lexical import WordIndex
from judge_modules.search.vectors import VectorIndex

log = logging.getLogger("judge")
_FUSION_OFFSET = 10
_LISTED_WORDS = 12


@dataclass(frozen=True)
class WordSearch:
    """BM25 over passages that follow the syntax tree, with identifiers split into words."""

    repeatable: ClassVar[bool] = True
    passages: int = 10

    def gather(self, query: Query, context: Context) -> Findings:
        return _findings(_by_words(query, context, self.passages), "the words", query, context)


@dataclass(frozen=True)
class VectorSearch:
    """Passages by meaning, from Chroma and a small embedding model."""

    repeatable: ClassVar[bool] = True
    passages: int = 10

    def gather(self, query: Query, context: Context) -> Findings:
        ranked = _by_meaning(query, context, self.passages)
        return _findings(ranked, "the meaning of", query, context)


@dataclass(frozen=True)
class BothSearch:
    """Words and meaning for every query, merged by rank."""

    repeatable: ClassVar[bool] = True
    passages: int = 10

    def gather(self, query: Query, context: Context) -> Findings:
        scores: dict[int, float] = {}
        for rank in (_by_words, _by_meaning):
            for place, n in enumerate(rank(query, context, self.passages)):
                scores[n] = scores.get(n, 0) + 1 / (_FUSION_OFFSET + place)
        fused = sorted(scores, key=lambda n: -scores[n])[: self.passages]
        return _findings(fused, "the words and meaning of", query, context)


@dataclass(frozen=True)
class AutoSearch:
    """Words first, and meaning too where they find too little."""

    repeatable: ClassVar[bool] = True
    passages: int = 10
    enough: float = 0.25
    """The share of the query's words that the passages must hold for words alone to do."""
    most_embedded: int = 2_000
    """Above this many passages, embedding would take minutes, and only words are used."""

    def gather(self, query: Query, context: Context) -> Findings:
        found = WordSearch(self.passages).gather(query, context)
        wanted = set(terms(query.text))
        held = wanted.intersection(terms(" ".join(item.quote for item in found.evidence)))
        can_embed = context.may_download and 0 < len(chunks(context)) <= self.most_embedded
        if len(held) >= self.enough * len(wanted) or not can_embed:
            return found
        try:
            return BothSearch(self.passages).gather(query, context)
        except ModelError as error:
            # As under `rules` or in a large workspace, a search by words is a whole one.
            context.once(AutoSearch, partial(log.warning, "searching by words alone: %s", error))
            return found.model_copy(update={"makeshift": True})


def _by_words(query: Query, context: Context, most: int) -> list[int]:
    return context.once(WordIndex, lambda: WordIndex(chunks(context))).rank(query.text, most)


def _by_meaning(query: Query, context: Context, most: int) -> list[int]:
    with off_the_clock():
        index = context.once(VectorIndex, lambda: VectorIndex(chunks(context), context.cache))
    return index.rank(query.text, most)


def _findings(ranked: Sequence[int], how: str, query: Query, context: Context) -> Findings:
    evidence, room = [], query.tokens
    for chunk in map(chunks(context).__getitem__, ranked):
        item = Evidence(source=chunk.path, lines=(chunk.first, chunk.last), quote=mask(chunk.text))
        if item.tokens <= room:
            evidence.append(item)
            room -= item.tokens
    sought = list(dict.fromkeys(word for word in words(query.text) if word not in STOP_WORDS))
    listed = " ".join(sought[:_LISTED_WORDS]) + " ..." * (len(sought) > _LISTED_WORDS)
    return Findings(
        evidence=tuple(evidence),
        searched=f'{corpus(context).scope} for {how} "{listed}"',
        complete=corpus(context).complete and bool(evidence or not ranked),
    )
