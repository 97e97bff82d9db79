"""The report in short, for a terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, JustifyMethod, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from judge.terminal import literal
from judge.text import counted
from judge_calibration.report import tables
from judge_calibration.report.document import Calibration, OddRows
from judge_calibration.report.reading import TRANSFER_ASSUMES
from judge_calibration.report.tables import Cell, Figure, Table

_WIDTH = 100
_ROWS = 10
_NAME_LETTERS = 26
_ROOMY = 5


def summary(found: Calibration) -> RenderableType:
    """The reading, then the figures. Users' text is never taken for markup."""
    parts: list[RenderableType] = [literal(sentence, "bold") for sentence in found.reading]
    if found.models:
        parts.append(literal(f"Judged by {_models(found.models)}."))
    shown = [(title, table.first(_ROWS)) for title, table in _tables(found)]
    for title, table in shown:
        parts += [Text(), *([literal(title)] if title else []), *_grid(table)]
    if reasons := dict.fromkeys(reason for _, table in shown for reason in table.reasons()):
        parts += [Text(), *(literal(f"Why undefined: {reason}.", "yellow") for reason in reasons)]
    if found.oddities:
        parts += [Text(), _odd(found.oddities)]
    return Group(*parts, Text(), literal(_footer(found), "dim"))


def _tables(found: Calibration) -> Iterator[tuple[str, Table]]:
    yield "", _headline(found)
    if len((ways := tables.treatments(found)).rows) > 1:
        yield "", ways
    yield "", tables.confusion(found)
    yield "", tables.classes(found)
    for heading, split in (("Agent", found.by_agent), ("Category", found.by_category)):
        if len(split.groups) > 1:
            yield "", tables.groups(heading, split)
    if panel := found.panel:
        shared = f"{counted(len(panel.persons), 'rater')} share {counted(panel.shared, 'item')}"
        yield (
            f"{shared}, with {counted(panel.ties, 'tie')}. Each against the others:",
            tables.persons(panel),
        )
    if rival := found.against:
        differing = f"{len(rival.differing):,} of {counted(rival.shared, 'shared item')}"
        by = f" ({_models(rival.models)})" if rival.models else ""
        yield f"Against {rival.source}{by}, which differs on {differing}:", tables.judges(rival)
    if own := found.corrected:
        yield (
            "Pass rates, corrected by PPI++:",
            tables.scores(own.overall, own.agents, own.left_out),
        )
    if other := found.transferred:
        title = f"Pass rates in {other.source}, corrected by Rogan-Gladen. {TRANSFER_ASSUMES}"
        yield title, tables.scores(other.overall, other.agents, other.left_out)


def _models(models: Sequence[str]) -> str:
    return ", ".join(models[:_ROWS]) + (
        f" and {len(models) - _ROWS} more" if models[_ROWS:] else ""
    )


def _headline(found: Calibration) -> Table:
    rows = [
        ("Alignment", Figure(found.alignment, "percent")),
        ("Always majority", Figure(found.always_majority, "percent")),
        ("Kappa", Figure(found.kappa)),
        ("Shift", Figure(found.shift, "points")),
        ("Absolute shift", Figure(found.absolute_shift, "percent")),
        ("Coverage", Figure(found.coverage.rate, "percent")),
    ]
    if stated := found.probabilities:
        rows.append(("Brier score of p_pass", Figure(stated.brier)))
        rows.append(("Brier score of a constant", Figure(stated.base_rate_brier)))
    if panel := found.panel:
        rows.append(("Alpha among people", Figure(panel.alpha)))
        rows.append(("Dawid-Skene pass rate", Figure(panel.dawid_skene.pass_rate, "percent")))
    return Table((f"{counted(found.n, 'item')}, {counted(found.tasks, 'task')}", ""), rows)


def _grid(table: Table) -> Iterator[RenderableType]:
    grid = Grid(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    rows = [[_cell(cell, len(row) > 2) for cell in row] for row in table.rows]
    widths = _widths(table.headings, rows)
    side: JustifyMethod = "right" if len(widths) > 2 else "left"
    for index, (heading, width) in enumerate(zip(table.headings, widths, strict=True)):
        grid.add_column(
            heading, justify=side if index else "left", max_width=width, overflow="fold"
        )
    for name, *cells in rows:
        short = literal(" ".join(name.split()))
        short.truncate(2 * _NAME_LETTERS, overflow="ellipsis")
        grid.add_row(short, *map(literal, cells))
    yield grid
    if table.left_out:
        yield literal(f"and {table.left_out:,} smaller", "dim")


def _widths(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """Headings and names wrap before any figure does."""
    _, *columns = zip(headings, *rows, strict=True)
    widths = [
        max(map(len, [*(heading.split() if len(headings) > _ROOMY else [heading]), *cells]))
        for heading, *cells in columns
    ]
    room = _WIDTH - sum(widths) - 2 * len(widths)
    return [max(_NAME_LETTERS // 2, min(_NAME_LETTERS, room)), *widths]


def _cell(cell: Cell, crowded: bool) -> str:
    if isinstance(cell, str):
        return cell
    text = cell.estimate.text(cell.kind)
    if crowded:
        text = text.replace(" points", "").replace("interval undefined", "no interval")
    return text.partition(" (")[0] if cell.minor else text


def _odd(oddities: Sequence[OddRows]) -> RenderableType:
    grid = Grid(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    grid.add_column("Odd rows", justify="right", no_wrap=True, style="yellow")
    grid.add_column("", no_wrap=True, style="yellow")
    grid.add_column("In", no_wrap=True)
    grid.add_column("For example", overflow="fold")
    for rows in oddities:
        cells = f"{rows.count:,}", rows.kind, rows.side, "".join(rows.examples[:1])
        grid.add_row(*map(literal, cells))
    return grid


def _footer(found: Calibration) -> str:
    wrong = counted(len(found.disagreements), "disagreement")
    return (
        "Brackets hold 95% intervals, resampled by task. Shift is the judge's pass rate minus "
        f"people's, in points. --html and --json show the {wrong}."
    )
