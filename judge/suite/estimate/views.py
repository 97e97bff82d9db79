"""A forecast for people."""

from collections.abc import Callable, Iterator

from rich.console import Group, RenderableType

from judge.estimate import Estimate
from judge.figures import Cell
from judge.report import standings
from judge.sections import Section, Table, printed
from judge.suite.estimate.forecast import Forecast
from judge.suite.progress import duration
from judge.text import counted
from judge.usage import Usage

_MOST_PROBLEMS = 10


def for_terminal(found: Forecast) -> RenderableType:
    """The figures, and what they rest on."""
    figures: list[tuple[str, Estimate | None, Callable[[float], str]]] = [
        ("Verdicts", found.verdicts, _count),
        ("Model calls", found.calls, _count),
        ("Tokens in", found.input_tokens, _count),
        ("Tokens out", found.output_tokens, _count),
        ("Cost", found.cost, lambda cost: standings.cost(Usage(cost=cost))),
        ("Time", found.seconds, duration),
    ]
    ranged = found.seconds.low != found.seconds.high
    rows = [_row(name, figure, form)[: 2 + ranged] for name, figure, form in figures if figure]
    table = Table(("Still to come", "Estimate", "95% interval")[: 2 + ranged], rows)
    title = f"Dry run: {found.sampled:,} of {counted(found.lines, 'line')} rehearsed, nothing sent"
    assumed = Section("Assumed", lines=found.assumptions) if found.assumptions else None
    return Group(*printed(Section(title, table, list(_remarks(found)))), *printed(assumed))


def _row(name: str, figure: Estimate, form: Callable[[float], str]) -> list[Cell]:
    value, low, high = (form(end or 0) for end in (figure.value, figure.low, figure.high))
    return [Cell(name), Cell(value), Cell(f"{low} to {high}")]


def _count(number: float) -> str:
    return f"{number:,.0f}"


def _remarks(found: Forecast) -> Iterator[str]:
    yield f"The time is set by {found.limited_by}."
    if found.cost is None and found.calls.value:
        yield "For the cost, add --price IN,OUT, each for a million tokens."
    if found.over_cap:
        yield "That is above the spending cap, so the suite would stop early."
    if found.problems:
        yield f"{counted(len(found.problems), 'line')} cannot be judged:"
        yield from (f"  {problem}" for problem in found.problems[:_MOST_PROBLEMS])
