"""Fit a judge's odds and thresholds to people's verdicts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from judge.profile import Odds, Profile, log_odds

# How hard the line is pulled towards leaving the odds as they are, which keeps it finite.
_PULL = 0.5
_LEAST_SLOPE = 0.05


def fit_odds(stated: Sequence[float], people: ArrayLike) -> Odds:
    """Platt's method: a logistic regression of people's verdicts on the stated log-odds."""
    from scipy.optimize import minimize

    x = np.array([log_odds(p_pass) for p_pass in stated])
    sign = np.where(people, 1, -1)

    def loss(line: Sequence[float]) -> float:
        intercept, slope = line
        surprise = np.logaddexp(0, -sign * (intercept + slope * x)).sum()
        return float(surprise + _PULL / 2 * (intercept**2 + (slope - 1) ** 2))

    intercept, slope = minimize(loss, [0, 1], bounds=[(None, None), (_LEAST_SLOPE, None)]).x
    return Odds(intercept=round(intercept, 4), slope=round(slope, 4))


def fit_threshold(p_pass: ArrayLike, people: ArrayLike) -> float:
    """The `p_pass` from which to pass, so that the judge passes as many as people did.

    That leaves scores unbiased. The threshold with the best kappa is seldom far from it, and
    jumps about much more from one sample to the next.
    """
    ordered = np.sort(np.asarray(p_pass, float))
    levels = np.unique([0, *ordered, 1])
    cuts = (levels[:-1] + levels[1:]) / 2
    passed = len(ordered) - np.searchsorted(ordered, cuts)
    misses = np.abs(passed - np.sum(people))
    return round(float(min(cuts[misses == misses.min()], key=lambda cut: abs(cut - 0.5))), 4)


def fitted(profile: Profile, stated: Sequence[float], people: ArrayLike, sure: float) -> Profile:
    """A profile with odds and thresholds. A verdict less likely than `sure` is withheld."""
    profile = profile.model_copy(update={"odds": fit_odds(stated, people)})
    threshold = fit_threshold([profile.calibrated(p_pass) for p_pass in stated], people)
    return profile.model_copy(
        update={
            "threshold": threshold,
            "fail_below": min(threshold, round(1 - sure, 4)),
            "pass_from": max(threshold, sure),
        }
    )
