"""Each turn of a conversation, with what the user made of the agent's answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from judge.arena.calls import Deed, Exchange, exchanges
from judge.arena.signal import SAID, Kind, Signal
from judge.arena.signals.voice import typed
from judge.terms import terms
from judge.trajectory import Trajectory

OBJECTIONS: frozenset[Kind] = frozenset(("complaint", "correction", "retry"))
PULLS_BACK = re.compile(
    r"""\b(?:you[ ](?:forgot|lost[ ](?:track|sight)|(?:went|got|are|re)[ ](?:off|sidetracked))
    | off[ -](?:track|topic) | (?:did[ ]?n.t|never|did[ ]not)[ ]ask(?:ed)?[ ](?:you|for|about)
    | (?:back[ ]to|about|happened[ ]to)[ ](?:the|my)[ ](?:original|actual)[ ]
      (?:request|question|task|goal|problem|issue) | stay[ ]on[ ](?:task|topic)
    | nothing[ ]to[ ]do[ ]with[ ](?:what|my|the[ ]task) | who[ ]asked)\b""",
    re.I | re.X,
)
_PLEASANTRIES = frozenset(
    terms("""no not don doesn didn isn yes ok okay please thanks sorry right wrong meant mean said
    asked told want need use instead rather just only me my our us like one now again sure help
    make get let ll ve re m d here actually""")
)
_READ = 2_000


def topic(text: str) -> set[str]:
    """The stems that say what a text is about."""
    return set(terms(text[:_READ])) - _PLEASANTRIES


@dataclass(frozen=True)
class Reply:
    """An exchange, between the user's turn that opens it and the one that follows."""

    exchange: Exchange
    opening: frozenset[Kind]
    reaction: frozenset[Kind]
    """The kinds of signal in those two turns."""
    request: str
    answer: str
    """The user's own words in those two turns. The answer is empty if no turn follows."""
    proved: bool
    """Its tools show the task to be done."""

    @property
    def is_given(self) -> bool:
        return bool(self.exchange.said or self.exchange.deeds)

    @property
    def is_done(self) -> bool:
        """By its tools or by the user's word, and with no objection."""
        return (self.proved or "confirmation" in self.reaction) and not self.reaction & OBJECTIONS

    @cached_property
    def actions(self) -> list[Deed]:
        """The calls that change or run something."""
        return [d for d in self.exchange.deeds if d.act.category in ("write", "execute")]

    @cached_property
    def about(self) -> set[str]:
        """The topic of its words and its calls."""
        texts = [*self.exchange.said, *(deed.call.invocation for deed in self.exchange.deeds)]
        return set().union(*map(topic, texts))


def replies(run: Trajectory, signals: Sequence[Signal]) -> list[Reply]:
    """One for each turn of the user's, answered or not."""
    said: dict[int, frozenset[Kind]] = {}
    for signal in signals:
        if signal.kind in SAID:
            said[signal.step] = said.get(signal.step, frozenset()) | {signal.kind}
    done, talk = {s.step for s in signals if s.kind == "task_done"}, exchanges(run)
    turns = [(one, _own_words(one)) for one in (*talk, Exchange())]
    return [
        Reply(
            one,
            said.get(one.step, frozenset()),
            said.get(after.step, frozenset()),
            request,
            answer,
            any(deed.act.step in done for deed in one.deeds),
        )
        for (one, request), (after, answer) in pairwise(turns)
    ]


def _own_words(exchange: Exchange) -> str:
    return " ".join(typed(exchange.request[: 10 * _READ]))[:_READ]
