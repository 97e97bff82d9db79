"""The few hundred agents that a new one might be, each as a chance on every task."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from judge.miniset.adaptive.ladder import Ladder, chance_of, odds_of
from judge.miniset.adaptive.twins import Groups
from judge.miniset.matrix import Floats, Indices

# How far each kind's chances are drawn towards its own mean: steady, erratic, and nearly blind
# to which tasks are hard. The last kind is like a known agent.
_FLATTENING = (0, 0.3, 0.9)
USUAL_SHARES = (0.38, 0.22, 0.01, 0.39)
_MOST_KIN = 150
_BEYOND = 0.1 * np.cumsum(1.13 ** np.arange(20))
_BANDWIDTH = 0.3
# The odds of a score unlike any known. New agents are often better than all before them.
_STRANGERS = 0.5
_STRONGER_OR_WEAKER = 0.2
_STIFFNESS = 0.7
_SUREST = 0.9995


@dataclass(frozen=True)
class Sources:
    """What profiles are made from, which is what is saved."""

    ladder: Ladder
    abilities: Floats
    """The known agents'."""
    outcomes: Floats
    """The results of those that `kin_among` names."""
    noise: Floats
    """Each task's variance as a share of a coin's."""
    leaders: Indices


def kin_among(abilities: Floats) -> Indices:
    """The agents that a new one may take after: all, or an even spread of very many."""
    count = min(len(abilities), _MOST_KIN)
    places = (np.arange(count) + 0.5) * len(abilities) / count
    return np.asarray(np.argsort(abilities, kind="stable")[places.astype(int)])


@dataclass(frozen=True)
class Profiles:
    """A row for each profile, and a column for each group of tasks."""

    chances: Floats
    kinds: Indices
    prior: Floats
    """It adds up to 1 within each kind."""
    noise: Floats
    groups: Groups

    @classmethod
    def of(cls, sources: Sources) -> Self:
        groups = Groups.of(sources.leaders)
        parts = [*_on_curves(sources.ladder, sources.abilities), _like_known(sources)]
        chances = np.vstack([chances for chances, _ in parts])[:, groups.leaders]
        return cls(
            chances.clip(1 - _SUREST, _SUREST),
            np.repeat(np.arange(len(parts)), [len(prior) for _, prior in parts]),
            np.concatenate([prior / prior.sum() for _, prior in parts]),
            sources.noise[groups.leaders],
            groups,
        )

    @cached_property
    def variances(self) -> Floats:
        return self.chances * (1 - self.chances)

    def fits(self, outcomes: Floats, weights: Floats) -> Floats:
        """The log-likelihood of weighted results: agents by profiles."""
        used = weights.any(axis=0)
        (odds, failing), weights = self._logs, weights[:, used]
        return np.asarray(weights * outcomes[:, used] @ odds[used] + weights @ failing[used])

    @cached_property
    def _logs(self) -> tuple[Floats, Floats]:
        chances = np.ascontiguousarray(self.chances.T)
        return odds_of(chances), np.log1p(-chances)


def _on_curves(ladder: Ladder, known: Floats) -> list[tuple[Floats, Floats]]:
    """Abilities are likeliest near the known ones. The fewer those are, the likelier any score."""
    inside = np.linspace(ladder.low, ladder.high, 56)
    abilities = np.concatenate([ladder.low - _BEYOND[::-1], inside, ladder.high + _BEYOND])
    chances = chance_of(ladder.at(abilities))
    scores = chances.mean(axis=1, keepdims=True)
    near = np.exp(-(((abilities[:, None] - known) / _BANDWIDTH) ** 2) / 2).sum(axis=1)
    near *= np.gradient(abilities)
    anywhere = abs(np.gradient(scores[:, 0])) + 1e-3
    prior = near / near.sum() + anywhere / anywhere.sum() * (_STRANGERS + 4 / len(known))
    return [(chances + flat * (scores - chances), prior) for flat in _FLATTENING]


def _like_known(sources: Sources) -> tuple[Floats, Floats]:
    """Each known agent, a little weaker or stronger, leaning towards the results that it had."""
    ladder, abilities = sources.ladder, sources.abilities[kin_among(sources.abilities)]
    chances = chance_of(ladder.at(abilities))
    surprises = np.nan_to_num(sources.outcomes - chances)
    leanings = surprises / (chances * (1 - chances) + _STIFFNESS * sources.noise)
    shifted = [ladder.at(abilities + step * _STRONGER_OR_WEAKER) for step in (-1, 0, 1)]
    odds = np.vstack([odds + leanings.clip(-3, 3) for odds in shifted])
    return chance_of(odds), np.repeat([0.3, 0.4, 0.3], len(abilities))
