"""A chosen set of tasks, and predictions from it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from judge.estimate import Estimate
from judge.miniset.fixed.posterior import Posterior
from judge.miniset.fixed.ridge import Linear
from judge.miniset.matrix import Floats, Matrix
from judge.record import Record

Predictor = Annotated[Posterior | Linear, Field(discriminator="form")]


class Rule(Record):
    """A predictor, and how far out it was on agents that had no part in choosing the tasks."""

    predictor: Predictor
    reach: Annotated[float, Field(ge=0)] | None = None
    """Half of the interval, in the predictor's own deviations."""


class FixedSet(Record):
    """The chosen tasks, and all that is needed to predict from them."""

    tasks: Annotated[tuple[str, ...], Field(min_length=1)]
    method: str
    """Never `auto`, but what that settled on."""
    gamma: float | None = None
    """The weight of the process view, from 0 to 1. None if the method has no such view."""
    total: int
    """How many tasks the benchmark has."""
    span: tuple[float, float]
    """The lowest and the highest known score."""
    by_outcomes: Rule
    by_process: Rule | None = None
    """Takes its place for an agent that has the process measures."""
    validation: dict[str, float] = Field(default_factory=dict)
    """The mean absolute error of each method that was tried, on known agents held out in turn."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        sizes = {rule.predictor.size for rule in (self.by_outcomes, self.by_process) if rule}
        if sizes != {len(self.tasks)} or self.total < len(self.tasks):
            raise ValueError("its tasks do not match its predictor")
        return self

    @property
    def measures(self) -> tuple[str, ...]:
        """The process measures that predictions use. With none, they use outcomes alone."""
        linear = self.by_process and self.by_process.predictor
        return tuple(part.name for part in linear.measures) if isinstance(linear, Linear) else ()


class Guesses(NamedTuple):
    """A rule's predictions, each with its deviation and the range that the results allow."""

    values: Floats
    deviations: Floats
    least: Floats
    most: Floats


def guess(fixed: FixedSet, rule: Rule, matrix: Matrix) -> Guesses:
    """Predictions without intervals."""
    outcomes, predictor = _picked(matrix.outcomes, matrix.tasks, fixed.tasks), rule.predictor
    values, deviations = predictor.predict(outcomes, fixed.total)
    if isinstance(predictor, Linear) and predictor.measures:
        process = _process(fixed, matrix)
        values += sum(part.part(process[..., at]) for at, part in enumerate(predictor.measures))
        deviations /= np.sqrt(np.isfinite(process).mean(axis=(1, 2)).clip(0.1))
    earned, unseen = np.nansum(outcomes, axis=1), fixed.total - np.isfinite(outcomes).sum(axis=1)
    least, most = earned / fixed.total, (earned + unseen) / fixed.total
    return Guesses(values.clip(least, most), deviations, least, most)


def rules_for(fixed: FixedSet, matrix: Matrix) -> list[Rule]:
    """The rule for each agent. One that lacks most process values is judged by outcomes alone."""
    if not fixed.by_process or not fixed.measures:
        return [fixed.by_outcomes] * len(matrix.agents)
    shares = np.isfinite(_process(fixed, matrix)).mean(axis=(1, 2))
    return [fixed.by_process if share > 0.5 else fixed.by_outcomes for share in shares]


def predict(fixed: FixedSet, matrix: Matrix) -> list[Estimate]:
    """Each agent's full score, from its results on the set's tasks, which are found by name."""
    rules = [rule for rule in (fixed.by_outcomes, fixed.by_process) if rule]
    guesses = {id(rule): np.transpose(guess(fixed, rule, matrix)) for rule in rules}
    return [
        _estimate(fixed, rule.reach, *guesses[id(rule)][agent])
        for agent, rule in enumerate(rules_for(fixed, matrix))
    ]


def _estimate(
    fixed: FixedSet, reach: float | None, value: float, deviation: float, least: float, most: float
) -> Estimate:
    if least == most:
        return Estimate(value=value, low=value, high=value)
    if (least, most) == (0, 1):
        return Estimate(undefined="it has no result on any of the chosen tasks")
    if reach is None:
        return Estimate(value=value, undefined="the set was not tested on held-out agents")
    # Even where no known agent was ever mispredicted, one task could go the other way.
    half = max(reach * deviation, 1 / fixed.total)
    low, high = max(value - half, least), min(value + half, most)
    # A clean sheet cannot say how far beyond the known agents this one lies.
    return Estimate(
        value=value,
        low=0 if least == 0 and low <= fixed.span[0] else low,
        high=1 if most == 1 and high >= fixed.span[1] else high,
    )


def _process(fixed: FixedSet, matrix: Matrix) -> Floats:
    if matrix.process is None:
        return np.full((len(matrix.agents), len(fixed.tasks), len(fixed.measures)), np.nan)
    on_tasks = _picked(matrix.process.swapaxes(1, 2), matrix.tasks, fixed.tasks)
    return _picked(on_tasks.swapaxes(1, 2), matrix.measures, fixed.measures)


def _picked(values: Floats, names: Sequence[str], wanted: Sequence[str]) -> Floats:
    """Entries of the last axis, by name, with NaN for a name that it lacks."""
    places = {name: at for at, name in enumerate(names)}
    found = np.full((*values.shape[:-1], len(wanted)), np.nan)
    present = [at for at, name in enumerate(wanted) if name in places]
    found[..., present] = values[..., [places[wanted[at]] for at in present]]
    return found
