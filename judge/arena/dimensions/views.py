"""The dimensions as tables, for the terminal and for a page."""

from collections.abc import Iterator, Sequence

from judge.arena.dimensions.figures import Dimension, Figure, Measure
from judge.figures import Cell
from judge.sections import NOT_MEASURED, Section, Table, figure_cell

_ACROSS = 5


def dimension_sections(dimensions: Sequence[Dimension]) -> Iterator[Section]:
    """A table for each, with a row for each model. A wide one goes on in a second table."""
    for dimension in dimensions:
        measures = dimension.measures
        if all(f.estimate.value is None for measure in measures for f in measure.models):
            why = next((f.estimate.undefined for f in measures[0].models), "there is no model")
            yield Section(dimension.title, lines=[f"Not measured: {why}."])
            continue
        parts = (
            [measures] if len(measures) <= _ACROSS else [measures[:-_ACROSS], measures[-_ACROSS:]]
        )
        for part in parts:
            title = dimension.title if part is parts[0] else ""
            yield Section(title, _table(part), key=dimension.key if part is parts[-1] else "")


def _table(measures: Sequence[Measure]) -> Table:
    rows = [
        [Cell(figures[0].model), *map(_cell, figures, measures)]
        for figures in zip(*(measure.models for measure in measures), strict=True)
    ]
    headings = (m.title + ", %" * (m.unit == "percent") for m in measures)
    return Table(("Model", *headings), rows)


def _cell(figure: Figure, measure: Measure) -> Cell:
    found = figure.estimate
    return Cell(NOT_MEASURED) if found.value is None else figure_cell(found, measure.unit)
