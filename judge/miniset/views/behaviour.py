"""What the chosen tasks reveal about weak, middling and strong agents."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from judge.estimate import Estimate
from judge.figures import Cell
from judge.interval import MIN_UNITS
from judge.miniset import fixed
from judge.miniset.evaluation.figures import over_splits
from judge.miniset.fitting import with_results
from judge.miniset.matrix import Floats, Indices, Matrix, mean_of
from judge.text import counted

TIERS = ("Weak", "Middling", "Strong")
_CLEAR_STEP = 0.25


@dataclass(frozen=True)
class Behaviour:
    """The known agents, in thirds by their full scores, on the chosen tasks."""

    chosen: Matrix
    scores: Floats
    tiers: Sequence[Indices]

    @classmethod
    def of(cls, matrix: Matrix, tasks: Sequence[str]) -> Self:
        """The easiest task comes first."""
        matrix = with_results(matrix)
        scores, rates = fixed.full_scores(matrix), np.nanmean(matrix.on(tasks).outcomes, axis=0)
        chosen = matrix.on([tasks[at] for at in np.argsort(-rates, kind="stable")])
        return cls(chosen, scores, np.array_split(np.argsort(scores, kind="stable"), len(TIERS)))

    def spans(self) -> list[str]:
        """How many agents each third has, and what they score."""
        return [
            f"{counted(len(rows), 'agent')} that score {own.min():.0%} to {own.max():.0%}"
            for rows in self.tiers
            if len(own := self.scores[rows])
        ]

    def solved(self) -> list[Estimate]:
        """Each third's mean outcome on the chosen tasks."""
        return self._by_tier(mean_of(self.chosen.outcomes, 1), (0, 1))

    def tasks(self) -> list[tuple[str, list[Estimate], str]]:
        """Each task, each third's mean outcome on it, and what it tells apart."""
        rates = [self._by_tier(column, (0, 1)) for column in self.chosen.outcomes.T]
        return [
            (task, own, _tells(own)) for task, own in zip(self.chosen.tasks, rates, strict=True)
        ]

    @cached_property
    def measures(self) -> dict[str, list[Estimate]]:
        """Each third's mean of each process measure, and of cost."""
        process, costs = self.chosen.process, self.chosen.costs
        cells = (
            {}
            if process is None
            else dict(zip(self.chosen.measures, np.moveaxis(process, 2, 0), strict=True))
        )
        cells |= {} if costs is None else {"cost": costs}
        return {
            name.replace("_", " ").capitalize(): self._by_tier(mean_of(own, 1), _range(own))
            for name, own in cells.items()
            if np.isfinite(own).any()
        }

    def findings(self) -> list[str]:
        """The measures on which the weak and the strong clearly differ."""
        lines = []
        for name, (weak, _, strong) in self.measures.items():
            for lower, upper, word in ((weak, strong, "higher"), (strong, weak, "lower")):
                if lower.high is not None and upper.low is not None and lower.high < upper.low:
                    figures = f"{amount(strong).text} against {amount(weak).text}"
                    lines.append(f"{name} is {word} for strong agents than for weak: {figures}.")
        if min(map(len, self.tiers)) < MIN_UNITS:
            return [
                "There are too few agents to tell whether these differences are more than chance."
            ]
        return lines or ["On no measure do the weak and the strong agents clearly differ."]

    def _by_tier(self, values: Floats, within: tuple[float, float]) -> list[Estimate]:
        return [over_splits([values[rows]], [rows], within, "no result") for rows in self.tiers]


def amount(estimate: Estimate) -> Cell:
    """A measure of any size, over its interval."""
    value, low, high = (
        "" if part is None else f"{float(f'{part:.3g}'):z,.12g}"
        for part in (estimate.value, estimate.low, estimate.high)
    )
    return Cell(value or "not measured", low and f"{low} to {high}")


def _range(cells: Floats) -> tuple[float, float]:
    return float(np.nanmin(cells)), float(np.nanmax(cells))


def _tells(rates: Sequence[Estimate]) -> str:
    weak, middling, strong = (np.nan if rate.value is None else rate.value for rate in rates)
    lower, upper = middling - weak >= _CLEAR_STEP, strong - middling >= _CLEAR_STEP
    if lower and upper:
        return "all three"
    if lower or upper:
        return "weak from the rest" if lower else "strong from the rest"
    return "weak from strong" if strong - weak >= _CLEAR_STEP else "none clearly"
