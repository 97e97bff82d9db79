"""Replay held-out agents, to set the prior of each kind of agent and the intervals' margins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.miniset.adaptive.belief import Belief
from judge.miniset.adaptive.curves import Margins
from judge.miniset.adaptive.profiles import USUAL_SHARES, Profiles
from judge.miniset.matrix import Floats

# The usual shares count as this many agents.
_HABIT = 30
_TYPICAL_SIZE = 20
_CHECKED_SIZES = (0, 2, 5, 10, 20, 50, 120, 300, 800)
_LEVEL = 0.95
# With nobody to hold out, this stands for not knowing.
_UNTESTED_MARGIN = 0.15


@dataclass(frozen=True)
class Replay:
    """What a harness would have seen of agents that were held out, at each of the checked sizes."""

    profiles: Profiles
    scores: Floats
    picked: dict[int, Floats]
    drawn: dict[int, Floats]
    """On tasks drawn at random."""

    @classmethod
    def of(
        cls, profiles: Profiles, outcomes: Floats, scores: Floats, random: np.random.Generator
    ) -> Self:
        sizes = [size for size in _CHECKED_SIZES if size < 0.8 * outcomes.shape[1]]
        turns = (random.random(outcomes.shape) + np.isnan(outcomes)).argsort().argsort()
        drawn = {size: np.where(turns < size, outcomes, np.nan) for size in sizes}
        return cls(profiles, scores, dict(_picked(profiles, outcomes, sizes)), drawn)

    def evidence(self) -> Floats:
        """How well each kind explains each agent's results, at a typical size."""
        seen = self.picked[max(size for size in self.picked if size <= _TYPICAL_SIZE)]
        kinds = np.eye(len(USUAL_SHARES))[self.profiles.kinds]
        return np.asarray(Belief(self.profiles, np.ones(len(USUAL_SHARES)), seen).weights @ kinds)

    def excess(self, shares: Floats, seen: Floats) -> Floats:
        """The least margin that would have covered each agent."""
        belief = Belief(self.profiles, shares, seen)
        return np.asarray((abs(belief.scores - self.scores) - belief.reaches) / belief.undone)


def _picked(
    profiles: Profiles, outcomes: Floats, sizes: Sequence[int]
) -> Iterator[tuple[int, Floats]]:
    """The results at each size, were tasks picked in turn. Past twenty, several go at once."""
    seen, rows, asked = np.full_like(outcomes, np.nan), np.arange(len(outcomes))[:, None], 0
    for size in sizes:
        while asked < size:
            count = min(1 if asked < _TYPICAL_SIZE else asked // 3, size - asked)
            gains = np.where(np.isnan(outcomes), -1, Belief(profiles, USUAL_SHARES, seen).gains())
            tasks = np.argpartition(-gains, count - 1, axis=1)[:, :count]
            seen[rows, tasks] = outcomes[rows, tasks]
            asked += count
        yield size, seen.copy()


def best_shares(replays: Sequence[Replay]) -> Floats:
    """The prior of each kind of agent that best explains the held-out agents' results, by EM."""
    shares = usual = np.array(USUAL_SHARES)
    evidence = np.vstack([np.empty((0, len(usual))), *(replay.evidence() for replay in replays)])
    for _ in range(30):
        counts = shares * (1 / (evidence @ shares) @ evidence) + _HABIT * usual
        shares = counts / counts.sum()
    return shares


def needed_margins(replays: Sequence[Replay], shares: Floats) -> Margins:
    """What intervals lack to cover 95% of agents, on picked tasks and on arbitrary ones alike."""
    if not replays:
        return ((0, _UNTESTED_MARGIN),)
    picked = [[one.excess(shares, seen) for seen in one.picked.values()] for one in replays]
    drawn = [[one.excess(shares, seen) for seen in one.drawn.values()] for one in replays]
    margins = np.maximum(_bounds(np.hstack(picked)), _bounds(np.hstack(drawn)))
    return tuple(zip(replays[0].picked, margins.round(4), strict=True))


def _bounds(excess: Floats) -> Floats:
    """One size's quantile rests on very few agents, so each is pooled with those beside it."""
    level = min(_LEVEL * (1 + 1 / excess.shape[1]), 1)
    pools = [excess[:1], *(excess[max(at - 1, 1) : at + 2] for at in range(1, len(excess)))]
    return np.array([np.quantile(pool, level) for pool in pools]).clip(0)
