"""Fit the curves, and set what is left to choose by replaying agents that were held out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from judge.miniset.adaptive.belief import Belief
from judge.miniset.adaptive.curves import Curves
from judge.miniset.adaptive.ladder import Ladder, chance_of
from judge.miniset.adaptive.profiles import USUAL_SHARES, Profiles, Sources, kin_among
from judge.miniset.adaptive.shapes import Shapes
from judge.miniset.adaptive.twins import find_leaders
from judge.miniset.fixed.known import Known
from judge.miniset.fixed.validation import FEWEST_AGENTS, reach
from judge.miniset.matrix import Floats, Indices, Matrix

_FOLDS = 5
_SUPPLENESS = (0.5, 0.25, 0.75)
# The usual shares count as this many agents.
_HABIT = 30
_TYPICAL_SIZE = 20
_CHECKED_SIZES = (0, 2, 5, 10, 20, 50, 120, 300, 800)
_NORMAL_REACH = 1.96
# With nobody to hold out, this stands for not knowing.
_UNTESTED_REACH = 4.0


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


_Trial = tuple[_Fold, Profiles]


def fit(matrix: Matrix, seed: int, intervals: bool) -> Curves:
    """Every choice is made on these agents alone."""
    known, random = Known.of(matrix), np.random.default_rng([seed, 4])
    shapes, folds = Shapes.of(known), list(_folds(known, random))
    suppleness = min(_SUPPLENESS, key=lambda value: sum(fold.loss(value) for fold in folds))
    ladder = shapes.ladder(suppleness)
    leaders = find_leaders(shapes.outcomes, chance_of(ladder.at(shapes.abilities)), shapes.noise)
    trials = [
        (fold, Profiles.of(_sources(fold.shapes, fold.shapes.ladder(suppleness), leaders)))
        for fold in folds
    ]
    shares = _shares(trials)
    reaches = _reaches(trials, shares, random) if intervals else {}
    return Curves.of(matrix.tasks, _sources(shapes, ladder, leaders), shares, reaches)


def _folds(known: Known, random: np.random.Generator) -> Iterator[_Fold]:
    order = random.permutation(len(known.scores))
    if len(order) >= FEWEST_AGENTS:
        for held in np.array_split(order, min(_FOLDS, len(order))):
            shapes = Shapes.of(known.only(np.setdiff1d(order, held)))
            abilities = known.population.abilities[held]
            yield _Fold(shapes, known.matrix.outcomes[held], abilities, known.scores[held])


def _sources(shapes: Shapes, ladder: Ladder, leaders: Indices) -> Sources:
    abilities = shapes.abilities.round(3)
    return Sources(ladder, abilities, shapes.outcomes[kin_among(abilities)], shapes.noise, leaders)


def _replay(trial: _Trial, shares: Floats, sizes: Sequence[int]) -> Iterator[Belief]:
    """The belief at each size, were tasks picked in turn. Past twenty, several go at once."""
    (fold, profiles), asked = trial, 0
    seen, rows = np.full_like(fold.outcomes, np.nan), np.arange(len(fold.scores))[:, None]
    belief = Belief(profiles, shares, seen)
    for size in sizes:
        while asked < size:
            count = min(1 if asked < _TYPICAL_SIZE else asked // 4, size - asked)
            gains = np.where(np.isnan(fold.outcomes), -1, belief.gains())
            tasks = np.argpartition(-gains, count - 1, axis=1)[:, :count]
            seen[rows, tasks] = fold.outcomes[rows, tasks]
            belief, asked = Belief(profiles, shares, seen), asked + count
        yield belief


def _shares(trials: Sequence[_Trial]) -> Floats:
    """The prior of each kind of agent that best explains the held-out agents' results, by EM."""
    shares = usual = np.array(USUAL_SHARES)
    evidence = np.empty((0, len(usual)))
    for fold, profiles in trials:
        (belief,) = _replay((fold, profiles), usual, [min(_TYPICAL_SIZE, len(profiles.noise))])
        evidence = np.vstack(
            [evidence, belief.weights @ np.eye(len(usual))[profiles.kinds] / usual]
        )
    for _ in range(30):
        counts = shares * (1 / (evidence @ shares) @ evidence) + _HABIT * usual
        shares = counts / counts.sum()
    return shares


def _reaches(
    trials: Sequence[_Trial], shares: Floats, random: np.random.Generator
) -> dict[int, float]:
    """How many deviations cover 95% of agents, on picked tasks and on arbitrary ones alike."""
    if not trials:
        return {0: _UNTESTED_REACH}
    sizes = [size for size in _CHECKED_SIZES if size < 0.8 * trials[0][0].outcomes.shape[1]]
    picked = [_misses(trial[0], _replay(trial, shares, sizes)) for trial in trials]
    drawn = [_misses(trial[0], _at_random(trial, shares, sizes, random)) for trial in trials]
    return {
        size: max(_NORMAL_REACH, *(reach(misses) or 0 for misses in both))
        for size, *both in zip(sizes, np.hstack(picked), np.hstack(drawn), strict=True)
    }


def _at_random(
    trial: _Trial, shares: Floats, sizes: Sequence[int], random: np.random.Generator
) -> Iterator[Belief]:
    fold, profiles = trial
    turns = (random.random(fold.outcomes.shape) + np.isnan(fold.outcomes)).argsort().argsort()
    return (Belief(profiles, shares, np.where(turns < n, fold.outcomes, np.nan)) for n in sizes)


def _misses(fold: _Fold, beliefs: Iterator[Belief]) -> Floats:
    """In deviations: sizes by agents."""
    return np.array([abs(one.scores - fold.scores) / one.deviations.clip(1e-9) for one in beliefs])
