"""How many conversations and users it takes to find a difference, or to narrow the intervals."""

import math
from typing import Literal, Self

import numpy as np
from pydantic import Field, PositiveFloat, model_validator
from scipy.special import ndtri
from scipy.stats import studentized_range

from judge.arena.ranking.board import OBSERVATIONAL, Board
from judge.arena.ranking.sample import MIN_CONVERSATIONS, MIN_USERS
from judge.arena.ranking.standings import LEVEL
from judge.arena.ranking.study import MOST_MODELS
from judge.errors import InputError
from judge.estimate import Estimate
from judge.record import Record

_Z = float(ndtri(0.975))


class Goal(Record):
    """What the board should be able to show. With both, the harder one decides."""

    difference: float | None = Field(None, ge=1e-6)
    """Between any two models' net improvement."""
    width: float | None = Field(None, ge=1e-6)
    """Of every model's interval, from end to end."""
    power: float = Field(0.8, ge=0.5, lt=1)

    @model_validator(mode="after")
    def _asks(self) -> Self:
        if self.difference is None and self.width is None:
            raise ValueError("say what is wanted, as in --difference 0.05 or --width 0.1")
        return self


class Plan(Record):
    """What is assumed of a trial that has not begun."""

    shares: tuple[PositiveFloat, ...] = Field((1, 1), min_length=2, max_length=MOST_MODELS)
    """Each model's weight in the draw."""
    sd: float = Field(1, gt=0, le=1e7)
    """The standard deviation of a conversation's weighted signals."""
    by: Literal["conversation", "user"] = "conversation"
    per_user: float = Field(1, ge=1, le=1e6)
    """The mean of a user's conversations."""
    unevenness: float = Field(1, ge=0, le=100)
    """The standard deviation of a user's further conversations, over their mean."""
    correlation: float = Field(0.2, ge=0, le=1)
    """Of two conversations of one user."""


class Size(Record):
    """The totals that are needed, over all models."""

    format: Literal[1] = 1
    conversations: int
    users: int
    models: int
    goal: Goal
    assumed: Plan | None = None
    have: int | None = None
    """The conversations from which the spread was measured, if it was not assumed."""
    causal: bool | None = None
    notes: tuple[str, ...] = ()


def size_for_plan(goal: Goal, plan: Plan) -> Size:
    """From assumptions. Drawn by conversation, a user's mood falls on all models alike."""
    shares = np.maximum(np.array(plan.shares) / max(plan.shares), 1e-9)
    shares, models = shares / shares.sum(), len(shares)
    # The conversations of the user to whom the average conversation belongs.
    usual = plan.per_user + (plan.unevenness * (plan.per_user - 1)) ** 2 / plan.per_user
    together = usual if plan.by == "user" else 1
    each = plan.sd**2 * (1 + (together - 1) * plan.correlation) / shares
    own = each.max() * (1 - 2 / models) + each.sum() / models**2
    needed = _needed(goal, models, float(np.sort(each)[-2:].sum()), own)
    # The spread is itself estimated, which costs each model a few more draws.
    needed += _critical(models) ** 2 / 2 * together / shares.min()
    needed = max(needed, max(MIN_CONVERSATIONS, MIN_USERS * plan.per_user) / shares.min())
    return Size(
        conversations=math.ceil(needed),
        users=math.ceil(needed / plan.per_user),
        models=models,
        goal=goal,
        assumed=plan,
    )


def size_like(goal: Goal, board: Board) -> Size:
    """For more users like a board's, with its shares, its clustering and its unequal weights."""
    if not (rows := board.ranked):
        raise InputError("too little data to measure the spread; leave the file out to assume it")
    have, models = sum(row.conversations for row in rows), len(rows)
    pair = max(_variance(pair.difference) for pair in board.pairs)
    own = max(_variance(row.net_improvement) for row in rows)
    least = max(max(MIN_CONVERSATIONS / row.conversations, MIN_USERS / row.users) for row in rows)
    growth = max(_needed(goal, models, pair, own), least)
    return Size(
        conversations=math.ceil(growth * have),
        users=math.ceil(growth * have * board.users / board.conversations),
        models=models,
        goal=goal,
        have=have,
        causal=board.causal,
        notes=() if board.causal else (f"{OBSERVATIONAL} More data does not change that.",),
    )


def _variance(estimate: Estimate) -> float:
    return (((estimate.high or 0) - (estimate.low or 0)) / 2 / _Z) ** 2


def _needed(goal: Goal, models: int, pair: float, own: float) -> float:
    """By what to divide the variances of the hardest pair and of the least certain model."""
    reach = _critical(models) + float(ndtri(goal.power))
    to_find = pair * (reach / goal.difference) ** 2 if goal.difference else 0
    return max(to_find, own * (2 * _Z / goal.width) ** 2 if goal.width else 0)


def _critical(models: int) -> float:
    """Tukey's bound for the largest of all pairs' gaps, in standard errors."""
    return float(studentized_range.ppf(1 - LEVEL, models, np.inf) / math.sqrt(2))
