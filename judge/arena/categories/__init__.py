"""What a conversation is about: coding, work, chat, or a category of the user's own."""

import re

from judge.arena.calls import is_request
from judge.arena.categories.own import Categories, load_categories
from judge.arena.categories.rules import by_rule
from judge.arena.signals.voice import typed
from judge.trajectory import Trajectory

__all__ = ["Categories", "categorize", "load_categories"]

_LONGEST = 3_000
_GREETING = re.compile(r"(?i)\W*+(?:hi|hello|hey|good \w+|help)\b(?:\W++\w++){0,4}\W*+")


def categorize(run: Trajectory, own: Categories | None = None) -> str:
    """The log's own category, or else one of `own`, or else coding, work or chat.

    It rests on what stood before the model acted, so that no model chooses what it is compared on.
    """
    if logged := run.labels.get("category", "").strip():
        return logged
    request = _opening(run)
    return own.closest(request) if own else by_rule(request, run)


def _opening(run: Trajectory) -> str:
    """The first request. After a mere greeting, that is the second message."""
    texts = (" ".join(typed(step.text[: 20 * _LONGEST])) for step in filter(is_request, run.steps))
    said = filter(None, texts)
    first = next(said, "")[:_LONGEST]
    return f"{first}\n{next(said, '')[:_LONGEST]}" if _GREETING.fullmatch(first) else first
