"""Have a remote model word the demands of many conversations."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

from judge.arena.mining import program
from judge.arena.mining.grievances import Aggrieved, Found
from judge.errors import ModelError, WaitingForBatch
from judge.models.batch import Batch
from judge.models.chat import ChatModel
from judge.models.session import ChatSession
from judge.usage import Usage

_AT_ONCE = 8
_FAILURES_THAT_END_IT = 5
_log = logging.getLogger("judge")
Answer = list[Found | None] | ModelError | WaitingForBatch


class Asking:
    """One round of questions, and what it cost."""

    def __init__(self, model: ChatModel, cache: Path | None, wait: bool) -> None:
        self._model, self._cache, self._wait = model, cache, wait
        self.usage = Usage()
        self.unsupported = 0
        self.failed = 0

    def demands(self, conversations: Sequence[Aggrieved]) -> list[list[Found]]:
        """Each conversation's. `WaitingForBatch` is raised only once every request is written."""
        if isinstance(self._model, Batch) and self._wait:
            # A request that waits for its reply must not keep the others from being written.
            list(self._answers(Batch(self._model.name, self._model.folder), conversations))
        answers = list(self._answers(self._model, conversations))
        if waiting := [answer for answer in answers if isinstance(answer, WaitingForBatch)]:
            raise waiting[-1]
        return [self._settled(*both) for both in zip(conversations, answers, strict=True)]

    def _answers(self, model: ChatModel, conversations: Sequence[Aggrieved]) -> Iterator[Answer]:
        failures = 0
        # This pool's threads are daemons, so Ctrl-C does not wait for a reply.
        with ThreadPool(_AT_ONCE) as pool:
            for answer, usage in pool.imap(partial(self._answer, model), conversations):
                self.usage += usage
                failures = failures + 1 if isinstance(answer, ModelError) else 0
                ended = failures == min(_FAILURES_THAT_END_IT, len(conversations))
                if isinstance(answer, ModelError) and ended:
                    raise answer
                yield answer

    def _answer(self, model: ChatModel, aggrieved: Aggrieved) -> tuple[Answer, Usage]:
        chat, found = ChatSession(model, self._cache), list[Found | None]()
        waiting = None
        for start in program.starts(aggrieved):
            try:
                found += program.by_model(aggrieved, chat, start)
            except WaitingForBatch as stop:
                waiting = stop
            except ModelError as error:
                return error, chat.usage
        return waiting or found, chat.usage

    def _settled(self, aggrieved: Aggrieved, answer: Answer) -> list[Found]:
        if not isinstance(answer, list):
            self.failed += 1
            _log.warning("%s was mined by the rules: %s", aggrieved.conversation.id, answer)
            return aggrieved.by_rule()
        self.unsupported += answer.count(None)
        return sorted(filter(None, answer), key=lambda found: found.step)
