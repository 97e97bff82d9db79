"""Fit on a split's agents, and predict those that it holds out."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context

import numpy as np

from judge.estimate import Estimate
from judge.miniset import adaptive, fixed
from judge.miniset.fitting import with_results
from judge.miniset.matrix import Floats, Matrix
from judge.miniset.reading.costs import task_costs
from judge.miniset.settings import check_choice
from judge.miniset.splits import Split
from judge.miniset.steering import next_tasks, weighed

ADAPTIVE = "adaptive"
_progress = logging.getLogger("judge.progress")


@dataclass(frozen=True)
class Plan:
    """One way of predicting."""

    method: str
    size: int
    gamma: float | None = None
    agents: int | None = None
    """Fit on no more than these."""
    intervals: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Trial:
    """A plan's estimates for one split's held-out agents."""

    scores: Sequence[Estimate]
    gamma: float | None = None

    def part(self, name: str) -> Floats:
        """`value`, `low` or `high`, with NaN where there is none."""
        return np.array([getattr(score, name) for score in self.scores], float)


@dataclass
class Trials:
    """Each plan is tried once on each split, however many tables show it."""

    matrix: Matrix
    splits: Sequence[Split]
    jobs: int = 1
    cost_weight: float = 0
    done: dict[Plan, list[Trial]] = field(default_factory=dict)

    def run(self, plans: Iterable[Plan], what: str) -> None:
        """Try the plans that are new. `what` names them in the progress."""
        if not (new := [plan for plan in dict.fromkeys(plans) if plan not in self.done]):
            return
        for count, trials in enumerate(self._each_split(new), 1):
            _progress.info("[%d/%d] %s", count, len(self.splits), what)
            for plan, trial in zip(new, trials, strict=True):
                self.done.setdefault(plan, []).append(trial)

    def _each_split(self, plans: Sequence[Plan]) -> Iterator[list[Trial]]:
        work = partial(try_plans, self.matrix, plans, self.cost_weight)
        if (jobs := min(self.jobs, len(self.splits))) == 1:
            yield from map(work, self.splits)
            return
        with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
            yield from pool.map(work, self.splits)


def try_plans(
    matrix: Matrix, plans: Sequence[Plan], cost_weight: float, split: Split
) -> list[Trial]:
    """Nothing of the held-out agents is seen, except their results on the tasks asked for."""
    found: dict[Plan, Trial] = {}
    for count in dict.fromkeys(plan.agents for plan in plans):
        train = with_results(matrix.of(split.fewer(count)))
        test = matrix.of(split.test).on(train.tasks)
        own = [plan for plan in plans if plan.agents == count]
        if stepwise := [plan for plan in own if plan.method == ADAPTIVE]:
            found |= _adaptive(train, test, stepwise, split.seed, cost_weight)
        for plan in own:
            found[plan] = found.get(plan) or _fixed(train, test, plan, split.seed, cost_weight)
    return [found[plan] for plan in plans]


def _fixed(train: Matrix, test: Matrix, plan: Plan, seed: int, cost_weight: float) -> Trial:
    method = check_choice("--methods", plan.method, fixed.METHODS)
    chosen = fixed.choose(
        train, min(plan.size, len(train.tasks)), method, seed,
        gamma=plan.gamma, cost_weight=cost_weight, intervals=plan.intervals,
    )  # fmt: skip
    return Trial(fixed.predict(chosen, test.on(chosen.tasks)), chosen.gamma)


def _adaptive(
    train: Matrix, test: Matrix, plans: Sequence[Plan], seed: int, cost_weight: float
) -> dict[Plan, Trial]:
    """A smaller size is the start of a larger one, so one replay serves them all."""
    curves = adaptive.fit_curves(train, seed, intervals=any(plan.intervals for plan in plans))
    sizes, prices = [plan.size for plan in plans], weighed(task_costs(train), cost_weight)
    paths = [_replay(curves, row, sizes, prices) for row in test.outcomes]
    return {plan: Trial([path[plan.size] for path in paths]) for plan in plans}


def _replay(
    curves: adaptive.Curves, row: Floats, sizes: Sequence[int], prices: Floats | None
) -> dict[int, Estimate]:
    """A task on which the agent has no result cannot be replayed, and is passed over."""
    seen, found = np.full(len(row), np.nan), {}
    for size in range(1, max(sizes) + 1):
        asked = next_tasks(curves, seen, np.isnan(row), 1, prices)
        seen[asked] = row[asked]
        if size in sizes:
            found[size] = adaptive.estimate(curves, seen)
    return found
