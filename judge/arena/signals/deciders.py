"""Who settles the remarks that the rules doubt: the embedded model, or a remote one."""

import logging
from collections.abc import Sequence
from pathlib import Path

from judge.arena.signal import Kind
from judge.arena.signals.rules import Reading
from judge.errors import ModelError
from judge.models.chat import ChatModel
from judge.models.choice import LOCAL, RULES
from judge.models.session import ChatSession
from judge.waiting import ask_each

Decision = dict[Kind, str] | ModelError | None
"""Kinds with their quotes, why there are none, or None if the model was not asked."""
_ENCODED_AT_ONCE = 256
_log = logging.getLogger("judge")


class Embedded:
    """Where its model cannot be had, it says so once and leaves the rules' readings standing."""

    def __init__(self, name: str) -> None:
        self.name = name

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        """One for each."""
        decided: list[Decision] = []
        try:
            while self.name == LOCAL and len(decided) < len(readings):
                if decided:
                    _log.getChild("progress").info("[%d/%d] turns", len(decided), len(readings))
                decided += _by_head(readings[len(decided) : len(decided) + _ENCODED_AT_ONCE])
        except ModelError as error:
            _log.warning("signals are read by rules alone: %s", error)
            self.name = RULES
        return decided + [None] * (len(readings) - len(decided))


def _by_head(readings: Sequence[Reading]) -> list[dict[Kind, str]]:
    from judge.arena.signals.head import Head, features

    # No cache, so that nothing of a user's words outlives `judge arena forget`.
    return Head.fitted().decide(readings, features(readings, cache=None))


class Remote:
    """Asks about each remark by itself, so that a conversation that grows costs only its news."""

    def __init__(self, model: ChatModel, cache: Path | None) -> None:
        self.name, self._model, self._cache = model.name, model, cache

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        """One for each. `WaitingForBatch` is raised only once every request is written."""
        return list(ask_each(self._model, readings, self._ask))

    def _ask(self, model: ChatModel, reading: Reading) -> Decision:
        from judge.arena.signals.program import ask

        try:
            return ask(reading.remark, ChatSession(model, self._cache))
        except ModelError as error:
            return error
