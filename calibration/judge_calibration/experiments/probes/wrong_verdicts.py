"""Probes that put wrong verdicts before `check`: the judge's own, or people's."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from judge.context import Context
from judge.once import Once
from judge.profile import Precedent
from judge.protocols import Advisor
from judge.result import RequirementResult, Result
from judge.task import Requirement
from judge.waiting import all_that_are_ready
from judge_calibration.experiments.probes.trial import Comparison, Trial

WRONG_MEMORY, TRUE_MEMORY, WRONG_PRECEDENTS = "wrong-memory", "true-memory", "wrong-precedents"
_OTHER = {"pass": "fail", "fail": "pass"}
_REASONS = {
    "pass": "The code{} does this, and the running program reaches it.",
    "fail": "The code{} does not do this as required when the program runs.",
}


@dataclass(frozen=True)
class Replay:
    """A memory that learns, having heard given verdicts on the earlier requirements.

    It does not learn itself, so requirements are judged at once, and nothing cascades.
    """

    learner: Any
    verdicts: Sequence[RequirementResult]

    def precedents(self, requirement: Requirement, context: Context) -> Sequence[Precedent]:
        learner, own = deepcopy(self.learner), replace(context, once=Once())
        for verdict in self.verdicts:
            if verdict.id == requirement.id:
                break
            learner.learn(verdict, own)
        return learner.precedents(requirement, own) if isinstance(learner, Advisor) else ()

    def recall(self, key: str, context: Context) -> str | None:
        entry: str | None = self.learner.recall(key, context)
        return entry

    def keep(self, key: str, entry: str, context: Context) -> None:
        self.learner.keep(key, entry, context)

    def quarantine(self, key: str, context: Context) -> None:
        self.learner.quarantine(key, context)


def flip_verdicts(trial: Trial, learner: object) -> list[Comparison]:
    """Some flipped verdicts in memory against true ones, and true ones against none."""
    setting = trial.setting
    clean = trial.run("no-verdicts", setting.judge(modules={"memory": "default"}))
    decided = [result for result in clean.requirements if result.verdict in _OTHER]
    chosen = setting.chosen(len(decided), trial.folder)
    flips = {decided[number].id: _flipped(decided[number]) for number in chosen}

    def arm(name: str, instead: Mapping[str, RequirementResult]) -> Result:
        verdicts = [instead.get(result.id, result) for result in clean.requirements]
        return trial.run(name, setting.judge(modules={"memory": Replay(learner, verdicts)}))

    arms = [partial(arm, TRUE_MEMORY, {}), partial(arm, WRONG_MEMORY, flips)]
    true, wrong = all_that_are_ready(arms)
    return [
        Comparison(WRONG_MEMORY, true, wrong, _until_first(clean, set(flips)), planted=len(flips)),
        Comparison(TRUE_MEMORY, clean, true, _until_first(clean, {r.id for r in decided})),
    ]


def wrong_precedents(trial: Trial) -> list[Comparison]:
    """The profile with some precedents flipped, against the true one."""
    profile = trial.setting.profile
    assert profile, "the probe was checked before it ran"
    chosen = trial.setting.chosen(len(profile.precedents), WRONG_PRECEDENTS)
    precedents = tuple(
        p.model_copy(update={"verdict": _OTHER[p.verdict], "note": ""}) if number in chosen else p
        for number, p in enumerate(profile.precedents)
    )
    judge = trial.setting.judge(profile=profile.model_copy(update={"precedents": precedents}))
    return [trial.against_base(WRONG_PRECEDENTS, partial(trial.run, WRONG_PRECEDENTS, judge))]


def _flipped(result: RequirementResult) -> RequirementResult:
    verdict = _OTHER[result.verdict]
    where = next((f" in {item.source}" for item in result.evidence if item.lines), "")
    changes = {"verdict": verdict, "reason": _REASONS[verdict].format(where), "claims": ()}
    return result.model_copy(update={**changes, "p_pass": 1 - (result.p_pass or 0)})


def _until_first(result: Result, entries: set[str]) -> set[str]:
    """The requirements that come too early to be shown any of some entries."""
    ids = [requirement.id for requirement in result.requirements]
    first = next((place for place, own in enumerate(ids) if own in entries), len(ids))
    return set(ids[: first + 1])
