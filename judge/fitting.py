"""Show a model less where its context is too small, and keep its rulings to what it was shown."""

import logging
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

from judge.case import Ruling
from judge.errors import PromptTooLong
from judge.evidence import CHARS_PER_TOKEN, Evidence
from judge.once import Once
from judge.terms import terms

T = TypeVar("T")
log = logging.getLogger("judge")
_warned = Once()

# The same steps for every request, so that no prompt depends on what another ran into.
_SHARES = (1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32, 1 / 64)
_LEAST_CHARS = 400
_TOO_SMALL = "The model's context is too small, so it is shown"
_PASSAGE = re.compile(r"(?s:.{1,400})(?:\n|\Z)|[^\n]{1,400}")


@dataclass(frozen=True)
class Portion:
    """What one request may show: all the evidence, or the share that bears most on its topic."""

    evidence: tuple[Evidence, ...]
    share: float = 1
    cut: frozenset[str] = frozenset()
    """The sources of which something is left out."""

    @property
    def has_pictures(self) -> bool:
        """Whether there is still room for them."""
        return self.share >= 1 / 2

    @property
    def remarks(self) -> list[str]:
        """What the model and the user are told, if anything was left out."""
        return [f"{_TOO_SMALL} 1/{1 / self.share:.0f} of the evidence."] if self.share < 1 else []

    def chars(self, usual: int) -> int:
        """The room for a text beside the evidence, such as the task."""
        return max(round(usual * self.share), _LEAST_CHARS)

    def limit(self, ruling: Ruling) -> Ruling:
        """A part shows what is there, but not what is missing, nor that the rest is no better."""
        if self.share == 1:
            return ruling
        in_part = any(item.source in self.cut for item in ruling.evidence)
        if ruling.absent or (ruling.verdict == "fail" and in_part):
            ruling = ruling.withheld("what was left out could change it")
        return ruling.model_copy(update={"reason": " ".join([ruling.reason, *self.remarks])})


def fitted(evidence: Sequence[Evidence], topic: str, ask: Callable[[Portion], T]) -> T:
    """What `ask` gives for the largest portion that the model takes. Raises `PromptTooLong`."""
    try:
        return ask(Portion(tuple(evidence)))
    except PromptTooLong as error:
        refusal = error
    for share in _SHARES:
        try:
            answer = ask(_portion(evidence, topic, share))
        except PromptTooLong:
            continue
        _warned("context", lambda: log.warning("%s less evidence for some requests.", _TOO_SMALL))
        return answer
    raise refusal


def was_cut(ruling: Ruling) -> bool:
    """Whether a ruling was made on a portion of the evidence."""
    return _TOO_SMALL in ruling.reason


class _Passage(NamedTuple):
    item: int
    start: int
    end: int


def _portion(evidence: Sequence[Evidence], topic: str, share: float) -> Portion:
    room, kept = share * sum(item.tokens for item in evidence), set[_Passage]()
    ranked = _ranked(evidence, topic)
    for passage in ranked:
        item = evidence[passage.item]
        size = item.tokens - (len(item.quote) - passage.end + passage.start) // CHARS_PER_TOKEN
        if size <= room or not kept:
            kept.add(passage)
            room -= size
    cut = frozenset(evidence[passage.item].source for passage in ranked if passage not in kept)
    return Portion(tuple(_joined(sorted(ranked), kept, evidence)), share, cut)


def _ranked(evidence: Sequence[Evidence], topic: str) -> list[_Passage]:
    """Those with the topic's rarest words first, and then the start of each piece of evidence."""
    wanted = set(terms(topic))
    found = {
        _Passage(number, *match.span()): wanted.intersection(terms(match[0]))
        for number, item in enumerate(evidence)
        for match in _PASSAGE.finditer(item.quote)
    }
    counts = Counter(term for shared in found.values() for term in shared)

    def place(passage: _Passage) -> tuple[float, int]:
        rarity = math.fsum(math.log(1 + len(found) / counts[term]) for term in found[passage])
        return -rarity, passage.start

    return sorted(found, key=place)


def _joined(
    passages: Sequence[_Passage], kept: Collection[_Passage], evidence: Sequence[Evidence]
) -> Iterator[Evidence]:
    for (number, is_kept), run in groupby(passages, key=lambda p: (p.item, p in kept)):
        if is_kept:
            neighbours = list(run)
            yield _part(evidence[number], neighbours[0].start, neighbours[-1].end)


def _part(item: Evidence, start: int, end: int) -> Evidence:
    if end - start == len(item.quote) or (item.lines is None and item.step is None):
        return item
    quote = item.quote[start:end].removesuffix("\n")
    if item.lines is None:
        note = ", ".join(filter(None, [item.note, "in part"]))
        return item.model_copy(update={"quote": quote, "note": note})
    first = item.lines[0] + item.quote.count("\n", 0, start)
    return item.model_copy(update={"quote": quote, "lines": (first, first + quote.count("\n"))})
