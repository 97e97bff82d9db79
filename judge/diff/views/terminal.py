"""A diff in a terminal. The outcome comes last, where a long list does not push it away."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from judge.diff.report import Change, Comparison, Diff, Edit, Finding, Unpaired
from judge.diff.views import wording
from judge.feedback.excerpts import one_line
from judge.figures import Cell
from judge.sections import Section, Table, figure_cell, printed
from judge.terminal import literal, render_quotes
from judge.text import abridged

_MOST_AGENTS = 50
_QUOTES = 2
_QUOTE_LINES = 4
_COLOURS = {"worse": "red", "better": "green", "unsettled": "yellow"}


def for_terminal(diff: Diff, most: int) -> RenderableType:
    """The first `most` of each kind of change, and then the figures."""
    parts: list[RenderableType] = []
    for kind, title in wording.KINDS.items():
        changes = [change for change in diff.changes if change.kind == kind]
        show = _in_full if kind in ("regressed", "fixed") else _in_short
        parts += _list(title, [show(change) for change in changes[:most]], len(changes))
    edits, lines = diff.requirements, diff.lines
    parts += _list("Requirements that differ", [*map(_edit, edits[:most])], len(edits))
    parts += _list("Lines in no figure", [*map(_unpaired, lines[:most])], len(lines))
    rows = [_row(*row) for row in wording.rows(diff, _MOST_AGENTS)]
    table = Table(wording.HEADINGS, rows) if rows else None
    more = [f"And {len(diff.agents) - _MOST_AGENTS:,} more agents, in --json."]
    remarks = [
        *more * (len(diff.agents) > _MOST_AGENTS),
        wording.tally(diff),
        *wording.remarks(diff),
    ]
    parts += printed(Section("", table, remarks, wording.KEY * bool(rows)))
    colour = _COLOURS.get(diff.overall.outcome, "")
    return Group(*parts, literal(wording.headline(diff), f"bold {colour}"))


def _list(title: str, items: Sequence[RenderableType], total: int) -> Iterator[RenderableType]:
    if total:
        yield Text(f"{title} ({total:,})", "bold")
        yield from (Padding.indent(item, 2) for item in items)
        if total > len(items):
            yield Text(f"  and {total - len(items):,} more; --show N lists more of them", "dim")
        yield Text()


def _whose(task: str | None, agent: str | None) -> str:
    return " by ".join(abridged(name, 60) for name in (task, agent) if name)


def _title(change: Change) -> Text:
    about = f"{_whose(change.task, change.agent)}, {change.after.id}  "
    return literal(about, "bold") + literal(one_line(change.after.text))


def _in_full(change: Change) -> RenderableType:
    sides = (*_side("was", change.before), *_side("now", change.after))
    details = Group(*sides, Text(wording.why(change), "dim"))
    return Group(_title(change), Padding.indent(details, 2))


def _in_short(change: Change) -> RenderableType:
    line = literal(f"{wording.transition(change)}: {one_line(change.after.reason)}")
    return Group(_title(change), Padding.indent(Group(line, Text(wording.why(change), "dim")), 2))


def _side(when: str, found: Finding) -> Iterator[RenderableType]:
    colour = "green" if found.verdict == "pass" else "red"
    yield Text(f"{when} {found.verdict}: ", colour) + literal(one_line(found.reason, 400))
    searched = (literal(f"searched {scope}", "dim") for scope in found.searched[:_QUOTES])
    yield Padding.indent(Group(*render_quotes(found.evidence, _QUOTES, _QUOTE_LINES), *searched), 2)


def _edit(edit: Edit) -> Text:
    texts = " -> ".join(one_line(text) for text in (edit.before, edit.after) if text)
    return literal(f"{_whose(edit.task, None)}, {edit.id} {wording.edited(edit)}: {texts}")


def _unpaired(line: Unpaired) -> Text:
    problem = f": {one_line(line.problem, 300)}" if line.problem else ""
    return literal(f"{line.name} is {wording.STATES[line.state]}{problem}")


def _row(name: str | None, found: Comparison) -> list[Cell]:
    return [
        Cell(abridged(name or "All", 40)),
        Cell(f"{found.tasks:,}"),
        *(Cell(wording.score_range(score)) for score in (found.before, found.after)),
        figure_cell(found.settled.change, "points"),
        Cell(wording.p_value(found)),
        Cell(wording.OUTCOMES[found.outcome]),
    ]
