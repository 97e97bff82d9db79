"""Who settles the remarks that the rules doubt: the embedded model, or a remote one."""

import logging
from collections.abc import Sequence
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

from judge.arena.signal import Kind
from judge.arena.signals.rules import Reading
from judge.errors import ModelError, WaitingForBatch
from judge.models.batch import Batch
from judge.models.chat import ChatModel
from judge.models.choice import LOCAL, RULES
from judge.models.session import ChatSession

Decision = dict[Kind, str] | ModelError | None
"""Kinds with their quotes, why there are none, or None if the model was not asked."""
_AT_ONCE, _ENCODED_AT_ONCE = 8, 256
_log = logging.getLogger("judge")


class Embedded:
    """Where its model cannot be had, it says so once and leaves the rules' readings standing."""

    def __init__(self, name: str) -> None:
        self.name = name

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        """One for each."""
        from judge.arena.signals import head

        asked = [at for at, reading in enumerate(readings) if head.can_read(reading)]
        decided: dict[int, Decision] = {}
        while asked and self.name == LOCAL:
            places, asked = asked[:_ENCODED_AT_ONCE], asked[_ENCODED_AT_ONCE:]
            some = [readings[at] for at in places]
            try:
                # No cache, so that nothing of a user's words outlives `judge arena forget`.
                seen = head.features(some, cache=None)
            except ModelError as error:
                _log.warning("signals are read by rules alone: %s", error)
                self.name = RULES
            else:
                decided.update(zip(places, head.Head.fitted().decide(some, seen), strict=True))
        return [decided.get(at) for at in range(len(readings))]


class Remote:
    """Asks about each remark by itself, so that a conversation that grows costs only its news."""

    def __init__(self, model: ChatModel, cache: Path | None, wait: bool) -> None:
        self.name, self._cache, self._rounds = model.name, cache, [model]
        if wait and isinstance(model, Batch):
            # A request that waits for its reply must not keep the others from being written.
            self._rounds.insert(0, Batch(model.name, model.folder))

    def decide(self, readings: Sequence[Reading]) -> list[Decision]:
        """One for each. `WaitingForBatch` is raised only once every request is written."""
        decided: dict[int, Decision] = {}
        waiting: WaitingForBatch | None = None
        # This pool's threads are daemons, so Ctrl-C does not wait for a reply.
        with ThreadPool(min(_AT_ONCE, len(readings))) as pool:
            for model in self._rounds:
                asked, waiting = [at for at in range(len(readings)) if at not in decided], None
                answers = pool.imap(partial(self._ask, model), (readings[at] for at in asked))
                for at, answer in zip(asked, answers, strict=True):
                    if isinstance(answer, WaitingForBatch):
                        waiting = answer
                    else:
                        decided[at] = answer
        if waiting:
            raise waiting
        return [decided[at] for at in range(len(readings))]

    def _ask(self, model: ChatModel, reading: Reading) -> Decision | WaitingForBatch:
        from judge.arena.signals.program import ask

        try:
            return ask(reading.remark, ChatSession(model, self._cache))
        except (ModelError, WaitingForBatch) as error:
            return error
