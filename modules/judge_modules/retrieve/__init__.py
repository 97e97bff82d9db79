"""The `retrieve` slot: the trajectory steps that bear on a requirement."""

from dataclasses import dataclass
from typing import ClassVar

from judge.context import Context
from judge.evidence import Findings, Query
from judge_modules.retrieve.events import Event, list_events
from judge_modules.retrieve.excerpts import last_words, quote_events
from judge_modules.retrieve.ranking import Index, Topic
from judge_modules.retrieve.transcript import transcript

__all__ = ["LastSteps", "RelevantSteps"]


@dataclass(frozen=True)
class RelevantSteps:
    """What ran and what it printed, chosen by words and named paths; the last attempt counts."""

    repeatable: ClassVar[bool] = True

    def gather(self, query: Query, context: Context) -> Findings:
        """The most telling steps that fit in `query.tokens`, best first."""
        if (trajectory := context.trajectory) is None:
            return Findings()
        if query.in_order:
            return transcript(trajectory, query, context)
        index = context.once("retrieve.index", lambda: Index(_events(context), context.workspace))
        topic = Topic.of(query)
        # The final message is named by its place, and need share no word with the requirement.
        last = last_words(_events(context), query, topic.bearing)
        steps, room = {item.step for item in last}, query.tokens - sum(e.tokens for e in last)
        ranked = (pair for pair in index.ranked(topic) if pair[0].step not in steps)
        return Findings(
            evidence=(*last, *quote_events(ranked, room, topic.bearing)),
            searched=f"all {len(trajectory.steps)} steps of the trajectory",
        )


@dataclass(frozen=True)
class LastSteps:
    """The baseline: the end of the run, whatever the requirement."""

    repeatable: ClassVar[bool] = True

    def gather(self, query: Query, context: Context) -> Findings:
        """The last steps that fit in `query.tokens`, latest first."""
        if context.trajectory is None:
            return Findings()
        found = _events(context)
        latest_first = ((event, None) for event in reversed(found))
        evidence = quote_events(latest_first, query.tokens, lambda line: 0)
        return Findings(
            evidence=evidence,
            searched="the last steps of the trajectory",
            complete={item.step for item in evidence} >= {event.step for event in found},
        )


def _events(context: Context) -> list[Event]:
    return context.once("retrieve.events", lambda: list_events(context))
