"""A cheap judge goes first, and a strong one is asked only about the claims that it doubts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge.case import Case, Claim, Decision, Ruling
from judge.context import Context
from judge.hearing import Hearing
from judge.loop import decided
from judge.models.choice import Backend
from judge.panel.panel import Panel, Seat
from judge.panel.voting import Ballot
from judge.protocols import Checker
from judge.task import Requirement

MARGIN = 0.15
"""Chosen by `benchmarks.cascade fit`."""


@dataclass(frozen=True)
class Cascade:
    """The cheap judge's ruling stands if its `p_pass` is more than `margin` from one half."""

    cheap: Panel
    strong: Panel
    margin: float

    @property
    def name(self) -> str:
        return f"{self.cheap.name} -> {self.strong.name}"

    @property
    def members(self) -> tuple[Backend, ...]:
        return self.cheap.members + self.strong.members

    @property
    def lead(self) -> Backend:
        return self.strong.lead

    @property
    def identity(self) -> tuple[object, ...]:
        return self.cheap.identity, self.strong.identity, self.margin

    def hear(self, requirement: Requirement, seat: Seat) -> Hearing:
        """The verdict, with the calls and the steps of both judges."""
        first = self.cheap.hear(requirement, seat)
        ballot = Ballot(self.cheap.name, first.result.claims, first.result.reason)
        # A result has no rulings if `check` broke, and its claims are masked.
        pairs = zip(first.case.claims, first.result.claims, strict=False)
        sure = {claim: ruling for claim, ruling in pairs if _is_sure(ruling, self.margin)}
        if is_settled(first.result.claims, self.margin):
            if first.result.verdict in ("pass", "fail"):
                return self._signed(first, ballot, [True] * len(first.result.claims))
            # A negation or a profile made nothing of these rulings.
            sure = {}
        # The strong judge gathers for itself: modules give a remote model other evidence.
        second = self.strong.hear(requirement, seat, partial(_Doubtful, first.case.claims, sure))
        second = self._signed(second, ballot, [claim in sure for claim in second.case.claims])
        both = {
            "usage": first.result.usage + second.result.usage,
            "steps": first.result.steps + second.result.steps,
        }
        result = second.result.model_copy(update=both)
        return replace(second, result=result, calls=first.calls + second.calls)

    def _signed(self, hearing: Hearing, cheap: Ballot, kept: Sequence[bool]) -> Hearing:
        """The hearing, with who was asked about each claim and who decided it."""
        rulings = []
        for ruling, stood in zip(hearing.result.claims, kept, strict=False):
            later = ruling.votes or (Ballot(self.strong.name, [ruling]).vote(ruling.claim),)
            votes = (cheap.vote(ruling.claim), *(() if stood else later))
            decider = self.cheap if stood else self.strong
            rulings.append(ruling.model_copy(update={"votes": votes, "decided_by": decider.name}))
        return replace(hearing, result=hearing.result.model_copy(update={"claims": tuple(rulings)}))


def is_settled(rulings: Sequence[Ruling], margin: float) -> bool:
    """Whether rulings that went through the rules of evidence need no second opinion."""
    sure = [ruling.verdict for ruling in rulings if _is_sure(ruling, margin)]
    return "fail" in sure or 0 < len(sure) == len(rulings)


def _is_sure(ruling: Ruling, margin: float) -> bool:
    lean = {"pass": ruling.p_pass - 0.5, "fail": 0.5 - ruling.p_pass}.get(ruling.verdict, 0)
    return round(lean, 9) > margin


@dataclass(frozen=True)
class _Doubtful:
    """A `check` that shows the real one only the claims that are not settled.

    The plan still sees every claim, so it gathers what it would for the strong judge alone.
    """

    claims: tuple[Claim, ...]
    settled: Mapping[Claim, Ruling]
    check: Checker

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return self.claims or self.check.split(requirement, context)

    def decide(self, case: Case, context: Context) -> Decision:
        narrowed = self._narrowed(case)
        decision = decided(self.check, narrowed, context)
        ruled = {ruling.claim: ruling for ruling in decision.rulings}
        for claim, ruling in self.settled.items():
            ruled[claim] = ruling.model_copy(update={"claim": claim, "votes": ()})
        return Decision(rulings=tuple(ruled[claim] for claim in case.claims), wants=decision.wants)

    def _narrowed(self, case: Case) -> Case:
        claims = tuple(claim for claim in case.claims if claim not in self.settled)
        if decision := case.decision:
            rulings = tuple(ruling for ruling in decision.rulings if ruling.claim in claims)
            decision = Decision(rulings=rulings, wants=decision.wants)
        return case.model_copy(update={"claims": claims, "decision": decision})
