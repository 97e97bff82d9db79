"""Users' reactions as labels on what the agent had just done."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.arena.conversation import Conversation, Turn
from judge.arena.signal import SAID, Kind
from judge.fingerprints import digest
from judge.reward.exchange import Exchange

_GOOD: set[Kind] = {"confirmation", "praise"}


class Reaction(NamedTuple):
    """An agent's turn, and what its user made of it."""

    exchange: Exchange
    good: bool | None
    """None where the user's next turn says nothing of it, or both good and bad."""


def reactions(conversation: Conversation, turns: Sequence[Turn]) -> Iterator[Reaction]:
    """Each of the agent's turns. `task_done` is left out, since later steps bear on it."""
    said, errors = defaultdict[int, set[Kind]](set), defaultdict[int, list[str]](list)
    for signal in conversation.signals:
        if signal.kind in SAID:
            said[signal.step].add(signal.kind)
        elif signal.kind == "exec_error":
            errors[signal.step].append(signal.error or "other")
    user, request = digest(conversation.user or conversation.id)[:16], ""
    stretches = [tuple(own) for _, own in groupby(turns, lambda turn: turn.role == "user")]
    for own, following in zip(stretches, [*stretches[1:], ()], strict=False):
        if own[0].role == "user":
            request = "\n".join(turn.text for turn in own if not said[turn.step]) or request
            continue
        steps = dict.fromkeys(turn.step for turn in own)
        failed = tuple((step, kind) for step in steps for kind in errors[step])
        sides = {kind in _GOOD for turn in following for kind in said[turn.step]}
        exchange = Exchange(task=user, request=request, turns=own, errors=failed)
        yield Reaction(exchange, sides.pop() if len(sides) == 1 else None)
