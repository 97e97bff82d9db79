"""The `plan` module: which step comes next for a requirement, and when to stop."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from judge.case import Action, Case, GatherSlot
from judge.documents import kind_by_name
from judge.evidence import Query

# Shares of the token budget. What they leave is for the evidence that `check` asks for.
_SHARES = {"locate": 0.05, "read": 0.35, "search": 0.2, "retrieve": 0.03}
# A first look at a few files needs no more than its shares of this, however large the budget.
_FIRST_LOOK = 12_000
_LINKED_SHARES = _SHARES | {"read": 0.65, "search": 0.07}
_CHECK = Action(slot="check")


@dataclass(frozen=True)
class AdaptivePlan:
    """Gathers only what the open claims need, checks early, and fetches what the check asks for."""

    checks: int = 3

    def next_action(self, case: Case) -> Action | None:
        if case.tried("check") >= self.checks:
            return None
        wanted = _follow_ups(case) if case.decision else _first_round(case)
        return _first_untried(wanted, case) or (_CHECK if case.needs_check else None)


@dataclass(frozen=True)
class FixedPlan:
    """Locates, reads, searches and retrieves once each, then checks once, whatever was found."""

    def next_action(self, case: Case) -> Action | None:
        if case.decision:
            return None
        return _first_untried((_step(slot, case) for slot in case.slots), case) or _CHECK


def _first_round(case: Case) -> Iterator[Action]:
    yield _step("locate", case)
    required = {claim.path for claim in case.claims if claim.about == "file"}
    found = {match.named: match.path for match in case.matches if match.how == "exact"}
    if case.tried("locate") and (required - set(found) or all(c.path for c in case.claims)):
        # A rule is about to settle this, so reading would be wasted.
        return
    yield _step("read", case)
    if "read" not in case.slots or all(kind_by_name(p or "") != "code" for p in found.values()):
        yield _step("search", case)
    yield _step("retrieve", case)


def _follow_ups(case: Case) -> Iterator[Action]:
    assert case.decision
    if any(ruling.verdict == "fail" and not ruling.absent for ruling in case.decision.rulings):
        return
    yield from case.decision.wants
    verdicts = {ruling.verdict for ruling in case.decision.rulings}
    if "unknown" in verdicts and "fail" not in verdicts and not case.decision.wants:
        yield from (_step(slot, case) for slot in case.slots if not case.tried(slot))


def _step(slot: GatherSlot, case: Case) -> Action:
    located = case.matches if slot in ("read", "retrieve") else ()
    named = [match for match in located if match.named and match.how == "exact"]
    if slot == "read" and all(kind_by_name(match.path or "") != "code" for match in named):
        named = list(located)
    paths = tuple(dict.fromkeys(match.path for match in named if match.path))
    linked = any(match.how == "linked" for match in case.matches)
    room = case.budget.tokens if linked else min(case.budget.tokens, _FIRST_LOOK)
    tokens = round(room * (_LINKED_SHARES if linked else _SHARES)[slot])
    ranked = linked and slot == "read"
    query = Query(text=case.requirement.text, paths=paths, tokens=tokens, ranked=ranked)
    return Action(slot=slot, query=query)


def _first_untried(actions: Iterable[Action], case: Case) -> Action | None:
    taken = {attempt.action for attempt in case.attempts}
    for action in actions:
        nothing_to_read = action.slot == "read" and not (action.query and action.query.paths)
        if action.slot in case.slots and action not in taken and not nothing_to_read:
            return action
    return None
