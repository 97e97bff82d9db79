"""An evaluation's tables, for the terminal and for the page."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Group

from judge.figures import Cell, Unit
from judge.miniset.evaluation.report import Advice, Evaluation, Figure, HeldOut, Row
from judge.sections import Section, Table, figure_cell, printed, reasons
from judge.text import counted, listed

_HELD_OUT = {
    "random": "a random share of the agents",
    "family": "a whole model family",
    "newest": "the newest agents, and fits on older ones",
}
_KEY = (
    "Error is the mean absolute error, in points of score, and tau is Kendall's among a split's "
    "held-out agents. ± is the deviation over splits, and a range is a 95% interval."
)
_MOST_SWEPT = 3


def render(found: Evaluation) -> Group:
    """For a terminal."""
    sections = (methods, sizes, training_agents, gammas, views, splits)
    lead = Section("", lines=[setting(found), *found.notes])
    return Group(
        *(part for s in (lead, *(make(found) for make in sections)) for part in printed(s))
    )


def setting(found: Evaluation) -> str:
    """What was tested, in two sentences."""
    return (
        f"Minisets of {found.size:,} out of {counted(found.tasks, 'task')}, with "
        f"{counted(found.agents, 'agent')} and {counted(len(found.splits), 'split')}. A split "
        f"holds out {_HELD_OUT[found.split]}."
    )


def methods(found: Evaluation) -> Section:
    """Each method, beside the reference."""
    table = _compared("Method", found.methods, found.reference)
    headings = [*table.headings, "Bias", "Covered %", "Width"]
    rows = [
        [*cells, _cell(row.bias, "points"), _cell(row.coverage, "percent"), _width(row)]
        for cells, row in zip(table.rows, found.methods, strict=True)
    ]
    figures = [f for row in found.methods for f in (row.error, row.tau, row.coverage) if f]
    key = f"{_KEY} Covered is how often the true score lay in its interval, of that mean width."
    return Section("Methods", Table(headings, rows), reasons(figures), key)


def sizes(found: Evaluation) -> Section | None:
    """Error against K, and the size that a wanted error takes."""
    tried = max((row.size for row in found.sizes), default=0)
    lines = [_advice(advice, tried) for advice in found.recommended]
    hint = "" if lines else "--target-error recommends a size."
    table = _swept("Tasks", found.sizes, lambda row: row.size)
    return Section("Number of tasks", table, lines, hint) if found.sizes else None


def training_agents(found: Evaluation) -> Section | None:
    """Error against the number of agents fitted on."""
    table = _swept("Agents", found.training_agents, lambda row: row.agents or 0)
    return Section("Number of agents fitted on", table) if found.training_agents else None


def gammas(found: Evaluation) -> Section | None:
    """Error against the weight of the process view."""
    table, key = (
        _compared("Gamma", found.gammas, "gamma 0"),
        "0 is outcomes alone, and 1 process alone.",
    )
    return (
        Section("DualViewEval's gamma", table, _learned(found.gammas), key)
        if found.gammas
        else None
    )


def views(found: Evaluation) -> Section | None:
    """Each view alone, and whether the process view helps."""
    if not found.views:
        return None
    table = _compared("View", found.views, "outcomes")
    lines = [f"The process measures are {listed(found.measures)}.", *_learned(found.views)]
    return Section("DualViewEval's views", table, lines if found.measures else ())


def splits(found: Evaluation) -> Section | None:
    """Who was held out, where that was not left to chance."""
    if found.split == "random":
        return None
    names = [row.name for row in found.methods]
    rows = [[Cell(s.name), Cell(str(len(s.agents))), *_errors(s, names)] for s in found.splits]
    lines = [f"{split.name}: {listed(split.agents, 8)}" for split in found.splits]
    key = "Error in points. --json names every agent."
    return Section(
        "Held out", Table([found.split.capitalize(), "Agents", *names], rows), lines, key
    )


def _errors(split: HeldOut, names: Sequence[str]) -> Iterator[Cell]:
    return (Cell(f"{split.errors[n] * 100:.1f}" if n in split.errors else "") for n in names)


def _compared(heading: str, rows: Sequence[Row], reference: str | None) -> Table:
    cells = [
        [
            Cell(row.name), _spread(row.error, "percent"), _spread(row.tau, "number"),
            _cell(row.error_difference, "points"), _cell(row.tau_difference, "change"),
        ]
        for row in rows
    ]  # fmt: skip
    headings = [heading, "Error", "Tau", f"Error, less {reference}", f"Tau, less {reference}"]
    kept = 5 if any(row.error_difference for row in rows) else 3
    return Table(headings[:kept], [row[:kept] for row in cells])


def _swept(heading: str, rows: Sequence[Row], step: Callable[[Row], int]) -> Table:
    names = list(dict.fromkeys(row.name for row in rows))
    parts: dict[str, Unit] = {"error": "percent", "tau": "number"}
    columns = [
        (name, part)
        for part in parts
        for name in names
        if part == "error" or len(names) <= _MOST_SWEPT
    ]
    found = {(step(row), row.name): row for row in rows}
    return Table(
        [heading, *(f"{part.capitalize()}, {name}" for name, part in columns)],
        [
            [Cell(str(at)), *(_spread(getattr(found[at, n], p), parts[p]) for n, p in columns)]
            for at in dict.fromkeys(map(step, rows))
        ],
    )


def _spread(figure: Figure, unit: Unit) -> Cell:
    shown = figure_cell(figure, unit)
    if figure.deviation is None:
        return shown
    deviation = figure_cell(Figure(value=figure.deviation), unit).text
    return shown._replace(text=f"{shown.text} ± {deviation}")


def _cell(figure: Figure | None, unit: Unit) -> Cell:
    return Cell("") if figure is None else figure_cell(figure, unit)


def _width(row: Row) -> Cell:
    return Cell("" if row.width is None else f"{row.width * 100:.1f}")


def _advice(advice: Advice, tried: int) -> str:
    wanted = f"For an error of {advice.error * 100:g} points, {advice.method}"
    if advice.size is None:
        return f"{wanted} needs more than the {tried:,} tasks tried."
    safe = advice.safe_size not in (None, advice.size)
    margin = f", or {advice.safe_size:,} for the whole interval to meet it" if safe else ""
    return f"{wanted} needs {counted(advice.size, 'task')}{margin}."


def _learned(rows: Sequence[Row]) -> list[str]:
    row = rows[-1] if rows else None
    if row is None or row.gamma is None or (gap := row.error_difference) is None:
        return []
    effect = "makes no clear difference to"
    if gap.low is not None and gap.high is not None and not gap.low <= 0 <= gap.high:
        effect = "lowers" if gap.high < 0 else "raises"
    return [
        f"At the learned gamma, {row.gamma:.2f} on average, the process view {effect} the error."
    ]
