"""What results so far say of the full score, and what another result would add."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from judge.miniset.adaptive.curves import Margins
from judge.miniset.adaptive.profiles import Profiles
from judge.miniset.matrix import Floats, Indices

# No result is certain before it is run, not even a twin's. This is its least variance.
_DOUBT = 0.003
_DEVIATIONS = 1.96
_NEGLIGIBLE = 1e-30
# Later members of a batch hardly change each other's worth.
_MOST_WEIGHED = 200


class Belief:
    """A posterior over profiles, for each of several agents. Totals count tasks solved."""

    def __init__(self, profiles: Profiles, shares: ArrayLike, outcomes: Floats) -> None:
        """`shares` is the prior of each kind. `outcomes` is agents by tasks, NaN if not done."""
        groups = profiles.groups
        self.profiles, self.done = profiles, np.isfinite(outcomes)
        self.undone: Floats = 1 - self.done.mean(axis=1)
        counts, sums = groups.totals(self.done * 1.0), groups.totals(np.nan_to_num(outcomes))
        means = sums / counts.clip(1)
        # One trial is a coin's toss, even if the known agents' results were means of many.
        graded = ((outcomes > 0) & (outcomes < 1)).any(axis=1, keepdims=True)
        self.noise = np.where(graded, profiles.noise, 1)
        self.open = (counts == 0) * groups.sizes * 1.0
        fits = profiles.fits(means, (counts > 0) / self.noise)
        weights = np.exp(fits - fits.max(axis=1, keepdims=True)) + _NEGLIGIBLE
        weights *= profiles.prior * np.asarray(shares)[profiles.kinds]
        self.weights = weights / weights.sum(axis=1, keepdims=True)
        remainders = self.open @ profiles.chances.T
        expected = (self.weights * remainders).sum(axis=1)
        self.gaps = remainders - expected[:, None]
        self._least = np.nan_to_num(outcomes).mean(axis=1)
        scores = (means @ groups.sizes + expected) / outcomes.shape[1]
        self.scores: Floats = scores.clip(self._least, self._least + self.undone).clip(max=1)

    @cached_property
    def _variances(self) -> Floats:
        """Of each result about its profile's chance, were it pass or fail."""
        return np.asarray(self.weights @ self.profiles.variances)

    def bounds(self, margins: Margins) -> tuple[Floats, Floats]:
        """The ends of each agent's interval."""
        sizes, widenings = np.array(margins).T
        margin = np.interp(self.done.sum(axis=1), sizes, widenings)
        # It is added, because a factor could not mend an interval that is far too sure.
        half = self.reaches + margin * self.undone
        low = np.maximum(self.scores - half, self._least)
        return low, np.minimum(self.scores + half, self._least + self.undone).clip(max=1)

    @cached_property
    def reaches(self) -> Floats:
        """Half a 95% interval, were the model right: doubt about the profile, and luck."""
        between = (self.weights * self.gaps**2).sum(axis=1)
        within = (self.open**2 * self.noise * self._variances).sum(axis=1)
        variance = between + within + _DOUBT * (~self.done).sum(axis=1)
        return np.asarray(_DEVIATIONS * np.sqrt(variance) / self.done.shape[1])

    @cached_property
    def _moments(self) -> tuple[Floats, Floats, Floats]:
        """Each result's mean, its variance, and its covariance with the total."""
        chances = self.profiles.chances
        means, luck = self.weights @ chances, self.noise * self._variances
        spreads = means * (1 - means) - self._variances + luck + _DOUBT * self.noise
        return means, spreads, (self.weights * self.gaps) @ chances + self.open * luck

    def gains(self) -> Floats:
        """By how much each task should lower the total's variance. It is below 0 if done."""
        _, spreads, links = self._moments
        gains = (links**2 / spreads * (self.open > 0))[:, self.profiles.groups.members]
        return np.where(self.done, -1, gains)

    def batch(self, count: int, prices: Floats) -> Indices:
        """The first agent's next tasks, each chosen for what it adds to those before it."""
        chances, members = self.profiles.chances, self.profiles.groups.members
        means, spreads, links = (moment[0] for moment in self._moments)
        left, telling = ~self.done[0], self.open[0] > 0
        count = min(count, int(left.sum()))
        told = np.zeros((min(count, _MOST_WEIGHED), len(means)))
        picked: list[int] = []
        for step in range(len(told) + 1):
            worth = np.where(left, ((links**2 / spreads * telling)[members] + 1e-12) / prices, -1)
            if step == len(told):
                picked.extend(np.argsort(-worth, kind="stable")[: count - step])
                break
            picked.append(task := int(worth.argmax()))
            group = members[task]
            left[task] = telling[group] = False
            # As if results were Gaussian, for then what one explains is known before it is run.
            shared = (self.weights[0] * (chances[:, group] - means[group])) @ chances
            told[step] = (shared - told[:, group] @ told) / np.sqrt(spreads[group])
            links = links - told[step] * links[group] / np.sqrt(spreads[group])
            spreads = (spreads - told[step] ** 2).clip(_DOUBT * self.noise[0])
        return np.array(picked, np.intp)
