"""Observations made ready to compare: chosen, stratified, and with a value for each signal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking.board import Counting
from judge.arena.ranking.eras import Eras
from judge.arena.ranking.fit import heaviest, linked
from judge.arena.ranking.length import chances, fairest, outcome
from judge.arena.ranking.net import Net
from judge.arena.ranking.sample import Bools, Codes, Sample, choose, enough, subset
from judge.arena.ranking.shares import find_eras, misfits
from judge.arena.ranking.weights import DEFAULT_WEIGHTS, Weights
from judge.arena.signal import KINDS, Kind
from judge.errors import InputError
from judge.interval import Floats, numbered
from judge.text import counted, listed

MOST_MODELS = 100
MOST_CATEGORIES = 50


@dataclass(frozen=True)
class Study:
    """`seen` holds the conversations in use, and `rankable` marks those of the ranked models."""

    seen: Observations
    rankable: Bools
    sample: Sample
    outcomes: dict[Kind, Floats]
    weights: dict[Kind, float]
    counted: dict[Kind, Counting]
    causal: bool
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, seen: Observations, weights: Weights | None, counting: Counting | None) -> Self:
        """Raises `InputError` if there is nothing to rank by."""
        chosen = _weights(seen, weights)
        seen, randomized, warnings = choose(seen)
        rankable = enough(seen.model, seen.user)
        if (models := len(np.unique(seen.model[rankable]))) > MOST_MODELS:
            raise InputError(f"there are {models:,} models to rank, and the limit is {MOST_MODELS}")
        eras = find_eras(seen, randomized)
        if randomized:
            warnings += [*misfits(seen, eras), *_tiny(seen.propensity[rankable])]
        stratum, overlap, said = _strata(seen, eras.among(seen.model[rankable]), rankable)
        sample = Sample(seen.model, seen.user, stratum, seen.propensity if randomized else None)
        ranked = subset(seen, rankable)
        rules = {kind: _rule(ranked, kind, counting) for kind in chosen}
        outcomes = {kind: outcome(seen, kind, rule) for kind, rule in rules.items()}
        causal = randomized and overlap
        return cls(seen, rankable, sample, outcomes, chosen, rules, causal, (*warnings, *said))

    def net(self, rows: Bools | None = None) -> Net | None:
        """The estimates from these conversations, if two ranked models have enough of them."""
        rows = self.rankable.copy() if rows is None else rows & self.rankable
        rows[rows] = enough(self.sample.model[rows], self.sample.user[rows])
        if not rows.any():
            return None
        outcomes = {kind: values[rows] for kind, values in self.outcomes.items()}
        net = Net(self.sample.only(rows), outcomes, self.weights)
        return net if net.measured else None

    def categories(self) -> Iterator[tuple[str, Bools]]:
        """The name and the rows of each of the largest categories, largest first."""
        for category in _largest(self.seen.category):
            yield self.seen.categories[category], self.seen.category == category


def _weights(seen: Observations, given: Weights | None) -> dict[Kind, float]:
    if unknown := set(given or ()) - set(KINDS):
        raise InputError(f"{listed(sorted(unknown))}: the signals are {', '.join(KINDS)}")
    weights = {**DEFAULT_WEIGHTS, **(given or {})}
    chosen = {kind: float(weights[kind]) for kind in KINDS if kind in seen.signals}
    if not any(chosen.values()):
        raise InputError(f"no recorded signal has a weight (recorded: {listed(chosen) or 'none'})")
    return chosen


def _rule(seen: Observations, kind: Kind, asked: Counting | None) -> Counting:
    return "once" if chances(seen, kind) is None else asked or fairest(seen, kind)


def _largest(category: Codes) -> Codes:
    count = np.bincount(category)
    return np.argsort(-count, kind="stable")[: min(MOST_CATEGORIES, np.count_nonzero(count))]


def _strata(seen: Observations, eras: Eras, rows: Bools) -> tuple[Codes, bool, list[str]]:
    """The finest strata that link the models, whether nothing was given up, and warnings."""
    main = np.isin(seen.category, _largest(seen.category[rows]))
    category, era = np.where(main, seen.category + 1, 0), eras.era()
    both = numbered(category * (era.max(initial=0) + 1) + era)
    if not rows.any() or linked(seen.model[rows], both[rows]):
        away = [seen.models[model] for model in eras.spans]
        said = f"not in use throughout, and so compared within their own time: {listed(away)}"
        return both, True, [said] * bool(away)
    by_category = linked(seen.model[rows], category[rows])
    cause = "time" if by_category else "category"
    said = f"some models hardly share a {cause} with the others, so {cause} may explain their gap"
    return category * by_category, False, [said]


def _tiny(propensity: Floats) -> list[str]:
    floor = 1 / heaviest(len(propensity))
    count = int((propensity < floor).sum())
    said = (
        f"a probability below {floor:.2g} counts as that, in {counted(count, 'conversation')}, "
        "so that few do not outweigh all others; where a model is so rare, little is known of it"
    )
    return [said] * bool(count)
