"""Pick each model's weakest category and signal, and tell them from noise.

The worst of several figures is low even where all models are equal, and its own interval does not
know that it was picked. So all the figures by category and signal share one 5% (Bonferroni).
"""

from typing import NamedTuple

from scipy.special import stdtrit

from judge.arena.diagnosis.records import Verdict, Weakness
from judge.arena.ranking.board import Board, Standing
from judge.estimate import Estimate

_TAIL = 0.025
_TABLES = 2


class Gap(NamedTuple):
    """One model against the average model, in one category or on one signal."""

    estimate: Estimate
    worth: float
    """What it adds to the net improvement."""
    side: int
    """1 if it is clearly better, -1 if clearly worse, and else 0."""


Gaps = dict[str, dict[str, Gap]]
"""By model, and then by category or signal. What was not measured is left out."""


def category_gaps(board: Board) -> Gaps:
    """Each ranked model's net improvement in each category."""
    cells = [
        (one, part.name, one.net_improvement, 1.0)
        for part in board.categories
        for one in part.models
    ]
    return _judged(board, cells)


def signal_gaps(board: Board) -> Gaps:
    """Each ranked model on each signal that has a weight, and in which any model differs."""
    varied = {kind for row in board.ranked for kind, found in row.signals.items() if found.value}
    cells: list[tuple[Standing, str, Estimate, float]] = [
        (row, kind, found, board.weights[kind])
        for row in board.ranked
        for kind, found in row.signals.items()
        if board.weights[kind] and kind in varied
    ]
    return _judged(board, cells)


def diagnosed(board: Board) -> Board:
    """The board with its weaknesses. Of one category alone, none is the weakest."""
    categories = {model: own for model, own in category_gaps(board).items() if len(own) > 1}
    signals = signal_gaps(board)
    rows = (
        row.model_copy(
            update={
                "weakest_category": _weakest(categories.get(row.model, {})),
                "weakest_signal": _weakest(signals.get(row.model, {})),
            }
        )
        for row in board.models
    )
    return board.model_copy(update={"models": tuple(rows)})


def _judged(board: Board, cells: list[tuple[Standing, str, Estimate, float]]) -> Gaps:
    looks = sum(found.value is not None for _, _, found, _ in cells)
    gaps: Gaps = {row.model: {} for row in board.ranked}
    for one, name, found, weight in cells:
        if found.value is not None:
            worth, clear = found.value * weight, _stands_out(found, one.users, looks)
            gaps[one.model][name] = Gap(found, worth, clear * (1 if worth > 0 else -1))
    return gaps


def _stands_out(found: Estimate, users: int, looks: int) -> bool:
    """Whether zero stays outside the interval, once that is widened to hold for all the looks."""
    if found.value is None or found.high is None:
        return False
    # Users weigh unequally, so an estimate rests on fewer than there are.
    freedom = max(users / 4, 2)
    wider = stdtrit(freedom, 1 - _TAIL / _TABLES / looks) / stdtrit(freedom, 1 - _TAIL)
    return bool(abs(found.value) > (found.high - found.value) * wider)


def _weakest(gaps: dict[str, Gap]) -> Weakness | None:
    if not gaps:
        return None
    name, *others = sorted(gaps, key=lambda name: gaps[name].worth)
    worst = gaps[name]
    verdict: Verdict = "not_behind" if worst.worth >= 0 else "clear" if worst.side else "noise"
    also = tuple(other for other in others if gaps[other].side < 0)
    return Weakness(name=name, gap=worst.estimate, among=len(gaps), verdict=verdict, also=also)
