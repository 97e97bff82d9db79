"""Decide battles: by a model that is asked in both orders, or by the verdicts."""

import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from judge.errors import ModelError
from judge.folders import Location, cache_folder
from judge.models.chat import ChatModel
from judge.models.choice import choose_remote
from judge.models.session import ChatSession
from judge.result import Result, score
from judge.usage import Usage
from judge.waiting import ask_each
from judge_calibration.battles.builds import Build, Pair, as_build, paired, pairs_in
from judge_calibration.battles.comparison import Comparison, Contender, Difference, Opinion, Showing
from judge_calibration.battles.rule import Decision, by_verdicts, was_run

BY_VERDICTS = "verdicts"
_ORDERS: tuple[Literal["model_a", "model_b"], ...] = ("model_a", "model_b")
log = logging.getLogger("judge")


class _Answer(NamedTuple):
    said: Opinion | ModelError
    usage: Usage


class Referee:
    """Compares judged builds. Its arguments are `Judge`'s; only a remote model is asked."""

    def __init__(
        self,
        model: str | ChatModel | None = None,
        *,
        base_url: str | None = None,
        batch: Location | None = None,
        wait: bool = False,
        cache: Location | bool = True,
    ) -> None:
        self._chat = choose_remote(model, base_url, batch, wait)
        self._cache = cache_folder(cache)

    def compare(self, a: Build | Result | Location, b: Build | Result | Location) -> Comparison:
        """Which of two results or saved runs of one task is better."""
        pair = one, other = paired(as_build(a, "A"), as_build(b, "B"))
        if one.result.model != other.result.model or was_run(one.result) != was_run(other.result):
            log.warning(
                "%s and %s were not judged alike: by one model, and both run or neither", *pair
            )
        return self.play([pair])[0]

    def compare_all(self, folder: Location) -> list[Comparison]:
        """Compare every two agents' saved runs of each task below a folder."""
        return self.play(pairs_in(Path(folder)))

    def play(
        self, pairs: Sequence[Pair], heard: Callable[[Comparison], None] = lambda _: None
    ) -> list[Comparison]:
        """Decide each pair. `WaitingForBatch` is raised only once every request is written."""
        played, judge = [], self._chat.name if self._chat else BY_VERDICTS
        for pair, answers in zip(pairs, self._answers(pairs), strict=True):
            played.append(_comparison(pair, answers, judge))
            heard(played[-1])
        return played

    def _answers(self, pairs: Sequence[Pair]) -> Iterator[list[_Answer]]:
        if self._chat is None:
            yield from ([] for _ in pairs)
            return
        from judge_calibration.battles.program import ask

        def answer(
            model: ChatModel, question: tuple[Pair, Literal["model_a", "model_b"]]
        ) -> _Answer:
            chat = ChatSession(model, self._cache)
            try:
                return _Answer(ask(*question, chat), chat.usage)
            except ModelError as error:
                return _Answer(error, chat.usage)

        # Where errors could change the outcome, any choice would count them against one build.
        orders = [_ORDERS * (by_verdicts(a.result, b.result).winner != "error") for a, b in pairs]
        questions = [(p, first) for p, own in zip(pairs, orders, strict=True) for first in own]
        answers = ask_each(self._chat, questions, answer)
        yield from ([next(answers) for _ in own] for own in orders)


def compare(
    a: Result | Location, b: Result | Location, model: str | ChatModel | None = None
) -> Comparison:
    """Which of two results or saved runs of one task is better. `Referee` has more options."""
    return Referee(model).compare(a, b)


def _comparison(pair: Pair, answers: Sequence[_Answer], judge: str) -> Comparison:
    a, b = pair
    opinions = tuple(answer.said for answer in answers if isinstance(answer.said, Opinion))
    decision = _by_model(answers, opinions) if answers else by_verdicts(a.result, b.result)
    both = len(opinions) == len(_ORDERS)
    cited = {reason.requirement for opinion in opinions for reason in opinion.reasons}
    return Comparison(
        task=a.result.task,
        model_a=a.name,
        model_b=b.name,
        **decision._asdict(),
        orders_disagreed=opinions[0].winner != opinions[1].winner if both else None,
        opinions=opinions,
        a=_contender(a.result),
        b=_contender(b.result),
        differences=tuple(_differences(a.result, b.result, cited)),
        judge=judge,
        usage=sum((answer.usage for answer in answers), Usage()),
    )


def _by_model(answers: Sequence[_Answer], opinions: Sequence[Opinion]) -> Decision:
    if failures := [answer.said for answer in answers if isinstance(answer.said, ModelError)]:
        return Decision("error", str(failures[0]))
    if opinions[0].winner != opinions[1].winner:
        return Decision("tie", "The two orders disagreed, so this counts as a tie.")
    return Decision(opinions[0].winner, "The model said so in both orders.")


def _contender(result: Result) -> Contender:
    errors = tuple(r.id for r in result.requirements if r.verdict == "error")
    return Contender(score=score(result.requirements), errors=errors, faults=result.faults)


def _differences(a: Result, b: Result, cited: set[str]) -> Iterator[Difference]:
    others = {r.id: r for r in b.requirements}
    for one in a.requirements:
        if one.verdict != others[one.id].verdict or one.id in cited:
            left, right = (
                Showing(
                    verdict=r.verdict, reason=r.reason, evidence=r.evidence, searched=r.searched
                )
                for r in (one, others[one.id])
            )
            yield Difference(id=one.id, text=one.text, weight=one.weight, a=left, b=right)
