"""A diff as a comment on a pull request. Users' text stands only inside code marks."""

from judge.diff.report import Change, Comparison, Diff, Edit, Unpaired
from judge.diff.views import wording
from judge.markdown import table
from judge.report.exports.comment import MAX_CHARS, grounds, listing, span, whose
from judge.report.standings import placeless
from judge.text import counted

TITLE = "## Judge diff"
_MOST_AGENTS = 12
_IN_FULL = 6
_REGRESSIONS = 25
_LISTED = 5
_LIST_ROOM = 1_200


def as_markdown(diff: Diff) -> str:
    """Regressions have all the room that the figures and the short lists leave."""
    opening, after = _opening(diff), ""
    kinds = {kind: [c for c in diff.changes if c.kind == kind] for kind in wording.KINDS}
    regressed = kinds.pop("regressed")
    lists = [
        *((wording.KINDS[k], map(_in_short, own[:_LISTED]), own) for k, own in kinds.items()),
        ("Requirements that differ", map(_edit, diff.requirements[:_LISTED]), diff.requirements),
        ("Lines in no figure", map(_unpaired, diff.lines[:_LISTED]), diff.lines),
    ]
    for title, items, whole in lists:
        after += listing(title, list(items), len(whole), _LIST_ROOM)
    shown = [
        *map(_in_full, regressed[:_IN_FULL]),
        *map(_in_short, regressed[_IN_FULL:_REGRESSIONS]),
    ]
    room = MAX_CHARS - len(opening) - len(after)
    return opening + listing(wording.KINDS["regressed"], shown, len(regressed), room) + after


def _opening(diff: Diff) -> str:
    rows = [_row(*row) for row in wording.rows(diff, _MOST_AGENTS)]
    more = len(diff.agents) - _MOST_AGENTS
    blocks = [
        TITLE,
        f"**{wording.headline(diff)}**",
        f"{table(wording.HEADINGS, rows)}\n{wording.KEY}" * bool(rows),
        f"Left out for length: {counted(more, 'agent')}." * (more > 0),
        "\n".join(f"- {line}" for line in (wording.tally(diff), *wording.remarks(diff))),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _row(name: str | None, found: Comparison) -> list[str]:
    change = found.settled.change.text("points").removesuffix(" (interval undefined)")
    return [
        span(name, 60) if name else "All",
        f"{found.tasks:,}",
        *map(wording.score_range, (found.before, found.after)),
        change.replace(" points", ""),
        wording.p_value(found),
        wording.OUTCOMES[found.outcome],
    ]


def _title(change: Change) -> str:
    about = f"{whose(change.task, change.agent)}, {span(change.after.id, 40)}"
    return f"{about} {span(change.after.text, 160)}"


def _in_short(change: Change) -> str:
    return f"- {_title(change)}: {wording.transition(change)}"


def _in_full(change: Change) -> str:
    blocks = [f"**Regressed** {_title(change)}", wording.why(change)]
    for when, found in (("Was", change.before), ("Now", change.after)):
        blocks.append(f"{when} {found.verdict}: {span(found.reason, 300)}")
        blocks += grounds(found.evidence, found.searched, 1)
    return "\n\n".join(blocks) + "\n"


def _edit(edit: Edit) -> str:
    texts = " to ".join(span(text, 120) for text in (edit.before, edit.after) if text)
    return f"- {whose(edit.task, None)}, {span(edit.id, 40)} {wording.edited(edit)}: {texts}"


def _unpaired(line: Unpaired) -> str:
    problem = f": {span(placeless(line.problem))}" if line.problem else ""
    return f"- {span(line.name, 80)} is {wording.STATES[line.state]}{problem}"
