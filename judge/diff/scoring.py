"""The change in score, for each agent and for all, and whether it exceeds noise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from judge.diff.pairing import Verdicts
from judge.diff.report import Comparison, Movement, Outcome
from judge.diff.significance import LEVEL, holm, sign_flip_p
from judge.estimate import Estimate, mean_gap
from judge.interval import Floats, numbered
from judge.result import Score

_ENDS = {"pass": (1, 1), "unknown": (0, 1), "fail": (0, 0)}


class Shift(NamedTuple):
    """How one pair of runs differs."""

    task: str
    agent: str | None
    before: tuple[float, float]
    gaps: tuple[float, float, float]
    """In what was settled on both sides, in `low`, and in `high`."""


def shift(task: str, agent: str | None, verdicts: Iterable[Verdicts]) -> Shift | None:
    """An error on either side says nothing of the work, so that requirement is left out of both."""
    total, sums = 0.0, [0.0] * 5
    for old, new in verdicts:
        if old.verdict in _ENDS and new.verdict in _ENDS:
            weight = (old.weight + new.weight) / 2
            (low, high), (new_low, new_high) = _ENDS[old.verdict], _ENDS[new.verdict]
            settled = (new_low - low) * (low == high and new_low == new_high)
            parts = (low, high, settled, new_low - low, new_high - high)
            sums = [so_far + weight * part for so_far, part in zip(sums, parts, strict=True)]
            total += weight
    if not total:
        return None
    mean = [part / total for part in sums]
    return Shift(task, agent, (mean[0], mean[1]), (mean[2], mean[3], mean[4]))


def comparisons(shifts: Sequence[Shift]) -> tuple[Comparison, tuple[Comparison, ...]]:
    """Everyone's, and each agent's. Half the level goes to the first, and the agents share half."""
    agents = defaultdict[str | None, list[Shift]](list)
    for one in shifts:
        agents[one.agent].append(one)
    if len(agents) < 2:
        overall = _comparison(None, shifts, _p_values(shifts), 1)
        return overall, tuple(overall.model_copy(update={"agent": agent}) for agent in agents)
    adjusted = np.apply_along_axis(holm, 0, [_p_values(own) for own in agents.values()])
    each = [
        _comparison(agent, own, 2 * p_values, 2 * len(agents))
        for (agent, own), p_values in zip(agents.items(), adjusted, strict=True)
    ]
    each.sort(key=lambda found: (found.outcome != "worse", found.settled.change.value))
    return _comparison(None, shifts, 2 * _p_values(shifts), 2), tuple(each)


def _p_values(shifts: Sequence[Shift]) -> Floats:
    """A task's runs go together, whoever made them, so they change sign together."""
    tasks = numbered([one.task for one in shifts])
    return np.array([sign_flip_p(np.bincount(tasks, gaps)) for gaps in _gaps(shifts)])


def _gaps(shifts: Sequence[Shift]) -> Floats:
    return np.array([one.gaps for one in shifts], float).reshape(-1, 3).T


def _comparison(
    agent: str | None, shifts: Sequence[Shift], p_values: Floats, penalty: int
) -> Comparison:
    """`penalty` is the most by which the adjustment multiplies a p-value."""
    tasks, gaps = [one.task for one in shifts], _gaps(shifts)
    nothing = Estimate(undefined="no requirement was judged on both sides")
    settled, low, high = moved = [
        Movement(change=mean_gap(own, tasks) if shifts else nothing, p=float(f"{min(p, 1):.6g}"))
        for own, p in zip(gaps, p_values, strict=True)
    ]
    before = np.array([one.before for one in shifts], float).reshape(-1, 2)
    return Comparison(
        agent=agent,
        runs=len(shifts),
        tasks=len(set(tasks)),
        before=_mean(before),
        after=_mean(before + gaps[1:].T),
        settled=settled,
        low=low,
        high=high,
        outcome=_outcome(moved, least_p=penalty * 2 * 0.5 ** len(set(tasks))),
    )


def _mean(ranges: Floats) -> Score | None:
    if not len(ranges):
        return None
    low, high = ranges.mean(axis=0).round(12) + 0.0
    return Score(low=low, high=high)


def _outcome(moved: Sequence[Movement], least_p: float) -> Outcome:
    """A judge that grows more or less sure moves one end of the range, so all three must move."""
    directions = {np.sign(one.change.value or 0) for one in moved}
    if all(one.p <= LEVEL for one in moved) and directions in ({-1}, {1}):
        return "worse" if directions == {-1} else "better"
    if any(one.p * len(moved) <= LEVEL for one in moved):
        return "unsettled"
    return "too_few_tasks" if least_p > LEVEL else "noise"
