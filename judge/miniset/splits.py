"""Which agents are held out, when a miniset is tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from judge.miniset.matrix import Indices

HELD_OUT = 0.2


@dataclass(frozen=True, eq=False)
class Split:
    """The rows to fit on, and the rows to predict."""

    name: str
    seed: int
    train: Indices
    test: Indices

    def fewer(self, count: int | None) -> Indices:
        """Some of the rows to fit on. A larger count keeps those of a smaller one."""
        order = np.random.default_rng([self.seed, 1]).permutation(self.train)
        return np.sort(order[:count])


def random_split(count: int, seed: int, share: float = HELD_OUT) -> tuple[Indices, Indices]:
    """The rows to fit on and the rows held out, of agents sorted by name."""
    order = np.random.default_rng(seed).permutation(count)
    held = round(share * count)
    return np.sort(order[held:]), np.sort(order[:held])


def random_splits(count: int, seeds: Sequence[int], share: float = HELD_OUT) -> list[Split]:
    """A split for each seed."""
    return [Split(f"seed {seed}", seed, *random_split(count, seed, share)) for seed in seeds]


def family_splits(families: Sequence[str | None], seed: int) -> list[Split]:
    """A split for each family, the largest first. An agent of no family is never held out."""
    own = np.array([family or "" for family in families])
    names = sorted(set(filter(None, families)), key=lambda name: (-families.count(name), name))
    return [
        Split(name, seed + at, np.flatnonzero(own != name), np.flatnonzero(own == name))
        for at, name in enumerate(names)
    ]


def newest_splits(dates: Sequence[date | None], seed: int, share: float = HELD_OUT) -> list[Split]:
    """The newest agents, then those before them, each predicted from older agents alone.

    Agents of one day stay together. One with no date is left out, since it may be the newest.
    """
    days = np.array([day.toordinal() if day else np.nan for day in dates])
    left, splits = np.sort(days[np.isfinite(days)]), list[Split]()
    held = max(round(share * len(left)), 1)
    while len(left) > held:
        first, last = left[-held], left[-1]
        name = " to ".join(dict.fromkeys(str(date.fromordinal(int(day))) for day in (first, last)))
        train, test = np.flatnonzero(days < first), np.flatnonzero((days >= first) & (days <= last))
        splits.append(Split(name, seed + len(splits), train, test))
        left = left[left < first]
    return splits
