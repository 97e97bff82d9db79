"""Rank many logs of one world, and count how often the board is right."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.arena.worlds import World
from judge.arena.ranking import DEFAULT_WEIGHTS, Board, rank
from judge.arena.ranking.size import Goal, Plan, size_for_plan, size_like

# A test with fewer redraws is as valid, and only a little less keen.
_REDRAWS = 99


class Honesty(NamedTuple):
    """Shares of the intervals, and then of the boards."""

    covered: float
    ranks_covered: float
    equals_parted: float
    """Some two equal models were called different."""
    share_alarms: float


def boards(world: World, runs: int, seed: int = 0) -> Iterator[Board]:
    """The board of each log."""
    for run in range(seed, seed + runs):
        yield rank(world.draw(run), seed=run, redraws=_REDRAWS, detail=False)


def honesty(world: World, runs: int, seed: int = 0) -> Honesty:
    """How often intervals and ranks hold the truth, and how often an alarm is false."""
    truth = dict(zip(world.draw(0).models, world.truth(), strict=True))
    held, each = [], []
    for board in boards(world, runs, seed):
        true = np.array([truth[row.model] for row in board.ranked])
        ends = [(row.net_improvement.low, row.net_improvement.high) for row in board.ranked]
        if not ends:
            continue
        low, high = np.array(ends).T
        held += list((low <= true - true.mean()) & (true - true.mean() <= high))
        best, worst = np.array([row.rank_range for row in board.ranked]).T
        # A model that ties with others may truly stand in any of their places.
        ranks = (best <= 1 + (true > true[:, None]).sum(1)) & (
            worst >= (true >= true[:, None]).sum(1)
        )
        parted = any(p.different and truth[p.model] == truth[p.other] for p in board.pairs)
        each.append((ranks.all(), parted, any("does not fit" in w for w in board.warnings)))
    return Honesty(float(np.mean(held)), *np.mean(each, axis=0).tolist())


def all_equal(world: World) -> World:
    """The same design, with no model better than another."""
    return replace(world, effects=(0,) * len(world.effects), specialty=0)


def orders(world: World, runs: int, seed: int = 0) -> tuple[float, float]:
    """How often raw rates give the reverse of the true order, and the board gives the true one."""
    true, reverse, found = np.argsort(-world.truth()).tolist(), 0, 0
    for run, board in enumerate(boards(world, runs, seed), seed):
        seen = world.draw(run)
        net = np.sum([DEFAULT_WEIGHTS[kind] * v for kind, v in seen.signals.items()], axis=0)
        reverse += (
            np.argsort(np.bincount(seen.model, net) / np.bincount(seen.model)).tolist() == true
        )
        found += [row.model for row in board.ranked] == [seen.models[m] for m in true]
    return reverse / runs, found / runs


def power(world: World, plan: Plan | None, runs: int, seed: int = 0) -> tuple[int, float]:
    """The size that is advised for the gap of the last two models, and how often it is found then.

    With no plan, the advice is measured on one log of the world.
    """
    goal = Goal(difference=abs(world.effects[-1] - world.effects[-2]))
    size = (
        size_for_plan(goal, plan) if plan else size_like(goal, next(boards(world, 1, seed + runs)))
    )
    grown, last = (
        replace(world, conversations=size.conversations, users=size.users),
        world.draw(0).models[-2:],
    )
    found = [
        any(pair.different and {pair.model, pair.other} == set(last) for pair in board.pairs)
        for board in boards(grown, runs, seed)
    ]
    return size.conversations, float(np.mean(found))


_GAP = (0, 0.1, -0.1)
PLANS: dict[str, tuple[World, Plan | None]] = {
    "2 models": (World(effects=_GAP[1:]), Plan(sd=1.03)),
    "shares of 4:1:1": (World(effects=_GAP, shares=(4, 1, 1)), Plan(shares=(4, 1, 1), sd=1.03)),
    "drawn by user, 5 conversations each": (
        World(effects=_GAP[1:], mood=0.6, by="user"),
        Plan(sd=1.13, by="user", per_user=5, unevenness=0, correlation=0.28),
    ),
    "measured: uneven users, drawn by user": (
        World(3000, 600, _GAP[1:], heavy=0.7, mood=0.6, by="user"),
        None,
    ),
    "measured: changing probabilities": (World(effects=_GAP[1:], changing=3, drift=0.5), None),
}
