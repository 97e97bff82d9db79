"""Synthetic tasks, verdicts and raters, drawn from populations whose true figures can be found."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtri

from judge.interval import Floats
from judge_calibration.statistics.agreement import Bools
from judge_calibration.statistics.ratings import Codes, Ratings


class Draw(NamedTuple):
    people: Bools
    p_pass: Floats
    first: Bools
    second: Bools
    """A weaker and more lenient judge, which shares many of the first one's errors."""
    units: Codes


@dataclass(frozen=True)
class Population:
    tasks: int
    size: float
    """Items in the average task."""
    pass_rate: float = 0.7
    accuracy: float = 0.85
    """The judge's, on a typical task."""
    clustering: float = 0
    """The spread of tasks in log-odds of passing. The judge's skill and leniency vary with it."""
    unevenness: float = 0
    """The spread of the logarithm of the tasks' sizes."""

    def draw(self, rng: np.random.Generator, repeat: int = 1) -> Draw:
        sizes = self.size * rng.lognormal(-(self.unevenness**2) / 2, self.unevenness, self.tasks)
        units = np.repeat(np.arange(self.tasks), repeat * np.maximum(sizes.round(), 1).astype(int))
        ease, skill, leniency, other = self.clustering * rng.normal(size=(4, self.tasks))[:, units]
        people = rng.random(len(units)) < expit(logit(self.pass_rate) + ease)
        signal = np.where(people, 1, -1) * (ndtri(self.accuracy) + 0.35 * skill) + 0.35 * leniency
        noise, own = rng.normal(size=(2, len(units)))
        second = 0.8 * signal + 0.6 * noise + 0.8 * own + 0.25 * other + 0.3 > 0
        return Draw(people, expit(1.8 * (signal + noise)), signal + noise > 0, second, units)

    def partly_labelled(self, rng: np.random.Generator) -> tuple[Floats, Draw]:
        """Six times as many judged items, with labels on a random sixth and NaN elsewhere."""
        alone = self.size == 1
        judged = replace(self, tasks=6 * self.tasks).draw(rng) if alone else self.draw(rng, 6)
        chosen = rng.permutation(len(judged.units)) % 6 == 0
        return np.where(chosen, judged.people, np.nan), judged

    def rated(self, drawn: Draw, rng: np.random.Generator) -> Ratings:
        """Four people of unlike care, who each skip a fifth of the items."""
        items, raters = np.nonzero(rng.random((len(drawn.units), 4)) < 0.8)
        murk = 0.5 * self.clustering * rng.normal(size=self.tasks)[drawn.units[items]]
        slips = rng.random(len(items)) < expit(logit([0.14, 0.06, 0.1, 0.2])[raters] + murk)
        return Ratings.of(items, raters, drawn.people[items] ^ slips, drawn.units)

    def vast(self, items: int = 1_500_000) -> "Population":
        """So many tasks that a draw's figures can stand for the truth."""
        return replace(self, tasks=int(items / self.size))
