"""Test a recipe on the known agents, choosing the tasks afresh without those being predicted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from judge.miniset.fixed.chosen import FixedSet, guess, rules_for
from judge.miniset.fixed.known import Known
from judge.miniset.fixed.methods import Recipe
from judge.miniset.matrix import Floats, Matrix

FEWEST_AGENTS = 3
_LEVEL = 0.95


@dataclass(frozen=True)
class Tested:
    """A recipe's misses, with an entry for each known agent."""

    recipe: Recipe
    errors: Floats
    by_outcomes: Floats
    """In the predictor's deviations. NaN where the agent lacked what the rule needs."""
    by_process: Floats

    def calibrated(self, fixed: FixedSet) -> FixedSet:
        """The set, with intervals. A process rule that too few agents could test is dropped."""
        plain = fixed.by_outcomes.model_copy(update={"reach": reach(self.by_outcomes)})
        both, far = fixed.by_process, reach(self.by_process)
        both = both.model_copy(update={"reach": far}) if both and far is not None else None
        gamma = fixed.gamma if both or fixed.gamma is None else 0.0
        return fixed.model_copy(update={"by_outcomes": plain, "by_process": both, "gamma": gamma})


def cross_validate(known: Known, recipes: Sequence[Recipe], seed: int) -> list[Tested]:
    """Every agent is held out once, in the same folds for every recipe."""
    count = len(known.scores)
    order = np.random.default_rng([seed, 3]).permutation(count)
    folds = min(count, 10 if known.filled.size < 200_000 and recipes[0].size <= 100 else 4)
    misses = np.empty((len(recipes), 3, count))
    for held in np.array_split(order, folds):
        others, matrix = known.only(np.setdiff1d(order, held)), known.matrix.of(held)
        for recipe, own in zip(recipes, misses, strict=True):
            own[:, held] = _misses(recipe.fit(others), matrix, known.scores[held])
    return [Tested(recipe, *own) for recipe, own in zip(recipes, misses, strict=True)]


def _misses(fixed: FixedSet, matrix: Matrix, scores: Floats) -> list[Floats]:
    plain = guess(fixed, fixed.by_outcomes, matrix)
    both = guess(fixed, fixed.by_process, matrix) if fixed.by_process else plain
    traced = np.array([rule is fixed.by_process for rule in rules_for(fixed, matrix)])
    # An agent with no result, or with every result, says nothing about the predictor.
    blank = np.isin(plain.most - plain.least, (0, 1))
    return [
        abs(np.where(traced, both.values, plain.values) - scores),
        np.where(blank, np.nan, abs(plain.values - scores) / plain.deviations.clip(1e-9)),
        np.where(traced & ~blank, abs(both.values - scores) / both.deviations.clip(1e-9), np.nan),
    ]


def best(tested: Sequence[Tested]) -> Tested:
    """The first, unless others clearly beat it, and then the best of those."""
    first, *rivals = tested
    clear = [rival for rival in rivals if _beats(rival.errors - first.errors)]
    return min(clear, key=lambda rival: rival.errors.mean(), default=first)


def _beats(gaps: Floats) -> bool:
    """A paired t test. Following smaller leads did worse on new agents, since most are luck."""
    return bool(gaps.mean() < -_student(len(gaps)) * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _student(count: int) -> float:
    return float(stdtrit(count - 1, (1 + _LEVEL) / 2))


def reach(misses: Floats) -> float | None:
    """The conformal bound on a new agent's miss, or Student's where there are too few for that."""
    misses = misses[np.isfinite(misses)]
    if (count := len(misses)) < FEWEST_AGENTS:
        return None
    if _LEVEL * (count + 1) <= count:
        return float(np.quantile(misses, _LEVEL, method="weibull"))
    return float(max(_student(count) * np.sqrt(np.mean(misses**2)), misses.max()))
