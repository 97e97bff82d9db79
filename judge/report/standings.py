"""A summary in words and cells, for the terminal, the page and Markdown."""

import re
from collections.abc import Iterator

from rich.console import Group, RenderableType

from judge.figures import Cell
from judge.report.correction import CorrectedScore
from judge.report.summary import VERDICTS, Standing, Summary
from judge.sections import Section, Table, figure_cell, printed, reasons
from judge.terminal import literal
from judge.text import abridged, counted, listed
from judge.usage import Usage

UNNAMED = "(no name)"
KEY = (
    "Scores are the mean of runs, in percent, over 95% intervals by task. Low counts unknown and "
    "error as failed, and high as passed."
)
_CORRECTED_KEY = (
    "The percentage of requirements that pass, over 95% intervals by task. Unlike the score, it "
    "ignores weights and leaves errors out. It holds only if the labels are a random sample."
)
_FOLDERS = re.compile(
    r"""(?<![^\s"'`(=])(?:[A-Za-z]:)?(?:[/\\][^\s/\\"'`]+)+(?=[/\\][^\s/\\"'`])"""
)
_MOST_AGENTS = 50
_MOST_UNJUDGED = 5


def for_terminal(summary: Summary) -> RenderableType:
    """The table by agent, then the lines that were not judged."""
    lost = (literal(line, "red") for line in _lost(summary))
    return Group(*printed(by_agent(summary)), *printed(corrected(summary)), *lost)


def by_agent(summary: Summary) -> Section:
    """A row for each of the best agents, and one for all."""
    rows = [_row(name, standing) for name, standing in named(summary, _MOST_AGENTS)]
    headings = ("Agent", "Runs", "Low", "High", *map(str.capitalize, VERDICTS), "Tokens", "Cost")
    shown = len(headings) - (summary.overall.usage.cost is None)
    more = len(summary.agents) - _MOST_AGENTS
    lines = [*([f"And {counted(more, 'more agent')}."] if more > 0 else []), *cautions(summary)]
    table = Table(headings[:shown], [row[:shown] for row in rows])
    return Section(extent(summary), table, lines, KEY)


def corrected(summary: Summary) -> Section | None:
    """The scores that people would have given, with the cautions that go with them."""
    if (found := summary.corrected) is None:
        return None
    place = {standing.agent: place for place, standing in enumerate(summary.agents)}
    ranked = sorted(found.agents, key=lambda score: place.get(score.agent, len(place)))
    scores = [*((s.agent or UNNAMED, s) for s in ranked[:_MOST_AGENTS]), ("All", found.overall)]
    rows = [_corrected_row(name, score) for name, score in scores]
    lines = [
        *(f"Caution: {warning}" for warning in found.warnings),
        *found.reading,
        *reasons(score.corrected for _, score in scores),
    ]
    table = Table(("Agent", "Labels", "Corrected", "People only", "Judge only"), rows)
    return Section("Corrected by people's labels", table, [*map(placeless, lines)], _CORRECTED_KEY)


def named(summary: Summary, most: int | None = None) -> list[tuple[str, Standing]]:
    """Each agent under its name, and then all together where there are several."""
    if len(summary.agents) < 2:
        return [(next((a.agent for a in summary.agents), None) or "All", summary.overall)]
    return [*((a.agent or UNNAMED, a) for a in summary.agents[:most]), ("All", summary.overall)]


def extent(summary: Summary) -> str:
    """As in "90 verdicts on 20 runs of 10 tasks"."""
    seen = summary.overall
    verdicts = counted(sum(seen.verdicts.values()), "verdict")
    return f"{verdicts} on {counted(seen.runs, 'run')} of {counted(seen.tasks, 'task')}"


def judges(summary: Summary) -> str:
    """The models that gave the verdicts."""
    return listed(map(placeless, summary.models), 3)


def cautions(summary: Summary) -> Iterator[str]:
    """What would mislead someone who saw only the figures."""
    if not summary.same_tasks:
        yield "The agents were not all judged on the same tasks, so their scores may not compare."
    if len(summary.models) > 1:
        yield f"The verdicts come from {len(summary.models)} different judges."
    if unreported := summary.overall.usage.unreported_calls:
        yield f"Tokens and cost leave out {counted(unreported, 'call')} that reported no tokens."
    yield from reasons(agent.low for agent in summary.agents if agent.runs)


def cost(usage: Usage) -> str:
    """In the currency of the user's prices, with digits enough that little is not none."""
    if usage.cost is None:
        return "-"
    if 0 < usage.cost < 0.0001:
        return "<0.0001"
    return f"{usage.cost:.2g}" if 0 < usage.cost < 0.1 else f"{usage.cost:,.2f}"


def placeless(message: str) -> str:
    """A message for other people, in which only the last part of an absolute path is left."""
    return _FOLDERS.sub("…", message)


def _corrected_row(name: str, score: CorrectedScore) -> list[Cell]:
    rates = (score.corrected, score.people_only, score.judge_only)
    figures = (figure_cell(rate, "percent") for rate in rates)
    return [Cell(abridged(name, 60)), Cell(f"{score.labelled:,}"), *figures]


def _row(name: str, standing: Standing) -> list[Cell]:
    usage = standing.usage
    ends = (standing.low, standing.high)
    return [
        Cell(abridged(name, 60)),
        Cell(
            f"{standing.runs:,}",
            f"of {standing.runs + standing.unjudged:,}" * bool(standing.unjudged),
        ),
        *(figure_cell(end, "percent") if standing.runs else Cell("-") for end in ends),
        *(Cell(f"{standing.verdicts[verdict]:,}") for verdict in VERDICTS),
        Cell(f"{usage.input_tokens + usage.output_tokens:,}"),
        Cell(cost(usage)),
    ]


def _lost(summary: Summary) -> Iterator[str]:
    if lost := summary.unjudged:
        yield f"Not judged, and in no score: {counted(len(lost), 'line')}."
        yield from (f"  {line.name}: {line.problem}" for line in lost[:_MOST_UNJUDGED])
    if lost[_MOST_UNJUDGED:]:
        yield f"  and {len(lost) - _MOST_UNJUDGED:,} more"
