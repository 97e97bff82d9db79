"""Several people's verdicts on the same items, and their majority."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.errors import InputError
from judge.interval import numbered

Codes = NDArray[np.intp]

NONE = -1
"""In place of a category: a tie, or no verdict."""
MAX_CATEGORIES = 20


@dataclass(frozen=True)
class Ratings:
    """One row for each rating. Anyone may have skipped any item."""

    item: Codes
    rater: Codes
    category: Codes
    names: tuple[str, ...]
    """Of the raters, by code."""
    units: Codes
    """The task of each item, not of each rating."""

    @classmethod
    def of(
        cls, items: ArrayLike, raters: ArrayLike, categories: ArrayLike, units: ArrayLike
    ) -> Self:
        """Take each rating's item number, rater's name and category, and each item's task.

        Items are numbered from 0 by their place in `units`. Categories are 0, 1, 2... in their
        order; for verdicts, 0 or False is a fail and 1 or True a pass.
        """
        item, category = np.asarray(items, np.intp), np.asarray(categories, np.intp)
        names, rater = np.unique(np.asarray(raters), return_inverse=True)
        if np.any((category < 0) | (category >= MAX_CATEGORIES)):
            raise InputError(f"categories must be numbered from 0 to {MAX_CATEGORIES - 1}")
        if np.any(np.diff(np.sort(item * len(names) + rater)) == 0):
            raise InputError("a rater has two ratings of one item: keep one of them")
        return cls(item, rater, category, tuple(map(str, names)), numbered(units))

    @cached_property
    def votes(self) -> Codes:
        """How many people chose each category, with a row for each item."""
        shape = len(self.units), int(self.category.max(initial=1)) + 1
        cells = np.ravel_multi_index((self.item, self.category), shape)
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def rows_by_rater(self) -> list[Codes]:
        """The rows of each rater, in the order of `names`."""
        return np.split(np.argsort(self.rater), np.cumsum(np.bincount(self.rater)))[:-1]


def majority(votes: Codes) -> Codes:
    """The commonest category in each row of `Ratings.votes`, or `NONE` on a tie."""
    leaders = votes == votes.max(axis=1, keepdims=True)
    return np.where(leaders.sum(axis=1) == 1, votes.argmax(axis=1), NONE)
