"""Signals for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from judge.arena.signal import KINDS, Kind, Signal
from judge.arena.signals.reader import RunSignals
from judge.terminal import literal
from judge.text import abridged, counted

_GOOD: tuple[Kind, ...] = ("confirmation", "praise", "task_done")
_MOST_RUNS, _MOST_SIGNALS, _QUOTE_CHARS = 50, 40, 140


def render_signals(runs: Sequence[RunSignals], model: str) -> RenderableType:
    """Each run that has signals, and then the totals."""
    telling = [run for run in runs if run.signals]
    places = Counter(run.source for run in runs)
    parts = [p for run in telling[:_MOST_RUNS] for p in _run(run, places[run.source] > 1)]
    if more := len(telling[_MOST_RUNS:]):
        parts += [Text(f"and {counted(more, 'more run')} with signals, in --json\n", "dim")]
    return Group(*parts, *_totals(runs, model))


def _run(run: RunSignals, shares_its_file: bool) -> Iterator[RenderableType]:
    names = (run.source, shares_its_file and run.id)
    title = literal("  ".join(name for name in names if name), "bold")
    yield title + literal(f"  {run.model or ''}", "dim")
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for signal in run.signals[:_MOST_SIGNALS]:
        quote = abridged(" ".join(signal.quote.split()), _QUOTE_CHARS)
        table.add_row(f"step {signal.step}", _kind(signal), literal(quote))
    if more := len(run.signals[_MOST_SIGNALS:]):
        table.add_row("", "", Text(f"and {more:,} more, in --json", "dim"))
    yield Padding(table, (0, 0, 1, 2))


def _kind(signal: Signal) -> Text:
    name = f"{signal.kind} ({signal.error})" if signal.error else signal.kind
    return Text(name, "green" if signal.kind in _GOOD else "red")


def _totals(runs: Sequence[RunSignals], model: str) -> Iterator[Text]:
    counts = Counter(signal.kind for run in runs for signal in run.signals)
    tally = ", ".join(f"{kind} {counts[kind]:,}" for kind in KINDS if counts[kind])
    yield Text(f"{counted(len(runs), 'run')}: {tally or 'no signals'}", "bold")
    turns, asked = sum(run.turns_read for run in runs), sum(len(run.by_model) for run in runs)
    line = f"Model: {model}. {counted(turns, 'user turn')} followed the agent's work"
    yield literal(line + (f", and the model decided {asked:,}." if asked else "."), "dim")
    if failed := sum(len(run.undecided) for run in runs):
        yield Text(f"The model failed on {counted(failed, 'turn')}, read by rules alone.", "yellow")
