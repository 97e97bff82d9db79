"""Have a remote model word the demands of many conversations."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judge.arena.mining import program
from judge.arena.mining.grievances import Aggrieved, Found
from judge.errors import ModelError
from judge.models.chat import ChatModel
from judge.models.session import ChatSession
from judge.usage import Usage
from judge.waiting import all_that_are_ready, ask_each

_FAILURES_THAT_END_IT = 5
_log = logging.getLogger("judge")
Answer = list[Found | None] | ModelError


class Asking:
    """One round of questions, and what it cost."""

    def __init__(self, model: ChatModel, cache: Path | None) -> None:
        self._model, self._cache = model, cache
        self.usage = Usage()
        self.unsupported = 0
        self.failed = 0

    def demands(self, conversations: Sequence[Aggrieved]) -> list[list[Found]]:
        """Each conversation's. `WaitingForBatch` is raised only once every request is written."""
        answers = self._answers(conversations)
        return [self._settled(*both) for both in zip(conversations, answers, strict=True)]

    def _answers(self, conversations: Sequence[Aggrieved]) -> list[Answer]:
        answers, failures = [], 0
        for answer, usage in ask_each(self._model, conversations, self._answer):
            self.usage += usage
            failures = failures + 1 if isinstance(answer, ModelError) else 0
            ended = failures == min(_FAILURES_THAT_END_IT, len(conversations))
            if isinstance(answer, ModelError) and ended:
                raise answer
            answers.append(answer)
        return answers

    def _answer(self, model: ChatModel, aggrieved: Aggrieved) -> tuple[Answer, Usage]:
        chat = ChatSession(model, self._cache)
        parts = (partial(program.by_model, aggrieved, chat, at) for at in program.starts(aggrieved))
        try:
            return [found for part in all_that_are_ready(parts, None) for found in part], chat.usage
        except ModelError as error:
            return error, chat.usage

    def _settled(self, aggrieved: Aggrieved, answer: Answer) -> list[Found]:
        if not isinstance(answer, list):
            self.failed += 1
            _log.warning("%s was mined by the rules: %s", aggrieved.conversation.id, answer)
            return aggrieved.by_rule()
        self.unsupported += answer.count(None)
        return sorted(filter(None, answer), key=lambda found: found.step)
