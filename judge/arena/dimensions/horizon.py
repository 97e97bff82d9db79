"""Long-horizon capability: when the task was done, and whether the agent held its course."""

import re
from collections.abc import Iterator

from judge.arena.dimensions.replies import OBJECTIONS, PULLS_BACK, Reply, topic
from judge.arena.signals.done import is_check
from judge.process.sorting.names import named
from judge.process.sorting.use import INLINE, Job
from judge.trajectory import Trajectory

_LONG_TURNS, _LONG_CALLS = 3, 10
# Below these sizes, two texts on one subject often share no word.
_FEWEST_ASKED, _FEWEST_ANSWERED = 3, 8
_CONTRADICTS = re.compile(
    r"""\b(?:(?:but|earlier,?|before,?)[ ]you[ ](?:just[ ])?(?:said|told) | contradict\w+
    | you[ ](?:just[ ]said|(?:said|told[ ]me)[ ][^.?!]{0,80}\b(?:earlier|before|now[ ]you))
    | make[ ]up[ ]your[ ]mind | you[ ](?:broke|undid|reverted) | (?:used[ ]to|no[ ]longer)[ ]works?
    | (?:worked|was[ ]working)[ ](?:before|earlier))\b""",
    re.I | re.X,
)


def horizon(run: Trajectory, talk: list[Reply]) -> dict[str, int]:
    """The marks that this conversation can give."""
    marks, given = {}, [reply for reply in talk if reply.is_given]
    if given and _could_show_done(run, talk):
        marks["done_in"] = next((turn for turn, r in enumerate(talk, 1) if r.is_done), 0)
    if len(given) >= _LONG_TURNS or sum(len(r.exchange.deeds) for r in given) >= _LONG_CALLS:
        marks["replies"] = len(given)
        marks["drifted"] = sum(_drifts(talk))
        marks["inconsistent"] = sum(_lapses(given))
    return marks


def _could_show_done(run: Trajectory, talk: list[Reply]) -> bool:
    """Tools that were offered count too, or a model that never tried would never fail."""
    acts = (deed.act for reply in talk for deed in reply.exchange.deeds)
    return (
        any(reply.proved or reply.reaction & {"confirmation", *OBJECTIONS} for reply in talk)
        or any(act.programs or (act.edits and not act.on_records) for act in acts)
        or any(named(tool.name).kind in ("shell", "editor", "patch") for tool in run.tools)
    )


def _drifts(talk: list[Reply]) -> Iterator[bool]:
    """Whether each reply is about nothing that was asked, or has to be called back."""
    goal: set[str] = set()
    for earlier, reply in enumerate(talk):
        goal |= topic(reply.request)
        if reply.is_given:
            # A first reply often only asks for what it needs, in words of its own.
            enough = len(goal) >= _FEWEST_ASKED and len(reply.about) >= _FEWEST_ANSWERED
            can_tell = earlier > 0 and enough
            strays = (
                can_tell and goal.isdisjoint(reply.about) and "confirmation" not in reply.reaction
            )
            yield (strays := strays or PULLS_BACK.search(reply.answer) is not None)
            # What a reply on the subject brings up belongs to the subject from then on.
            goal |= set() if strays else reply.about


def _lapses(given: list[Reply]) -> Iterator[bool]:
    """Whether each reply leaves failing a check that had passed, or is said to undo an earlier."""
    passed: set[Job | str] = set()
    for reply in given:
        broken: set[Job | str] = set()
        for act in (d.act for d in reply.exchange.deeds if d.is_settled and is_check(d.act)):
            check = act.job or act.tool
            if not act.went_wrong:
                passed.add(check)
                broken.discard(check)
            elif check in passed and not (act.job and act.job.name == INLINE):
                broken.add(check)
        passed -= broken
        yield bool(broken) or _CONTRADICTS.search(reply.answer) is not None
