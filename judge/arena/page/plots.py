"""The page's pictures."""

from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup

from judge.arena.ranking.board import Board, Part
from judge.pages.axis import Axis, Scale, fit
from judge.pages.plots import Point, Reference, Series, chart, forest

NET = Axis("Net improvement, points", "points")
_MOST_DRAWN = 12


@dataclass(frozen=True)
class _Calendar(Axis):
    """Periods, one at each whole number."""

    names: tuple[str, ...] = ()

    def text(self, value: float, digits: int = 12) -> str:
        return self.names[round(value)]


def bar_scale(board: Board) -> Scale:
    """For the intervals in the ranking's rows, in percent of a cell's width."""
    ends = [end for r in board.ranked for end in (r.net_improvement.low, r.net_improvement.high)]
    return fit(NET, [0, *filter(None, ends)], 0, 100)


def over_time(board: Board) -> list[Markup]:
    """A chart for each model that was ranked in some period, all on one scale."""
    found = {row.model: _points(board, row.model) for row in board.ranked}
    if len(board.periods) < 2 or not any(found.values()):
        return []
    ends = [end for points in found.values() for p in points for end in (p.low, p.high) if end]
    span, last = fit(NET, [0, *ends], 0, 1), len(board.periods) - 1
    label = "Week, by its Monday" if board.periods[0].name.startswith("week") else "Time, UTC"
    x = _Calendar(label, low=0, high=last, whole=True, names=tuple(map(_short, board.periods)))
    y = Axis(NET.label, NET.kind, span.low, span.high)
    average = Reference("the average model then", (0, 0), (last, 0))
    return [
        chart(model, x, y, [_series(points)], average) for model, points in found.items() if points
    ]


def dimensions(board: Board) -> list[Markup]:
    """Each dimension's first measure, where any model has it. Many models need the table."""
    return [
        forest(
            f"{dimension.title}: {measure.title.lower()}",
            Axis(f"{measure.better.capitalize()} is better", measure.unit, 0, 1),
            [(figure.model, figure.estimate) for figure in measure.models],
            missing="not measured",
        )
        for dimension in board.dimensions
        for measure in dimension.measures[:1]
        if len(measure.models) <= _MOST_DRAWN
        and any(figure.estimate.value is not None for figure in measure.models)
    ]


def _points(board: Board, model: str) -> list[Point]:
    return [
        Point(at, found.value, found.low, found.high)
        for at, period in enumerate(board.periods)
        for one in period.models
        if one.model == model and (found := one.net_improvement).value is not None
    ]


def _series(points: list[Point]) -> Series:
    """A line would pass over a period with too little data as if it had been measured."""
    unbroken = all(later.x == earlier.x + 1 for earlier, later in pairwise(points))
    return Series("Net improvement", points, "line" if unbroken else "points")


def _short(period: Part) -> str:
    day = period.start
    if day is None or len(period.name) <= len("2026-01"):
        return period.name
    return f"{day.day} {day:%b}"
