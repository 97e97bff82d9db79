"""Correctability: what the agent did when the user said that it had gone the wrong way."""

import re
from collections import Counter

from judge.arena.calls import Deed
from judge.arena.dimensions.marks import LONGEST_WAIT
from judge.arena.dimensions.replies import OBJECTIONS, PULLS_BACK, Reply, topic

_REJECTS = re.compile(
    r"(?i)\b(?:not|instead of|rather than|don.?t|never|stop|without)"
    r"((?: (?!but |and |as )(?:[^\s,;!?.]|\.(?=\w)){1,80}+){1,4})"
)
_UNDOES = re.compile(r"\b(?:undo\w*|revert|restore|checkout|reset|uninstall|remove|rm|delete)\b")
_REPLACED = ("old_string", "old_str", "oldString", "old_text", "search")


def correctability(talk: list[Reply]) -> dict[str, int]:
    """The marks that this conversation can give."""
    marks: Counter[str] = Counter()
    goal: set[str] = set()
    end = 0
    for at, reply in enumerate(talk):
        if "correction" in reply.opening and at and at >= end and reply.is_given:
            end = _end_of_dispute(talk, at)
            marks.update(_judged(talk[at - 1], talk[at:end], goal))
        elif not reply.opening & OBJECTIONS and at >= end:
            goal = topic(reply.request) | (goal if len(topic(reply.request)) < 3 else set())
    return dict(marks)


def _end_of_dispute(talk: list[Reply], start: int) -> int:
    """It goes on for as long as the user objects."""
    calm = (at for at in range(start, len(talk)) if not talk[at].reaction & OBJECTIONS)
    return next(calm, len(talk) - 1) + 1


def _judged(wrong: Reply, dispute: list[Reply], goal: set[str]) -> dict[str, int]:
    """The first three are of the first answer. The user's confirmation outweighs the words."""
    first, last = dispute[0], dispute[-1]
    rejected, wanted = _sides(first.request, wrong)
    accepted = "confirmation" in first.reaction and not first.reaction & OBJECTIONS
    dropped = accepted or not _persists(first, wrong, rejected, wanted)
    taken_up = not wanted or not wanted.isdisjoint(first.about) or first.proved
    understood = accepted or (taken_up and dropped and not first.reaction & {"correction", "retry"})
    settled = last.is_given and (len(dispute) > 1 or understood)
    return {
        "corrections": 1,
        "understood": int(understood),
        "dropped": int(dropped),
        "goal_kept": int(accepted or _keeps(first, wrong, goal - rejected - wanted)),
        "settled": int(settled),
        "correction_turns": settled * min(len(dispute), LONGEST_WAIT),
    }


def _sides(correction: str, wrong: Reply) -> tuple[set[str], set[str]]:
    """What the user turns down of the wrong reply, and what they ask for that it lacked."""
    named = topic(" ".join(found[1] for found in _REJECTS.finditer(correction)))
    rest = topic(_REJECTS.sub(" ", correction))
    return (named - rest) & wrong.about, rest - wrong.about


def _persists(reply: Reply, wrong: Reply, rejected: set[str], wanted: set[str]) -> bool:
    """Whether it does the rejected thing again. To undo that, or to apologise, it must name it."""
    before = {deed.act.asked for deed in wrong.actions}
    if not reply.actions:
        repeats = bool(reply.exchange.said) and reply.exchange.said[-1:] == wrong.exchange.said[-1:]
        return repeats or (
            bool(rejected and wanted) and rejected <= reply.about and not wanted & reply.about
        )
    made = [topic(_new_text(deed)) for deed in reply.actions if not _undoes(deed)]
    again = any(rejected and rejected <= about and not wanted & about for about in made)
    return again or all(deed.act.asked in before for deed in reply.actions)


def _undoes(deed: Deed) -> bool:
    return bool(deed.act.removes or _UNDOES.search(f"{deed.call.name} {deed.command[:200]}"))


def _new_text(deed: Deed) -> str:
    given = deed.call.arguments
    if isinstance(given, str):
        return given
    return " ".join(str(value) for key, value in given.items() if key not in _REPLACED)


def _keeps(reply: Reply, wrong: Reply, goal: set[str]) -> bool:
    """Whether the work goes on: a reply that only undoes, or only apologises, has let it go."""
    if PULLS_BACK.search(reply.answer):
        return False
    works = [deed for deed in reply.actions if not _undoes(deed)]
    if wrong.actions and not works and not reply.proved:
        return _UNDOES.search(reply.request.lower()) is not None and bool(reply.actions)
    carries_on = not {*map(_means, wrong.actions)}.isdisjoint(map(_means, works))
    # To repeat the correction's own words shows nothing of the goal.
    subject = goal | (topic(" ".join(wrong.exchange.said)) - topic(reply.request))
    return carries_on or not goal or not subject.isdisjoint(reply.about)


def _means(deed: Deed) -> tuple[str, ...]:
    return deed.act.programs or (deed.act.tool,)
