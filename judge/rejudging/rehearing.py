"""Decide a stored case again. Nothing is gathered, and nothing of its verdict is left in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from judge.case import Attempt, Budget, Case, Claim, Decision, Ruling
from judge.context import Context
from judge.loop import Loop, decided
from judge.protocols import Checker
from judge.rejudging.record import StoredCase
from judge.snapshot.restored import Gaps, NotStored, Restored
from judge.task import Requirement

_NO_GUESS = 0.5
_NOTHING = "no evidence was gathered for it; judge the work itself again"


@dataclass(frozen=True)
class Rehearing(Loop):
    """A loop whose steps were all taken long ago, but for `check`."""

    cases: Mapping[str, StoredCase]
    same_check: bool
    """The stored claims are what this `check` would make of each requirement."""

    @classmethod
    def of(cls, loop: Loop, cases: Mapping[str, StoredCase], same_check: bool) -> "Rehearing":
        """`loop`'s modules and models, on stored cases."""
        shared = (loop.modules, loop.context, loop.budget, loop.boundary)
        return cls(*shared, None, [], cases, same_check)

    def on(self, requirement: Requirement) -> "Rehearing":
        """The loop in which one requirement's snapshot is the work."""
        work, check = self.cases[requirement.id].work, self.modules.check
        modules = replace(self.modules, check=check and _WithinSnapshot(check, work))
        return replace(self, modules=modules, context=work.within(self.context))

    def decide(self, requirement: Requirement) -> Case:
        """Check once; or, where the work was run, once before that and once after."""
        stored = self.cases[requirement.id]
        rounds, claims = _rounds(stored.case.attempts), stored.case.claims
        if not rounds:
            self.failures.append(stored.lost or _NOTHING)
        elif not self.same_check:
            claims = self._split(requirement)
        case = Case(
            requirement=requirement,
            claims=claims,
            budget=stored.case.budget,
            slots=stored.case.slots,
            precedents=self._precedents(requirement),
        )
        for attempts in rounds:
            broke = any(a.failure for a in case.attempts if a.action.slot == "check")
            case = case.model_copy(update={"attempts": (*case.attempts, *attempts)})
            if claims and not broke:
                case = self.check(_on_its_last_step(case))
        return case


def _rounds(attempts: Sequence[Attempt]) -> list[list[Attempt]]:
    """The gathering steps, parted where the source was first weighed without the running work."""
    ran = (n for n, a in enumerate(attempts) if any(e.observed for e in a.findings.evidence))
    read = max((n for n in range(next(ran, 0)) if attempts[n].action.slot == "check"), default=0)
    parts = [attempts[:read], attempts[read:]] if read else [attempts]
    return [[_blind(a) for a in part if a.action.slot != "check"] for part in parts if part]


def _blind(attempt: Attempt) -> Attempt:
    """`interact` was told what to try out in the words of the first judge's opinion."""
    if attempt.action.slot != "interact":
        return attempt
    return attempt.model_copy(update={"action": attempt.action.model_copy(update={"query": None})})


def _on_its_last_step(case: Case) -> Case:
    """With its budget spent, a check tells its model that no more evidence can be had."""
    taken = case.budget.steps - case.steps_left
    return case.model_copy(update={"budget": Budget(steps=taken + 1, tokens=case.budget.tokens)})


@dataclass(frozen=True)
class _WithinSnapshot:
    """A `check` that abstains where the real one goes looking for what was not stored."""

    check: Checker
    work: Restored

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return self.check.split(requirement, context)

    def decide(self, case: Case, context: Context) -> Decision:
        gaps = Gaps()
        try:
            rulings = decided(self.check, case, self.work.within(context, gaps)).rulings
        except NotStored:
            return Decision(rulings=tuple(_abstention(claim, gaps) for claim in case.claims))
        return Decision(
            rulings=tuple(
                _abstention(r.claim, gaps) if gaps.met and not _stands(r) else r for r in rulings
            )
        )


def _stands(ruling: Ruling) -> bool:
    """Whether a ruling holds whatever the rest of the work is like."""
    quoted = any(item.lines or item.step is not None for item in ruling.evidence)
    return ruling.claim.about == "file" or (
        ruling.verdict == "pass" and quoted and not ruling.absent
    )


def _abstention(claim: Claim, gaps: Gaps) -> Ruling:
    reason = f"This check needs {gaps.met[0]}, which was not stored."
    return Ruling(claim=claim, verdict="unknown", p_pass=_NO_GUESS, reason=reason)
