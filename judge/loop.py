"""The judging loop for one requirement: plan a step, take it, check its evidence, decide."""

import logging
from dataclasses import dataclass
from typing import get_args

from judge.boundary import Boundary, Failure, expect
from judge.case import (
    RUN_TOKENS,
    RUNNING,
    Action,
    Attempt,
    Budget,
    Case,
    Claim,
    Decision,
    GatherSlot,
)
from judge.context import Context
from judge.evidence import Evidence, Findings, Query
from judge.profile import Precedent
from judge.protocols import Advisor, Checker, Gatherer
from judge.recall import Recall
from judge.registry import Modules
from judge.task import Requirement
from judge.verification import verified

log = logging.getLogger("judge")
_CHECK = Action(slot="check")


@dataclass(frozen=True)
class Loop:
    """Takes one requirement to a decision. `failures` gathers what broke outside a step."""

    modules: Modules
    context: Context
    budget: Budget
    boundary: Boundary
    recall: Recall | None
    failures: list[str]

    def decide(self, requirement: Requirement) -> Case:
        """Gather and check until the plan stops, the budget is spent or `check` breaks."""
        case = self._open(requirement, self._split(requirement))
        case = case.model_copy(update={"precedents": self._precedents(requirement)})
        while case.claims:
            case = self._gather_until_check(case)
            if not case.needs_check:
                break
            case = self.check(case)
            if case.attempts[-1].failure:
                break
        return case

    def investigate(self, requirement: Requirement, whole_run: bool = False) -> Case:
        """Gather what the plan wants before its first check, and decide nothing."""
        claim = Claim(text=requirement.text, about="conduct" if whole_run else "work")
        return self._gather_until_check(self._open(requirement, (claim,)))

    def _open(self, requirement: Requirement, claims: tuple[Claim, ...]) -> Case:
        slots = [slot for slot in get_args(GatherSlot) if getattr(self.modules, slot) is not None]
        if self.context.trajectory is None and "retrieve" in slots:
            slots.remove("retrieve")
        if not self.context.workspace.given:
            slots = [slot for slot in slots if slot == "retrieve"]
        return Case(requirement=requirement, claims=claims, budget=self.budget, slots=tuple(slots))

    def _split(self, requirement: Requirement) -> tuple[Claim, ...]:
        if (check := self.modules.check) is None:
            return (Claim(text=requirement.text),)

        def split() -> tuple[Claim, ...]:
            claims = tuple(expect(Claim, claim) for claim in check.split(requirement, self.context))
            if not claims:
                raise ValueError("it split the requirement into no claims")
            return claims

        claims = self.boundary.call("check", split)
        if isinstance(claims, Failure):
            self.failures.append(claims.message)
            return ()
        return claims

    def _precedents(self, requirement: Requirement) -> tuple[Precedent, ...]:
        if not isinstance(memory := self.modules.memory, Advisor):
            return ()

        def offered() -> list[Precedent]:
            return [expect(Precedent, p) for p in memory.precedents(requirement, self.context)]

        found = self.boundary.call("memory", offered)
        if isinstance(found, Failure):
            log.warning("%s is judged with no precedents (%s)", requirement.id, found.message)
            return ()
        # Whatever the memory, a judge never sees the labels that it will be scored on.
        return tuple(p for p in found if p.by == "judge" or not p.is_from(self.context.task))

    def _gather_until_check(self, case: Case) -> Case:
        while any(case.can_afford(Action(slot=slot)) for slot in ("read", *case.slots)):
            action = self._next_action(case)
            if action is None or action.slot == "check" or not case.can_afford(action):
                break
            case = case.after(self._gather(action, case))
        return case

    def _next_action(self, case: Case) -> Action | None:
        if (plan := self.modules.plan) is None:
            return _each_module_once(case)

        def choose() -> Action | None:
            action = plan.next_action(case)
            return None if action is None else expect(Action, action)

        action = self.boundary.call("plan", choose)
        if isinstance(action, Failure):
            self.failures.append(action.message)
            return _each_module_once(case)
        return action

    def _gather(self, action: Action, case: Case) -> Attempt:
        if action.slot not in case.slots:
            return Attempt(action=action)
        module: Gatherer = getattr(self.modules, action.slot)
        asked = action.query or Query(text=case.requirement.text)
        room = RUN_TOKENS if action.slot in RUNNING else case.tokens_left
        whose = {"requirement": case.requirement} if action.slot in RUNNING else {}
        query = asked.model_copy(update={"tokens": min(asked.tokens, room), **whose})

        def checked_findings() -> Findings:
            found = expect(Findings, module.gather(query, self.context))
            return found.model_copy(update={"evidence": verified(found.evidence, self.context)})

        def gather() -> Findings | Failure:
            return self.boundary.call(action.slot, checked_findings)

        found = (
            self.recall.through(module, query, self.context, gather) if self.recall else gather()
        )
        if isinstance(found, Failure):
            return Attempt(action=action, failure=found.message)
        return Attempt(action=action, findings=_new_and_affordable(found, case, room))

    def check(self, case: Case) -> Case:
        """The case with one more step: what `check` decides, or why it broke."""
        if (check := self.modules.check) is None:
            return case.after(Attempt(action=_CHECK))
        decision = self.boundary.call("check", lambda: decided(check, case, self.context))
        if isinstance(decision, Failure):
            return case.after(Attempt(action=_CHECK, failure=decision.message))
        return case.after(Attempt(action=_CHECK), decision)


def decided(check: Checker, case: Case, context: Context) -> Decision:
    """A `check` module's decision, if it is what the protocol promises."""
    decision = expect(Decision, check.decide(case, context))
    if tuple(ruling.claim for ruling in decision.rulings) != case.claims:
        raise ValueError("its rulings are not one for each claim, in order")
    return decision


def _each_module_once(case: Case) -> Action | None:
    """What happens with no planner."""
    command = case.requirement.run
    slots = (slot for slot in case.slots if command or slot != "execute")
    slot = next((slot for slot in slots if not case.tried(slot)), None)
    if slot in RUNNING:
        text = command if command and slot == "execute" else case.requirement.text
        return Action(slot=slot, query=Query(text=text, tokens=RUN_TOKENS))
    paths = tuple(match.path for match in case.matches if match.path and slot == "read")
    if slot == "retrieve" and any(claim.of_the_run for claim in case.claims):
        whole = Query(text=case.requirement.text, tokens=case.budget.tokens, in_order=True)
        return Action(slot=slot, query=whole)
    return slot and Action(slot=slot, query=Query(text=case.requirement.text, paths=paths))


def _new_and_affordable(found: Findings, case: Case, room: int) -> Findings:
    kept: list[Evidence] = []
    known, complete = case.evidence, found.complete
    for item in found.evidence:
        if any(_holds(old, item) for old in known):
            continue
        if item.tokens <= room:
            kept.append(item)
            room -= item.tokens
        else:
            complete = False
    return found.model_copy(update={"evidence": tuple(kept), "complete": complete})


def _holds(old: Evidence, new: Evidence) -> bool:
    (top, bottom), (first, last) = old.lines or (0, 0), new.lines or (0, 0)
    same_place = (old.source, old.step) == (new.source, new.step)
    return same_place and top <= first <= last <= bottom and new.quote in old.quote
