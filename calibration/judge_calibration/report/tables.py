"""The report's tables, as both the terminal and the page show them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.estimate import Estimate, Kind
from judge.text import counted
from judge_calibration.report.breakdown import Breakdown
from judge_calibration.report.comparison import Comparison
from judge_calibration.report.corrected import SampledScore, Score
from judge_calibration.report.document import Calibration
from judge_calibration.report.people import Panel
from judge_calibration.statistics.agreement import Agreement, Retrieval

UNNAMED = "(none)"


class Figure(NamedTuple):
    """An estimate in a cell. Where room is short, a `minor` one may go without its interval."""

    estimate: Estimate
    kind: Kind = "number"
    minor: bool = False


Cell = Figure | str


class Table(NamedTuple):
    """Rows that each begin with their name."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    left_out: int = 0

    def first(self, count: int) -> "Table":
        """The same table with at most so many rows."""
        return Table(self.headings, self.rows[:count], self.left_out + len(self.rows[count:]))

    def reasons(self) -> list[str]:
        """Why figures or their intervals are undefined, each reason once."""
        cells = (cell for row in self.rows for cell in row if isinstance(cell, Figure))
        return list(dict.fromkeys(filter(None, (cell.estimate.undefined for cell in cells))))


# Shift comes last, so that a table cut short by a narrow screen never shows it alone.
_AGREEMENT = ("Items", "Alignment", "Always majority", "Kappa", "Shift")


def treatments(found: Calibration) -> Table:
    """The headline beside the other ways of counting."""
    names = {
        "exclude": "Decided items",
        "guess": "Unknown by p_pass",
        "fail": "Unknown as fail",
    }
    ways = [
        (names[found.unknown], found),
        (names["exclude"], found.decided_only),
        (names["guess"], found.with_guesses),
        ("With prerequisites", found.with_prerequisites),
    ]
    rows = [_agreement(name, way, found.coverage.items) for name, way in ways if way]
    return Table(("Counting", *_AGREEMENT), rows)


def groups(heading: str, split: Breakdown) -> Table:
    """A row for each agent or category."""
    rows = [_agreement(g.name or UNNAMED, g, g.coverage.items) for g in split.groups]
    return Table((heading, *_AGREEMENT), rows, split.left_out)


def chained_groups(heading: str, split: Breakdown) -> Table:
    """The same, with prerequisites."""
    chained = ((g, g.with_prerequisites) for g in split.groups if g.with_prerequisites)
    rows = [_agreement(g.name or UNNAMED, figures, g.coverage.items) for g, figures in chained]
    return Table((heading, *_AGREEMENT), rows)


def confusion(found: Calibration) -> Table:
    """Counts of items."""
    cells = found.confusion
    rows = [
        ("People pass", f"{cells.true_pass:,}", f"{cells.false_fail:,}"),
        ("People fail", f"{cells.false_pass:,}", f"{cells.true_fail:,}"),
    ]
    return Table(("", "Judge passes", "Judge fails"), rows)


def classes(found: Calibration) -> Table:
    """How well the judge finds each verdict."""
    rows: list[Sequence[Cell]] = [
        ("Pass", *_retrieval(found.passing)),
        ("Fail", *_retrieval(found.failing)),
        ("Fail, mean of tasks", "", "", Figure(found.f1_fail_by_task)),
    ]
    return Table(("Class", "Precision", "Recall", "F1"), rows)


def classes_of_groups(heading: str, split: Breakdown) -> Table:
    """The same, with a row for each agent or category."""
    each = (f"{name}: {of}" for name in ("Pass", "Fail") for of in ("precision", "recall", "F1"))
    rows: list[Sequence[Cell]] = [
        (
            g.name or UNNAMED,
            *_retrieval(g.passing),
            *_retrieval(g.failing),
            *([Figure(g.brier)] if g.brier else []),
        )
        for g in split.groups
    ]
    stated = ["Brier score"] if any(g.brier for g in split.groups) else []
    return Table((heading, *each, *stated), rows)


def persons(panel: Panel) -> Table:
    """Each person against the majority of the others, the busiest first."""
    rows = [
        (
            p.rater or UNNAMED,
            f"{p.n:,}",
            f"{p.ties:,}",
            Figure(p.alignment, "percent"),
            Figure(p.kappa),
        )
        for p in sorted(panel.persons, key=lambda person: -person.n)
    ]
    return Table(("Person", "Items", "Others tied", "Alignment", "Kappa"), rows)


def errors_of_persons(panel: Panel) -> Table:
    """Each person as Dawid and Skene's model sees them."""
    rows: list[Sequence[Cell]] = [
        (r.rater or UNNAMED, f"{r.n:,}", *(Figure(recall, "percent") for recall in r.recall[::-1]))
        for r in sorted(panel.dawid_skene.raters, key=lambda rater: -rater.n)
    ]
    return Table(("Person", "Labels", "Passes what is met", "Fails what is not"), rows)


def judges(rival: Comparison) -> Table:
    """Two judges on the same items, and their paired difference."""
    sides, gap = (rival.first, rival.second), rival.difference
    rows: list[Sequence[Cell]] = [
        (
            f"Coverage of {rival.first_coverage.items:,}",
            *(Figure(c.rate, "percent") for c in (rival.first_coverage, rival.second_coverage)),
            "",
        ),
        (
            "Alignment",
            *(Figure(s.alignment, "percent") for s in sides),
            Figure(gap.alignment, "points"),
        ),
        ("Always majority", *(Figure(s.always_majority, "percent") for s in sides), ""),
        ("Kappa", *(Figure(s.kappa) for s in sides), Figure(gap.kappa)),
        ("F1 of fail", *(Figure(s.failing.f1) for s in sides), Figure(gap.f1_fail)),
        ("Shift", *(Figure(s.shift, "points") for s in sides), Figure(gap.shift, "points")),
    ]
    return Table((f"On {counted(gap.n, 'item')}", "This judge", "Second judge", "Difference"), rows)


def scores(overall: Score, agents: Sequence[Score], left_out: int) -> Table:
    """Corrected pass rates beside the raw ones."""
    named = [("All", overall), *((agent.name or UNNAMED, agent) for agent in agents)]
    sampled = ("People only", "More labels") if isinstance(overall, SampledScore) else ()
    headings = ("Agent", "Decided", "Labels", "Corrected", "Judge only", *sampled)
    return Table(headings, [(name, *_score(score)) for name, score in named], left_out)


def _agreement(name: str, figures: Agreement, items: int) -> Sequence[Cell]:
    return (
        name,
        _out_of(figures.n, items),
        Figure(figures.alignment, "percent", minor=True),
        Figure(figures.always_majority, "percent", minor=True),
        Figure(figures.kappa),
        Figure(figures.shift, "points"),
    )


def _retrieval(one: Retrieval) -> Sequence[Cell]:
    return Figure(one.precision, "percent"), Figure(one.recall, "percent"), Figure(one.f1)


def _score(score: Score) -> Iterator[Cell]:
    yield _out_of(score.coverage.decided, score.coverage.items)
    yield f"{score.labelled:,}"
    yield Figure(score.corrected, "percent")
    yield Figure(score.judge_only, "percent", minor=isinstance(score, SampledScore))
    if isinstance(score, SampledScore):
        needed = score.labels_needed
        yield Figure(score.people_only, "percent")
        short = "undefined" if needed.narrowest is None else "more tasks"
        yield short if needed.more is None else f"{needed.more:,}"


def _out_of(some: int, items: int) -> str:
    return f"{some:,}" if some == items else f"{some:,}/{items:,}"
