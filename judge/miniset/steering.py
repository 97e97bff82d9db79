"""Which tasks an agent should run next, and whether it may stop."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from judge.errors import InputError
from judge.estimate import Estimate
from judge.folders import Location
from judge.miniset import adaptive
from judge.miniset.matrix import Floats, Indices
from judge.miniset.newcomers import Rank, beyond, contrary, newcomers, rank_of
from judge.miniset.reading import Given, Reading
from judge.miniset.reading.costs import read_costs
from judge.miniset.saved import Miniset
from judge.miniset.settings import check_range, check_share
from judge.record import Record
from judge.text import listed

Reason = Literal["size", "width", "nothing left"]
UNNAMED = "new agent"
_OUT_OF_REACH = 1e9
_CHEAPEST = 0.01


class Step(Record):
    """Where one agent stands."""

    agent: str
    next: str | None
    """The task that would tell most, even once `done`. None only if no task is left."""
    batch: tuple[str, ...]
    """The tasks to run now, which are none once `done`."""
    done: bool
    reason: Reason | None
    """Why it is done."""
    results: int
    score: Estimate
    rank: Rank
    warnings: tuple[str, ...] = ()


class Steps(Record):
    """`judge miniset next --json` prints this."""

    format: Literal[1] = 1
    agents: tuple[Step, ...]
    notes: tuple[str, ...] = ()


def next_steps(
    miniset: Miniset,
    given: Given = (),
    *,
    agent: str | None = None,
    count: int = 1,
    size: int | None = None,
    width: float | None = None,
    cost_weight: float | None = None,
    costs: Location | None = None,
    reading: Reading | None = None,
) -> Steps:
    """An agent is done at `size` results or at `width`; with neither, at the set's own size.

    `cost_weight` runs from 0 to 1, and is 1 if a table of `costs` is given.
    """
    check_range("--count", count, 1)
    check_range("--size", size, 1)
    check_share("--width", width)
    results = newcomers(miniset, given, agent, reading)
    if not results.matrix.agents:
        results = newcomers(miniset, results, UNNAMED, None)
    usual = len(miniset.benchmark if width else miniset.tasks)
    course = _Course(miniset, count, size or usual, width, _prices(miniset, costs, cost_weight))
    steps = (
        course.step(
            name, row, np.array([(name, t) in results.unsettled for t in miniset.benchmark])
        )
        for name, row in zip(results.matrix.agents, results.matrix.outcomes, strict=True)
    )
    return Steps(agents=tuple(steps), notes=results.notes)


@dataclass(frozen=True)
class _Course:
    miniset: Miniset
    count: int
    size: int
    width: float | None
    prices: Floats | None

    def step(self, agent: str, row: Floats, unsettled: NDArray[np.bool_]) -> Step:
        miniset, results = self.miniset, int(np.isfinite(row).sum())
        score, barred = adaptive.estimate(miniset.curves, row), unsettled & np.isnan(row)
        wanted = max(min(self.count, self.size - results), 1)
        picked = next_tasks(miniset.curves, row, barred, wanted, self.prices)
        tasks = tuple(miniset.benchmark[at] for at in picked)
        reason = self._reason(results, score) if tasks else "nothing left"
        said = [contrary(score)] if miniset.likeness.is_contrary(row[None])[0] else []
        said += beyond(miniset, score) if results else ()
        if passed := [miniset.benchmark[at] for at in np.flatnonzero(barred)]:
            said.append(f"has runs with no outcome, which are not named again: {listed(passed)}")
        return Step(
            agent=agent,
            next=tasks[0] if tasks else None,
            batch=() if reason else tasks,
            done=bool(reason),
            reason=reason,
            results=results,
            score=score,
            rank=rank_of(miniset, score),
            warnings=tuple(f"{agent} {words}" for words in said),
        )

    def _reason(self, results: int, score: Estimate) -> Reason | None:
        reached = 1 if score.low is None or score.high is None else score.high - score.low
        if self.width and reached <= self.width:
            return "width"
        return "size" if results >= self.size else None


def next_tasks(
    curves: adaptive.Curves,
    row: Floats,
    barred: NDArray[np.bool_],
    count: int,
    prices: Floats | None,
) -> Indices:
    """Up to `count` tasks that are neither done nor barred."""
    if not (count := min(count, int((np.isnan(row) & ~barred).sum()))):
        return np.empty(0, np.intp)
    if barred.any():
        prices = np.where(barred, _OUT_OF_REACH, 1 if prices is None else prices)
    picked = adaptive.pick(curves, row, count, prices)
    if barred[picked].any():
        picked = adaptive.pick(curves, row, count + int(barred.sum()), prices)
    return picked[~barred[picked]][:count]


def weighed(costs: Floats | None, weight: float) -> Floats | None:
    """What a task's worth is divided by. No task counts as free, or it would come first."""
    if costs is None or not weight:
        return None
    prices: Floats = np.maximum(costs / costs.mean(), _CHEAPEST) ** weight
    return prices


def _prices(miniset: Miniset, table: Location | None, weight: float | None) -> Floats | None:
    check_range("--cost-weight", weight, 0, 1)
    if table is not None:
        return weighed(read_costs(Path(table), miniset.benchmark), 1 if weight is None else weight)
    if weight and miniset.costs is None:
        raise InputError(
            "--cost-weight: the fit had no costs; give a table of task and cost with --costs"
        )
    return weighed(np.array(miniset.costs), weight) if weight else None
