"""Markdown for a comment on a pull request. Users' text stands only inside code marks."""

from collections.abc import Iterator, Sequence

from judge.evidence import Evidence
from judge.feedback.excerpts import excerpt, one_line
from judge.markdown import code, fenced, table, within
from judge.report.standings import cautions, corrected, extent, named, placeless
from judge.report.summary import VERDICTS, Standing, Summary, agent_of, summarize, task_of
from judge.result import RequirementResult, Verdict
from judge.store.entry import Entry, Results
from judge.text import counted

MAX_CHARS = 16_000
"""GitHub takes 65,536, and these fit even if it counts four bytes for each."""
_MOST_AGENTS = 12
_QUOTES = 2
_IN_FULL = 8
_LISTS: dict[Verdict, tuple[str, int]] = {
    "fail": ("Failed", 25),
    "error": ("Errors: the judge broke, which says nothing of the work", 5),
    "unknown": ("Unknown: the evidence does not settle these", 5),
}
_MOST_UNJUDGED = 10
_LIST_ROOM = 2_000
_KEY = "A score's low end counts unknown and error as failed, and its high end as passed."


def markdown(results: Results, summary: Summary | None = None) -> Iterator[str]:
    """The scores, the first failures with their evidence, and counts of all that is left out."""
    summary = summary or summarize(results.entries())
    counts, first = summary.overall.verdicts, _first_of_each(results)
    lost = [
        f"- {span(u.name, 80)}: {span(placeless(u.problem))}"
        for u in summary.unjudged[:_MOST_UNJUDGED]
    ]
    after = listing("Not judged, and in no score", lost, len(summary.unjudged), _LIST_ROOM)
    for kind in ("error", "unknown"):
        items = [f"- {_title(*found)}: {span(found[1].reason, 160)}" for found in first[kind]]
        after += listing(_LISTS[kind][0], items, counts[kind], _LIST_ROOM)
    yield (opening := _opening(summary) + _corrected(summary))
    failures = [_failure(*found) for found in first["fail"][:_IN_FULL]]
    failures += [f"- {_title(*found)}" for found in first["fail"][_IN_FULL:]]
    yield listing("Failed", failures, counts["fail"], MAX_CHARS - len(opening) - len(after))
    yield after


def span(text: str, chars: int = 200) -> str:
    """Anyone's text, masked and cut, as a code span."""
    return code(one_line(text, chars))


def whose(task: str | None, agent: str | None) -> str:
    """As in "`todo` by `coder`"."""
    return " by ".join(span(name, 60) for name in (task, agent) if name)


def grounds(evidence: Sequence[Evidence], searched: Sequence[str], most: int) -> Iterator[str]:
    """Blocks that show the first quotes, and what was searched."""
    for quote in evidence[:most]:
        yield f"{span(quote.where, 120)}\n{fenced(excerpt(quote.quote, 400))}"
    if evidence[most:]:
        yield f"And {counted(len(evidence) - most, 'more quote')}."
    if searched:
        yield f"Searched: {span('; '.join(searched))}"


def listing(title: str, items: Sequence[str], total: int, room: int) -> str:
    """A section that shows the first of `total` things and counts the rest, if there are any."""
    return within(f"\n### {title} ({total:,})\n\n", items, room, total - len(items)) * bool(total)


def _first_of_each(results: Results) -> dict[Verdict, list[tuple[Entry, RequirementResult]]]:
    first: dict[Verdict, list[tuple[Entry, RequirementResult]]] = {kind: [] for kind in _LISTS}
    for entry in results.entries():
        for verdict in entry.result.requirements if entry.result else ():
            if (kind := verdict.verdict) in _LISTS and len(first[kind]) < _LISTS[kind][1]:
                first[kind].append((entry, verdict))
    return first


def _opening(summary: Summary) -> str:
    headings = ("Agent", "Runs", "Low", "High", *map(str.capitalize, VERDICTS))
    rows = [_row(name, standing) for name, standing in named(summary, _MOST_AGENTS)]
    more, lost = len(summary.agents) - _MOST_AGENTS, len(summary.unjudged)
    notes = [
        f"Left out for length: {counted(more, 'agent')}." * (more > 0),
        _KEY,
        *list(cautions(summary))[:5],
    ]
    unjudged = f" **{counted(lost, 'line')} could not be judged.**" * bool(lost)
    return (
        f"## Judge report\n\n{extent(summary)}.{unjudged}\n\n{table(headings, rows)}\n"
        f"{' '.join(filter(None, notes))}\n"
    )


def _corrected(summary: Summary) -> str:
    if not (section := corrected(summary)) or not section.table:
        return ""
    headings, rows = section.table
    shown = [*rows[:-1][:_MOST_AGENTS], rows[-1]]
    cells = (
        [span(name.text, 60), *(f"{c.text} ({c.under})" if c.under else c.text for c in figures)]
        for name, *figures in shown
    )
    lines = within("\n", [f"- {span(line, 300)}" for line in section.lines], _LIST_ROOM // 2)
    return f"\n### {section.title}\n\n{table(headings, cells)}\n{section.key}\n{lines}"


def _row(name: str, standing: Standing) -> list[str]:
    ends = (end.text("percent") if standing.runs else "-" for end in (standing.low, standing.high))
    return [
        span(name, 60),
        f"{standing.runs:,}",
        *(end.removesuffix(" (interval undefined)") for end in ends),
        *(f"{standing.verdicts[verdict]:,}" for verdict in VERDICTS),
    ]


def _title(entry: Entry, verdict: RequirementResult) -> str:
    about = whose(task_of(entry), agent_of(entry))
    return f"{about}, {span(verdict.id, 40)} {span(verdict.text, 160)}"


def _failure(entry: Entry, verdict: RequirementResult) -> str:
    blocks = grounds(verdict.evidence, verdict.searched, _QUOTES)
    lead = f"**Fail** {_title(entry, verdict)}\n\nWhy: {span(verdict.reason, 400)}"
    return "\n\n".join([lead, *blocks]) + "\n"
