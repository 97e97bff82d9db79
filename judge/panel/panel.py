"""One judge or several hear a requirement. The evidence is gathered once, and each decides."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace

from judge.case import Case, Claim, Decision
from judge.clock import off_the_clock
from judge.conclusion import conclude
from judge.context import Context
from judge.errors import ModelError, WaitingForBatch
from judge.hearing import Hearing
from judge.loop import Loop
from judge.models.chat import Call
from judge.models.choice import RULES, Backend
from judge.models.session import ChatSession
from judge.panel.samples import Sample
from judge.panel.voting import Ballot, decisive_failures, tally
from judge.protocols import Checker
from judge.task import Requirement
from judge.usage import Usage

Seat = Callable[[Backend], Loop]
"""Gives a back end a loop of its own, for one requirement."""


@dataclass(frozen=True)
class Panel:
    """Judges with one vote each, under names that differ. It may be a single judge."""

    name: str
    members: tuple[Backend, ...]

    @property
    def lead(self) -> Backend:
        """The member that evidence is gathered for. A remote model can use the most."""
        return min(self.members, key=lambda member: (member.chat is None, member.name == RULES))

    @property
    def identity(self) -> tuple[object, ...]:
        """All that a verdict depends on here. It holds no credentials."""
        return tuple(member.identity for member in self.members)

    def hear(
        self,
        requirement: Requirement,
        seat: Seat,
        within: Callable[[Checker], Checker] = lambda check: check,
    ) -> Hearing:
        """The verdict. `within` may narrow what the members are asked."""
        # The lead votes in another session than it gathers in, so a lost vote is only that.
        lead = seat(self.lead)
        voters = {member.name: seat(member) for member in self.members} if self.members[1:] else {}
        if (check := lead.modules.check) is not None:
            check = _Voting(check, voters) if voters else check
            lead = replace(lead, modules=replace(lead.modules, check=within(check)))
        case = lead.decide(requirement)
        voted = [r for r in case.decision.rulings if r.votes] if voters and case.decision else []
        result = conclude(case, lead.context, [*lead.failures, *decisive_failures(voted)])
        chats = [loop.context.chat for loop in (lead, *voters.values()) if loop.context.chat]
        usage = sum((chat.usage for chat in chats), Usage())
        calls = tuple(call for chat in chats for call in _as_sent(chat))
        return Hearing(result.model_copy(update={"usage": usage}), case, lead.context, calls)


@dataclass(frozen=True)
class _Voting:
    """A `check` that has every member run the real one, each within its own time limit."""

    check: Checker
    members: Mapping[str, Loop]

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return self.check.split(requirement, context)

    def decide(self, case: Case, context: Context) -> Decision:
        # All at once, so that one round of a batch holds every member's request.
        with off_the_clock(), ThreadPoolExecutor(len(self.members)) as pool:
            asked = [pool.submit(copy_context().run, m.check, case) for m in self.members.values()]
        cases = dict(zip(self.members, _outcomes(asked), strict=True))
        ballots = [_ballot(name, own, self.members[name].context) for name, own in cases.items()]
        if all(ballot.failure for ballot in ballots):
            causes = (ballot.failure.removeprefix("check failed: ") for ballot in ballots)
            raise ModelError("every judge broke: " + "; ".join(dict.fromkeys(causes)))
        decisions = (c.decision for c in cases.values() if not c.attempts[-1].failure)
        wants = (action for decision in decisions if decision for action in decision.wants)
        return Decision(rulings=tally(case.claims, ballots), wants=tuple(dict.fromkeys(wants)))


def _outcomes(asked: Sequence[Future[Case]]) -> list[Case]:
    """A wait for one member's batch must not hide that another's key was refused."""
    for future in sorted(asked, key=lambda f: isinstance(f.exception(), WaitingForBatch)):
        future.result()
    return [future.result() for future in asked]


def _ballot(name: str, case: Case, context: Context) -> Ballot:
    if failure := case.attempts[-1].failure:
        return Ballot(name, (), failure)
    upheld = conclude(case, replace(context, chat=None), ()).claims
    # The rules of evidence mask a claim's text, and the loop knows a claim by what it was.
    pairs = zip(upheld, case.claims, strict=True)
    return Ballot(name, [ruling.model_copy(update={"claim": claim}) for ruling, claim in pairs])


def _as_sent(chat: ChatSession) -> list[Call]:
    if not isinstance(model := chat.model, Sample):
        return chat.calls
    return [call.model_copy(update={"body": model.varied(call.body)}) for call in chat.calls]
