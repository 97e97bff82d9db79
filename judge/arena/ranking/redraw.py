"""Randomization tests, corrected for asking many at once.

A log holds only the probability of the model that was given, so no fresh draw can be made. The
draws that were made are dealt out again instead, each with its weight, within a stratum, to
conversations or to whole users. That suits a draw whose probabilities never changed. Where they
did, or where models differ in spread, studentising keeps the test right in large samples.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from judge.arena.ranking.net import Gaps, Net
from judge.arena.ranking.sample import Codes
from judge.interval import Floats, numbered

REDRAWS = 999
_CELLS = 500_000


@dataclass(frozen=True)
class Redraws:
    """Each model's mean score and its variance: as it was in row 0, and then in each redraw."""

    means: Floats
    variances: Floats

    @classmethod
    def of(cls, net: Net, by_user: bool, count: int, seed: int) -> Self:
        """Deal the models out `count` times."""
        sample, weight, scores = net.sample, net.whole.weight, net.scores()
        model = numbered(sample.model)
        unit = numbered(sample.user * len(net.models) + model) if by_user else np.arange(len(model))
        first = np.unique(unit, return_index=True)[1]
        # What is dealt must not depend on who got which model, as the average model's level does.
        level = np.bincount(sample.stratum, scores) / np.bincount(sample.stratum)
        centred = scores - level[sample.stratum]
        size, total = np.bincount(unit).astype(float), np.bincount(unit, centred)
        spread = np.bincount(model[first], np.bincount(unit, weight * centred) ** 2)
        found = [np.array([[np.bincount(model, weight * scores)], [spread]])]
        order = np.argsort(model[first], kind="stable")
        starts = np.searchsorted(model[first][order], np.arange(len(net.models)))
        carried = (np.bincount(unit, weight) / size)[order]
        for dealt in _deals(sample.stratum[first][order], count, seed):
            pulls = total[order][dealt] * carried
            mass = np.add.reduceat(size[order][dealt] * carried, starts, axis=1) if by_user else 1
            sums = [np.add.reduceat(pulls**n, starts, axis=1) / mass**n for n in (1, 2)]
            found.append(np.array(sums))
        return cls(*np.concatenate(found, axis=1))

    def p_values(self, contrasts: Floats, gaps: Gaps) -> Floats:
        """By Westfall and Young's step-down: each against the largest of it and the weaker ones."""
        t = abs(self.means @ contrasts) / np.sqrt(self.variances @ contrasts**2 + 1e-300)
        # The redraws know nothing of users who favour one model, but the intervals do.
        seen = np.minimum(t[0], gaps.z())
        order = np.argsort(seen)
        largest = np.maximum.accumulate(t[1:, order], axis=1)
        p = (1 + (largest >= seen[order] - 1e-9).sum(axis=0)) / len(t)
        adjusted: Floats = np.empty_like(p)
        adjusted[order] = np.maximum.accumulate(p[::-1])[::-1]
        return adjusted


def _deals(stratum: Codes, count: int, seed: int) -> Iterator[Codes]:
    """Batches of permutations, by row, that keep every unit in its stratum."""
    rng, order = np.random.default_rng(seed), np.argsort(stratum, kind="stable")
    bounds = np.concatenate([[0], np.cumsum(np.bincount(numbered(stratum)))])
    back, batch = np.argsort(order), max(_CELLS // len(order), 1)
    for done in range(0, count, batch):
        dealt = np.tile(order, (min(batch, count - done), 1))
        for start, end in pairwise(bounds):
            rng.permuted(dealt[:, start:end], axis=1, out=dealt[:, start:end])
        yield dealt.take(back, axis=1)
