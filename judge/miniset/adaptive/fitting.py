"""Fit the curves, with every setting chosen by cross-validation."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from judge.miniset.adaptive.curves import Curves
from judge.miniset.adaptive.ladder import chance_of
from judge.miniset.adaptive.profiles import Profiles, Sources, kin_among
from judge.miniset.adaptive.replay import Replay, best_shares, needed_margins
from judge.miniset.adaptive.shapes import Shapes
from judge.miniset.adaptive.twins import find_leaders
from judge.miniset.fixed.known import Known
from judge.miniset.fixed.validation import FEWEST_AGENTS
from judge.miniset.matrix import Floats, Indices, Matrix

_FOLDS = 5
_ENOUGH_AGENTS, _ENOUGH_CELLS = 100, 100_000
_SUPPLENESS = (0.5, 0.25, 0.75, 0)


@dataclass(frozen=True)
class _Fold:
    """Agents that were held out, and the shapes learnt without them."""

    shapes: Shapes
    outcomes: Floats
    abilities: Floats
    scores: Floats

    def loss(self, suppleness: float) -> float:
        chances = chance_of(self.shapes.ladder(suppleness).at(self.abilities))
        return float(np.nansum((self.outcomes - chances) ** 2))

    def replay(self, suppleness: float, leaders: Indices, random: np.random.Generator) -> Replay:
        profiles = Profiles.of(_sources(self.shapes, suppleness, leaders))
        return Replay.of(profiles, self.outcomes, self.scores, random)


def fit(matrix: Matrix, seed: int, intervals: bool) -> Curves:
    """Every choice is made on these agents alone."""
    known, random = Known.of(matrix), np.random.default_rng([seed, 4])
    shapes, folds = Shapes.of(known), list(_folds(known, random))
    suppleness = min(_SUPPLENESS, key=lambda value: sum(fold.loss(value) for fold in folds))
    chances = chance_of(shapes.ladder(suppleness).at(shapes.abilities))
    leaders = find_leaders(shapes.outcomes, chances, shapes.noise)
    replays = [fold.replay(suppleness, leaders, random) for fold in folds]
    shares = best_shares(replays)
    margins = needed_margins(replays, shares) if intervals else ()
    return Curves.of(matrix.tasks, _sources(shapes, suppleness, leaders), shares, margins)


def _folds(known: Known, random: np.random.Generator) -> Iterator[_Fold]:
    """Every agent is held out once, unless the matrix is so large that some are enough."""
    order = random.permutation(len(known.scores))
    enough = max(_ENOUGH_AGENTS, _ENOUGH_CELLS // len(known.matrix.tasks))
    if len(order) >= FEWEST_AGENTS:
        size = math.ceil(len(order) / _FOLDS)
        for start in range(0, min(len(order), enough), size):
            held = order[start : start + size][:enough]
            shapes = Shapes.of(known.only(np.setdiff1d(order, held)))
            abilities = known.population.abilities[held]
            yield _Fold(shapes, known.matrix.outcomes[held], abilities, known.scores[held])


def _sources(shapes: Shapes, suppleness: float, leaders: Indices) -> Sources:
    abilities = shapes.abilities.round(3)
    outcomes = shapes.outcomes[kin_among(abilities)]
    return Sources(shapes.ladder(suppleness), abilities, outcomes, shapes.noise, leaders)
