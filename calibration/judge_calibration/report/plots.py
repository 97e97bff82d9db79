"""The report's plots."""

from collections.abc import Iterator, Sequence, Sized

from markupsafe import Markup

from judge.estimate import Estimate
from judge.pages.axis import Axis
from judge.pages.plots import Point, Reference, Series, chart, forest
from judge_calibration.report.breakdown import Breakdown
from judge_calibration.report.comparison import Comparison
from judge_calibration.report.corrected import SampledScore, Score
from judge_calibration.report.document import Calibration
from judge_calibration.report.tables import UNNAMED
from judge_calibration.statistics.panel import OneMore
from judge_calibration.statistics.probabilities import Probabilities
from judge_calibration.statistics.ranking import Curve

_ROWS = 20
_PASS_RATE = Axis("Pass rate", "percent")


def coverage(found: Calibration) -> Iterator[Markup]:
    """What the judge would gain by answering only where it is surest."""
    steps = found.by_coverage
    if len(steps) < 2:
        return
    points = [_point(step.coverage, step.alignment) for step in steps]
    decided = sum(step.decided for step in steps)
    series = [Series("Decided, surest first", points[:decided])] if decided else []
    if decided < len(steps):
        series.append(Series("With unknowns by p_pass", points[max(0, decided - 1) :]))
    x, y = Axis("Coverage", "percent", 0, 1), Axis("Alignment", "percent", high=1)
    yield chart("Agreement against coverage", x, y, series)


def probabilities(stated: Probabilities) -> Iterator[Markup]:
    """Reliability, then each class's precision against its recall."""
    bins = [_point(b.stated, b.observed)._replace(note=f"n = {b.n:,}") for b in stated.reliability]
    yield chart(
        "Reliability of p_pass",
        Axis("Stated p_pass", "percent", 0, 1),
        Axis("Passed by people", "percent", 0, 1),
        [Series("Items by tenth of p_pass", bins, "points")],
        Reference("Perfectly calibrated", (0, 0), (1, 1)),
    )
    curves = [("Failing", stated.failing), ("Passing", stated.passing)]
    yield from (_precision_and_recall(name, curve) for name, curve in curves if curve.points)


def groups(noun: str, split: Breakdown) -> Iterator[Markup]:
    """Kappa, and shift only beside it."""
    shown = [(group.name or UNNAMED, group) for group in split.groups[:_ROWS]]
    which = _which(split.groups)
    kappas, shifts = [(n, g.kappa) for n, g in shown], [(n, g.shift) for n, g in shown]
    yield forest(f"Kappa by {noun}{which}", Axis("Kappa"), kappas, ("Always majority", 0))
    yield forest(f"Shift by {noun}{which}", Axis("Points", "points"), shifts, ("No bias", 0))


def one_more_person(test: OneMore) -> Iterator[Markup]:
    """The judge and a person, each against the remaining people."""
    rows = [("The judge", test.judge), ("Another person", test.person)]
    rows.append(("Always the majority", test.always_majority))
    yield forest("Who agrees with a person", Axis("Alignment", "percent"), rows)
    yield forest(
        "The judge minus another person",
        Axis("Points of alignment", "points"),
        [("Difference", test.difference)],
        ("The most it may fall short", -test.margin),
    )


def judges(rival: Comparison) -> Iterator[Markup]:
    """Paired differences, all of which are better when higher."""
    gap = rival.difference
    rows = [
        ("Alignment", gap.alignment),
        ("Kappa", gap.kappa),
        ("F1 of fail", gap.f1_fail),
        ("F1 of fail, by task", gap.f1_fail_by_task),
    ]
    yield forest("This judge minus the second", Axis("Difference"), rows, ("No difference", 0))


def scores(overall: Score, agents: Sequence[Score]) -> Iterator[Markup]:
    """The ways to get a pass rate, then each agent's corrected one."""
    rows = [("Corrected", overall.corrected), ("Judge only", overall.judge_only)]
    if isinstance(overall, SampledScore):
        rows.append(("People only", overall.people_only))
    yield forest("Pass rate of all items", _PASS_RATE, rows)
    if agents:
        each = [(agent.name or UNNAMED, agent.corrected) for agent in agents[:_ROWS]]
        yield forest(f"Corrected pass rate by agent{_which(agents)}", _PASS_RATE, each)


def _precision_and_recall(name: str, curve: Curve) -> Markup:
    steps = [Point(point.recall, point.precision) for point in curve.points]
    marks = [
        _point(mark.recall.value or 0, mark.precision)._replace(note=f"p_pass {mark.threshold:.2f}")
        for mark in curve.marks
    ]
    chance = steps[-1].y
    return chart(
        f"{name} class: precision against recall",
        Axis("Recall", "percent", 0, 1),
        Axis("Precision", "percent", 0, 1),
        [
            Series("Any threshold on p_pass", [steps[0]._replace(x=0), *steps], "steps"),
            Series("95% intervals", marks, "points"),
        ],
        Reference("Chance", (0, chance), (1, chance)),
    )


def _which(rows: Sized) -> str:
    return f" (the largest {_ROWS})" if len(rows) > _ROWS else ""


def _point(x: float, height: Estimate) -> Point:
    return Point(x, height.value or 0, height.low, height.high)
