"""The complaints and corrections of one conversation, each with the request that came before it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from judge.arena.conversation import Conversation, Turn
from judge.arena.mining.demand import Demand
from judge.arena.mining.rules import demands_in
from judge.arena.signal import SAID, Kind
from judge.arena.signals.voice import typed

AGGRIEVED: tuple[Kind, ...] = ("complaint", "correction")
_NO_REQUEST = re.compile(
    r"(?:\W|\b(?:hi|hello|hey|there|yes|yeah|yep|no|ok|okay|sure|please|thanks|go|ahead|on|do|it"
    r"|continue|proceed|sounds|good|fine)\b)*+",
    re.IGNORECASE,
)


class Grievance(NamedTuple):
    """A user's turn that complains or corrects."""

    step: int
    kinds: frozenset[Kind]
    text: str
    request: str
    """The latest before it."""
    reply: str
    """What the agent said last."""


class Found(NamedTuple):
    """A demand, and the step that makes it."""

    step: int
    demand: Demand


@dataclass(frozen=True)
class Aggrieved:
    """A conversation with at least one grievance."""

    conversation: Conversation
    requests: tuple[tuple[int, str], ...]
    """The user's turns that ask for something and react to nothing, by step."""
    grievances: tuple[Grievance, ...]

    @classmethod
    def of(cls, conversation: Conversation, turns: Sequence[Turn]) -> Self:
        """Pair a conversation's signals with its turns."""
        kinds: dict[int, set[Kind]] = defaultdict(set)
        for signal in conversation.signals:
            kinds[signal.step].update({signal.kind} & set(SAID))
        requests, grievances, reply = list[tuple[int, str]](), [], ""
        for turn in turns:
            if turn.role != "user":
                reply = turn.text if turn.role == "agent" else reply
            elif (shown := frozenset(kinds[turn.step])).intersection(AGGRIEVED):
                request = requests[-1][1] if requests else ""
                grievances.append(Grievance(turn.step, shown, turn.text, request, reply))
            elif not shown and not _NO_REQUEST.fullmatch(own := "\n".join(typed(turn.text))):
                requests.append((turn.step, own))
        return cls(conversation, tuple(requests), tuple(grievances))

    def instruction(self, step: int) -> str:
        """All that the user had asked for by that step."""
        return "\n\n".join(dict.fromkeys(text for at, text in self.requests if at < step))

    def by_rule(self) -> list[Found]:
        """The demands that the rules can word."""
        return [
            Found(g.step, demand)
            for g in self.grievances
            for demand in demands_in(g.text, g.kinds, g.request)
        ]
