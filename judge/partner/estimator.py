"""Ask a remote model about every conversation, and sum up its estimates for each agent."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from judge.errors import InputError, ModelError
from judge.folders import Location, cache_folder
from judge.masking import mask
from judge.models.chat import ChatModel
from judge.models.choice import choose_remote
from judge.models.session import ChatSession
from judge.partner import statistics
from judge.partner.conversation import Conversation
from judge.partner.factors import FACTORS, Factor, Scale
from judge.partner.program import ask
from judge.partner.report import (
    EstimatedAgent,
    EstimatedConversation,
    EstimatedFactor,
    ModelEstimate,
)
from judge.usage import Usage
from judge.waiting import ask_each


class _Answer(NamedTuple):
    found: EstimatedConversation
    unit: str
    usage: Usage


class Estimator:
    """Its arguments are `Judge`'s, but only a remote model will do."""

    def __init__(
        self,
        model: str | ChatModel | None,
        base_url: str | None,
        batch: Location | None,
        wait: bool,
        cache: Location | bool,
    ) -> None:
        chat = choose_remote(model, base_url, batch, wait)
        if chat is None:
            raise InputError(
                "an estimate from conversations needs a remote model: name one with --model. "
                "People's answers are scored without one"
            )
        self._cache, self._model = cache_folder(cache), chat

    def estimate(self, conversations: Sequence[Conversation], scale: Scale) -> ModelEstimate:
        """`WaitingForBatch` is raised only once every request is written."""
        answers = list(ask_each(self._model, conversations, partial(self._answer, scale)))
        agents = sorted({answer.found.agent for answer in answers})
        return ModelEstimate(
            model=self._model.name,
            agents=tuple(_agent([a for a in answers if a.found.agent == n], scale) for n in agents),
            conversations=tuple(answer.found for answer in answers),
            usage=sum((answer.usage for answer in answers), Usage()),
        )

    def _answer(self, scale: Scale, model: ChatModel, conversation: Conversation) -> _Answer:
        chat = ChatSession(model, self._cache)
        outcome = _outcome(conversation, scale, chat)
        found = EstimatedConversation(
            agent=conversation.agent,
            name=conversation.name,
            file=conversation.file,
            shortened=conversation.shortened,
            **outcome,
        )
        return _Answer(found, conversation.unit, chat.usage)


def _outcome(conversation: Conversation, scale: Scale, chat: ChatSession) -> dict[str, Any]:
    if side := conversation.silent:
        return {"status": "skipped", "reason": f"The log has no message from the {side}."}
    try:
        return {"status": "estimated", "factors": ask(conversation, scale, chat)}
    except ModelError as error:
        return {"status": "error", "reason": mask(str(error))}


def _agent(answers: Sequence[_Answer], scale: Scale) -> EstimatedAgent:
    statuses = Counter(answer.found.status for answer in answers)
    return EstimatedAgent(
        agent=answers[0].found.agent,
        conversations=len(answers),
        errors=statuses["error"],
        skipped=statuses["skipped"],
        factors={factor: _factor(answers, factor, scale) for factor in FACTORS},
    )


def _factor(answers: Sequence[_Answer], factor: Factor, scale: Scale) -> EstimatedFactor:
    said = [(a.unit, a.found.factors[factor].score) for a in answers if a.found.factors]
    scores = [(unit, score) for unit, score in said if score is not None]
    mean = statistics.mean(statistics.by_unit(scores), scale, "independent conversation")
    return EstimatedFactor(n=len(scores), mean=mean)
