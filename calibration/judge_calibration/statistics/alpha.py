"""Krippendorff's alpha: how far people agree with each other, beyond chance."""

from typing import Literal

import numpy as np

from judge.estimate import Estimate
from judge.interval import Floats, Totals, estimate
from judge_calibration.statistics.ratings import Ratings


def alpha(ratings: Ratings, scale: Literal["nominal", "ordinal"] = "nominal") -> Estimate:
    """1 is full agreement and 0 is chance. Items with one rating say nothing, and are left out."""
    shared = ratings.votes.sum(axis=1) > 1
    votes = ratings.votes[shared]
    votes = votes[:, votes.any(axis=0)]
    if not shared.any():
        return Estimate(undefined="no item has two ratings")
    size = votes.shape[1]
    if size == 1:
        return Estimate(undefined="one class only: every rating is the same")
    same = np.eye(size)
    extremes = np.vstack([2 * same, same + np.roll(same, 1, axis=1)])
    columns, statistic = _SCALES[scale]
    totals = Totals.of(columns(votes), ratings.units[shared], np.transpose(columns(extremes)))
    return estimate(lambda *sums: statistic(np.array(sums[:size]), sums[size:]), totals, (-1, 1))


def _all_clashes(votes: Floats) -> list[Floats]:
    raters = votes.sum(axis=1)
    return [*votes.T, (raters**2 - (votes**2).sum(axis=1)) / (raters - 1)]


def _nominal(counts: Floats, clashes: tuple[Floats, ...]) -> Floats:
    n = counts.sum(axis=0)
    return np.asarray(1 - (n - 1) * clashes[0] / (n**2 - (counts**2).sum(axis=0)))


def _clashes_by_pair(votes: Floats) -> list[Floats]:
    others, pairs = votes.sum(axis=1) - 1, zip(*np.triu_indices(votes.shape[1], 1), strict=True)
    return [*votes.T, *(votes[:, a] * votes[:, b] / others for a, b in pairs)]


def _ordinal(counts: Floats, clashes: tuple[Floats, ...]) -> Floats:
    n, rank = counts.sum(axis=0), np.cumsum(counts, axis=0) - counts / 2
    pairs = zip(*np.triu_indices(len(counts), 1), clashes, strict=True)
    observed = sum(clash * (rank[a] - rank[b]) ** 2 for a, b, clash in pairs)
    expected = n * (counts * (rank - n / 2) ** 2).sum(axis=0)
    return np.asarray(1 - (n - 1) * observed / expected)


_SCALES = {"nominal": (_all_clashes, _nominal), "ordinal": (_clashes_by_pair, _ordinal)}
