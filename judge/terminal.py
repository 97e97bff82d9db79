"""Results for people to read. The work's text is never taken for markup or terminal codes."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import dedent

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from judge.case import Vote
from judge.evidence import Evidence
from judge.result import Answer, FaultFound, RequirementResult, Result, Score, Verdict
from judge.text import printable
from judge.usage import Usage

_COLOURS: dict[Verdict, str] = {
    "pass": "green",
    "fail": "red",
    "unknown": "yellow",
    "error": "magenta",
}
_QUOTES = 7
_QUOTE_LINES = 8
_PASSAGE_LINES = 25
_SKIPPED = 5


def render_result(result: Result) -> RenderableType:
    """Every verdict with its evidence, then the score."""
    parts: list[RenderableType] = [literal(result.task, "bold"), Text()]
    for requirement in result.requirements:
        parts += [_requirement(requirement), Text()]
    if result.faults:
        parts += [
            literal("Faults found by exploring the app:", "red"),
            render_faults(result.faults),
        ]
        parts.append(Text())
    if result.addressed_to_judge:
        parts.append(literal("Text that addresses the judge, which was not obeyed:", "yellow"))
        parts += [_indented(render_quotes(result.addressed_to_judge)), Text()]
    for path, reason in list(result.skipped.items())[:_SKIPPED]:
        parts.append(literal(f"Not read: {path} {reason}", "dim"))
    if len(result.skipped) > _SKIPPED:
        parts.append(literal(f"Not read: {len(result.skipped) - _SKIPPED} more, in --json", "dim"))
    return Group(*parts, *_summary(result))


def render_faults(faults: Sequence[FaultFound]) -> RenderableType:
    """Each fault, where it is, and the step that shows it."""
    return _indented(part for fault in faults for part in _fault(fault))


def _fault(fault: FaultFound) -> Iterator[RenderableType]:
    where = f"  {fault.control} on {fault.url}" if fault.control else f"  {fault.url}"
    yield Text.assemble((fault.kind.replace("_", " "), "bold red"), literal(where, "bold"))
    yield literal(f"  {fault.detail}")
    yield literal(f"  {fault.evidence.where}  {fault.evidence.screenshot or ''}", "dim")


def render_answer(answer: Answer) -> RenderableType:
    """The answer, if there is one, and the quotes."""
    if answer.answer:
        lead = literal(answer.answer, "bold")
    elif answer.evidence:
        lead = literal("The closest passages. For an answer in words, name a model with --model.")
    else:
        lead = literal(
            "Nothing that was found answers this. Searched: " + "; ".join(answer.searched)
        )
    quotes = _indented(render_quotes(answer.evidence, len(answer.evidence), _PASSAGE_LINES))
    return Group(lead, Text(), quotes, _usage(answer.model, answer.usage))


def result_html(result: Result) -> str:
    """The same picture, for a notebook."""
    console = Console(file=io.StringIO(), record=True, width=100, force_jupyter=False)
    console.print(render_result(result))
    return console.export_html(inline_styles=True, code_format="<pre>{code}</pre>")


def _requirement(result: RequirementResult) -> RenderableType:
    title = Text.assemble(literal(f"{result.id}  ", "bold"), literal(result.text, "bold"))
    details: list[RenderableType] = [title, literal(result.reason), *render_quotes(result.evidence)]
    if result.first_wrong_step is not None:
        details.insert(2, Text(f"First went wrong at step {result.first_wrong_step}.", "red"))
    details += [literal(f"searched {scope}", "dim") for scope in result.searched]
    details += _votes(result)
    details += _asked_for(result)
    verdict = Text(result.verdict.upper(), f"bold {_COLOURS[result.verdict]}")
    guess = Text("" if result.p_pass is None else f"p {result.p_pass:.2f}", "dim")
    row = Table.grid(padding=(0, 2))
    row.add_column(width=len("UNKNOWN"), no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(Group(verdict, guess), Group(*details))
    return row


def _asked_for(result: RequirementResult) -> Iterator[RenderableType]:
    for source in result.sources[:1]:
        place = source.where
        more = f", and {len(result.sources) - 1} more in --json" if result.sources[1:] else ""
        yield literal(f'from "{source.quote}"{place and f" ({place})"}{more}', "dim")


def _votes(result: RequirementResult) -> Iterator[RenderableType]:
    """Who decided in a cascade, and every vote on a claim where they are not all alike."""
    for ruling in result.claims:
        if len({vote.verdict for vote in ruling.votes}) > 1:
            lead = "The judges disagree" if ruling.disagreed else "Votes"
            about = f" on: {ruling.claim.text}" if result.claims[1:] else ":"
            yield literal(lead + about, "yellow" if ruling.disagreed else "dim")
            yield _indented(map(_vote, ruling.votes))
    if deciders := dict.fromkeys(r.decided_by for r in result.claims if r.decided_by):
        yield literal(f"decided by {' and '.join(deciders)}", "dim")


def _vote(vote: Vote) -> Text:
    odds = "" if vote.p_pass is None else f" p {vote.p_pass:.2f}"
    said = (f"  {vote.verdict}{odds}  ", _COLOURS[vote.verdict])
    return Text.assemble(literal(vote.model, "bold"), said, literal(vote.reason, "dim"))


def render_quotes(
    evidence: Sequence[Evidence], most: int = _QUOTES, most_lines: int = _QUOTE_LINES
) -> Iterator[RenderableType]:
    """The first quotes, each under its place."""
    for item in evidence[:most]:
        remarks = "".join(f"  {remark}" for remark in (item.screenshot, item.note) if remark)
        note = literal(remarks, "dim")
        if item.kind == "file":
            yield Text.assemble(literal(item.where, "cyan"), literal(f"  {item.quote}"), note)
        else:
            yield Text.assemble(literal(item.where, "cyan"), note)
            yield _lines(item, most_lines)
    if len(evidence) > most:
        yield Text(f"and {len(evidence) - most} more, in --json", "dim")


def _lines(item: Evidence, most: int) -> RenderableType:
    lines = dedent(item.quote.expandtabs(4)).split("\n")
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for number, line in enumerate(lines[:most], item.lines[0] if item.lines else 0):
        shown = line if len(line) <= 300 else line[:300] + " ..."
        table.add_row(f"{number if item.lines else '':>4} |", literal(shown))
    if len(lines) > most:
        table.add_row("|", Text(f"and {len(lines) - most} more lines", "dim"))
    return table


def _summary(result: Result) -> Iterator[Text]:
    counts = Counter(requirement.verdict for requirement in result.requirements)
    tally = (Text(f"{counts[v]} {v}", c) for v, c in _COLOURS.items() if counts[v])
    line = Text.assemble((f"Score {_range(result.score)}", "bold"), "   ", Text(", ").join(tally))
    if any(requirement.needs for requirement in result.requirements):
        line.append(f"   with prerequisites {_range(result.score_with_prerequisites)}")
    if disputed := sum(requirement.disagreed for requirement in result.requirements):
        line.append(f"   judges disagree on {disputed}", "yellow")
    if result.first_wrong_step is not None:
        line.append(f"   first wrong step {result.first_wrong_step}")
    yield line
    tuned = f", with profile {result.profile}" if result.profile else ""
    seen = " (tuned on this task's labels)" if result.tuned_on_task else ""
    yield _usage(result.model + tuned + seen, result.usage)
    if result.traces:
        yield literal(f"Traces and screenshots: {result.traces}", "dim")


def _range(score: Score) -> str:
    return f"{score.low:.0%}" + (f" to {score.high:.0%}" if score.high != score.low else "")


def _usage(model: str, usage: Usage) -> Text:
    line = f"Model: {model}"
    if usage.calls or usage.cached_calls:
        line += (
            f", {usage.calls} calls, {usage.input_tokens:,} tokens in, {usage.output_tokens:,} out"
        )
    if usage.cached_calls:
        line += f", {usage.cached_calls} replies from the cache"
    if usage.unreported_calls:
        line += f" ({usage.unreported_calls} calls reported no tokens)"
    return literal(line, "dim")


def _indented(parts: Iterator[RenderableType]) -> RenderableType:
    return Padding(Group(*parts), (0, 0, 0, 2), expand=False)


def literal(text: str, style: str = "") -> Text:
    """Users' text, which can be taken for neither markup nor a terminal's controls."""
    return Text(printable(text), style)
