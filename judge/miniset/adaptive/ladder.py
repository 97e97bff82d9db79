"""Every task's curve, tabulated over the known agents' range of ability."""

from dataclasses import dataclass

import numpy as np

from judge.miniset.matrix import Floats

# Past the known agents nothing says which tasks yield first, so all curves rise alike.
_SLOPE_BEYOND = 1.3


def chance_of(odds: Floats) -> Floats:
    """From log-odds. scipy has this, but takes longer to import than a pick takes."""
    return np.asarray(1 / (1 + np.exp(-odds.clip(-30, 30))))


def odds_of(chances: Floats) -> Floats:
    """To log-odds."""
    return np.asarray(np.log(chances) - np.log1p(-chances))


@dataclass(frozen=True)
class Ladder:
    """An ability is about the log-odds of a full score."""

    low: float
    high: float
    odds: Floats
    """The log-odds of success: evenly spaced rungs from `low` to `high`, by tasks."""

    def at(self, abilities: Floats) -> Floats:
        """The log-odds of success, with a row for each ability."""
        inside, steps = abilities.clip(self.low, self.high), len(self.odds) - 1
        places = (inside - self.low) / (self.high - self.low) * steps
        below = np.minimum(places.astype(int), steps - 1)
        share = (places - below)[:, None]
        between = self.odds[below] * (1 - share) + self.odds[below + 1] * share
        return np.asarray(between + _SLOPE_BEYOND * (abilities - inside)[:, None])
