"""What both views say. Nothing here holds a user's text."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from judge.diff.report import Cause, Change, Comparison, Diff, Edit, Kind, Outcome, State
from judge.report.standings import UNNAMED
from judge.result import Score
from judge.sections import reasons
from judge.text import counted

KINDS: dict[Kind, str] = {
    "regressed": "Regressed",
    "fixed": "Fixed",
    "reworded": "Changed with new wording",
    "unsettled": "To or from unknown",
    "error": "To or from error, which says nothing of the work",
}
STATES: dict[State, str] = {
    "unjudged_after": "not judged on the second side",
    "removed": "only on the first side",
    "unjudged_before": "not judged on the first side",
    "added": "only on the second side",
}
OUTCOMES: dict[Outcome, str] = {
    "worse": "worse",
    "better": "better",
    "unsettled": "unsettled",
    "noise": "within noise",
    "too_few_tasks": "too few tasks",
}
HEADINGS = ("Agent", "Tasks", "Before", "After", "Change", "p", "Outcome")
KEY = (
    "Scores are in percent, on the requirements that both sides judged. Change is in points, with "
    "a 95% interval by task, and counts only verdicts that went between pass and fail. p is the "
    "chance of such a change from noise alone, allowing for the number of agents."
)
_DISAGREEMENT = (
    "An outcome follows the test, and not the interval, which takes no account of the number of "
    "agents and leaves room for a few runs unlike any that were seen."
)
_CAUSES: dict[Cause, str] = {
    "work": "the work",
    "requirement": "the requirement",
    "model": "the model",
    "modules": "the modules",
    "settings": "the judge's settings",
    "release": "the judge's release",
    "nothing": "nothing, so this is the judge's own noise",
    "unrecorded": "perhaps the work (only a suite's store records that)",
}
_HEADLINES: dict[Outcome, str] = {
    "worse": "Worse, beyond noise",
    "better": "Better, beyond noise",
    "unsettled": "Unsettled, since it depends on how unknown verdicts count",
    "noise": "Within noise",
    "too_few_tasks": "Too few tasks to tell a change from noise",
}


def headline(diff: Diff) -> str:
    """The outcome for all, and for any agent that stands out."""
    found = diff.overall
    if not found.runs:
        return "No requirement was judged on both sides, so the scores cannot be compared."
    change = found.settled.change.text("points").partition(" (")[0]
    figures = f"{change} on {counted(found.tasks, 'task')} (p {p_value(found)})"
    line = f"{_HEADLINES[found.outcome]}: {figures}."
    for outcome in ("worse", "better") if diff.agents[1:] else ():
        if count := sum(agent.outcome == outcome for agent in diff.agents):
            line += f" Agents that are {outcome} beyond noise: {count:,} of {len(diff.agents):,}."
    return line


def tally(diff: Diff) -> str:
    """As in "Verdicts: 90 unchanged, 3 pass to fail, 1 fail to unknown"."""
    moves = Counter(map(transition, diff.changes))
    counts = [f"{diff.unchanged:,} unchanged", *(f"{n:,} {move}" for move, n in moves.items())]
    return f"Verdicts: {', '.join(counts)}."


def remarks(diff: Diff) -> Iterator[str]:
    """What the figures do not show."""
    found, causes = diff.overall, Counter(c for change in diff.changes for c in change.causes)
    if causes:
        each = (f"{_CAUSES[c]}: {causes[c]:,}" for c in get_args(Cause) if causes[c])
        yield f"What else differs, by changed verdicts: {'; '.join(each)}."
    if found.low.change != found.high.change:
        low, high = (end.change.text("points") for end in (found.low, found.high))
        ends = f"If unknown counts as failed, the change is {low}; if as passed, {high}."
        yield ends.replace(" (interval undefined)", "")
    if any(map(_interval_disagrees, (found, *diff.agents))):
        yield _DISAGREEMENT
    if states := Counter(line.state for line in diff.lines):
        each = (f"{counted(count, 'line')} {STATES[state]}" for state, count in states.items())
        yield f"In no figure: {', '.join(each)}."
    yield from diff.notes
    yield from reasons(one.settled.change for one in diff.agents[:3])


def rows(diff: Diff, most: int) -> list[tuple[str | None, Comparison]]:
    """The agents that fell most. Everyone together comes last, as None."""
    if not diff.agents[1:]:
        return [(one.agent, one) for one in diff.agents]
    named = [(one.agent or UNNAMED, one) for one in diff.agents[:most]]
    return [*named, (None, diff.overall)]


def score_range(score: Score | None) -> str:
    """As in "50.0 to 62.5"."""
    ends = (f"{100 * end:.1f}" for end in (score.low, score.high)) if score else ["-"]
    return " to ".join(dict.fromkeys(ends))


def p_value(found: Comparison) -> str:
    """To three places."""
    return "<0.001" if found.settled.p < 0.001 else f"{found.settled.p:.3f}"


def transition(change: Change) -> str:
    """As in "pass to fail"."""
    return f"{change.before.verdict} to {change.after.verdict}"


def why(change: Change) -> str:
    """What differs besides the verdict."""
    return f"What differs: {', '.join(_CAUSES[cause] for cause in change.causes)}."


def edited(edit: Edit) -> str:
    """What was done to a requirement."""
    return "added" if edit.before is None else "removed" if edit.after is None else "reworded"


def _interval_disagrees(found: Comparison) -> bool:
    change = found.settled.change
    if change.low is None or change.high is None or found.outcome == "unsettled":
        return False
    return (change.low <= 0 <= change.high) == (found.outcome in ("worse", "better"))
