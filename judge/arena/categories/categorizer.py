"""Give each conversation its category, by what the user first asked and the tools on offer."""

import logging
import re
from functools import cached_property

import numpy as np

from judge.arena.calls import is_request
from judge.arena.categories.head import WEIGHTS, Head, Vector
from judge.arena.categories.own import OTHER, Categories
from judge.arena.categories.setting import setting
from judge.arena.signals.voice import typed
from judge.errors import ModelError
from judge.fingerprints import digest
from judge.models.embedding import MODEL, embed
from judge.trajectory import Trajectory

_LONGEST = 3_000
_GREETING = re.compile(
    r"(?i)\W*+(?:hi|hello|hey|good \w+|help)\b(?: there\b)?((?:\W++\w++){0,4})\W*+"
)
# What is asked stands before or after what is pasted, and encoding costs by the word.
_FIRST_CHARS, _LAST_CHARS = 240, 80
_PLAIN_LETTERS = 0.97
_log = logging.getLogger("judge")


class Categorizer:
    """It reads wording, and `by_meaning` too. Where the encoder cannot be had, it says so once."""

    def __init__(self, own: Categories | None = None, by_meaning: bool = True) -> None:
        self._own, self._by_meaning = own, by_meaning
        self._by_wording = digest(own, WEIGHTS.read_text("utf-8"))

    @property
    def method(self) -> str:
        """A hash of what decides. It changes with the weights and with the encoder."""
        return digest(self._by_wording, self._by_meaning and MODEL)

    def categorize(self, run: Trajectory) -> str:
        """The log's own category, or else one of the user's, or else coding, work or chat.

        It rests on what stood before the model acted, so no model chooses what it is compared on.
        """
        if logged := run.labels.get("category", "").strip():
            return logged
        request = _opening(run)
        try:
            return self._decide(request, run)
        except ModelError as error:
            _log.warning("categories are read by wording alone: %s", error)
            self._by_meaning = False
            return self._decide(request, run)

    def _decide(self, request: str, run: Trajectory) -> str:
        if not request:
            return OTHER if self._own else setting(run, asked=False) or "chat"
        vector = meaning(request) if self._by_meaning and encodable(request) else None
        if self._own:
            return self._own.closest(request, None if vector is None else self._likeness(vector))
        return Head.fitted(vector is not None).decide(request, vector, setting(run, asked=True))

    def _likeness(self, vector: Vector) -> dict[str, float]:
        topic = _topic([vector])
        return {name: float(own @ topic) for name, own in self._topics.items()}

    @cached_property
    def _topics(self) -> dict[str, Vector]:
        named = self._own.named if self._own else {}
        return {name: _topic([meaning(text) for text in named[name].texts]) for name in named}


def encodable(text: str) -> bool:
    """The encoder knows English. In other alphabets, or among many accents, it only adds noise."""
    letters = [letter.isascii() for letter in text if letter.isalpha()]
    return sum(letters) >= _PLAIN_LETTERS * len(letters)


def meaning(text: str) -> Vector:
    """A unit vector. Raises `ModelError` if the encoder cannot be had."""
    gist = text[:_FIRST_CHARS] + text[_FIRST_CHARS:][-_LAST_CHARS:]
    # No cache, so that nothing of a user's words outlives `judge arena forget`.
    vector: Vector = embed([gist.encode(errors="replace").decode()], cache=None)[0]
    return vector


def _topic(vectors: list[Vector]) -> Vector:
    """What some texts are about, without what all requests share, such as saying "my"."""
    apart = np.array(vectors) - Head.fitted(by_meaning=True).usual
    mean = (apart / np.linalg.norm(apart, axis=1, keepdims=True)).mean(axis=0)
    return np.asarray(mean / np.linalg.norm(mean), np.float32)


def _opening(run: Trajectory) -> str:
    """The first request. After a mere greeting, that is the second message."""
    texts = (" ".join(typed(step.text[: 20 * _LONGEST])) for step in filter(is_request, run.steps))
    said = filter(None, texts)
    first = next(said, "")[:_LONGEST]
    if (greeting := _GREETING.fullmatch(first)) and (second := next(said, "")):
        return f"{greeting[1]}\n{second[:_LONGEST]}".strip()
    return first
