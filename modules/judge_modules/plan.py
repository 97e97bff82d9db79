"""The `plan` module: which step comes next for a requirement, and when to stop."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from judge.case import RUN_TOKENS, RUNNING, Action, Case, GatherSlot
from judge.documents import kind_by_name
from judge.evidence import Query
from judge.mentions import LAST_WORDS

# Shares of the token budget. What they leave is for the evidence that `check` asks for.
_SHARES = {"locate": 0.05, "read": 0.35, "search": 0.2, "retrieve": 0.03}
# A first look at a few files needs no more than its shares of this, however large the budget.
_FIRST_LOOK = 12_000
_LINKED_SHARES = _SHARES | {"read": 0.65, "search": 0.07}
_WHOLE_RUN, _WITH_LAST_WORDS = 0.85, 0.2
_CHECK = Action(slot="check")
_OUTPUT_TOKENS = 1_500
_TESTS_PASS = re.compile(
    r"\b(tests?|suite|pytest)\b[^.;]*\b(pass(es|ing)?|succe\w+|green|run without)\b"
    r"|\bpass(es|ing)? (all |its |the |every |of )*(\w+ )?tests?\b",
    re.IGNORECASE,
)
_RUNS = re.compile(
    r"\b(runs?|executes?|completes?|finish\w+) (without|with no|successfully|to|end)|\bprints?\b"
    r"|\b(when|if) (it is )?(run|executed)|\b(running|exit code|stdout|standard output)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class AdaptivePlan:
    """Gathers only what the open claims need, checks early, and fetches what the check asks for."""

    checks: int = 3

    def next_action(self, case: Case) -> Action | None:
        return (
            _first_untried(_tests_of_its_own(case), case)
            or self._reading(case)
            or _first_untried(_trying_it_out(case), case)
            or (_CHECK if case.needs_check else None)
        )

    def _reading(self, case: Case) -> Action | None:
        if case.tried("check") >= self.checks:
            return None
        if not case.decision and _is_own_test(case):
            return _CHECK
        if case.decision and case.attempts[-1].action.slot in RUNNING:
            return None
        wanted = _follow_ups(case) if case.decision else _first_round(case)
        return _first_untried(wanted, case) or (_CHECK if case.needs_check else None)


@dataclass(frozen=True)
class FixedPlan:
    """Locates, reads, searches and retrieves once each, then checks once, whatever was found."""

    def next_action(self, case: Case) -> Action | None:
        if case.decision:
            return None
        reading = (_step(slot, case) for slot in _shelves(case))
        using = [] if case.requirement.run else [_run("interact", case.requirement.text)]
        return _first_untried([*reading, *_tests_of_its_own(case), *using], case) or _CHECK


def _tests_of_its_own(case: Case) -> Iterator[Action]:
    """These come first, since they often settle a requirement with no reading at all."""
    requirement = case.requirement
    if requirement.run:
        yield _run("execute", requirement.run)
    if requirement.steps:
        yield _run("interact", requirement.text)
    if not requirement.run and not requirement.steps and _TESTS_PASS.search(requirement.text):
        yield _run("execute", "tests")


def _is_own_test(case: Case) -> bool:
    names_a_file = any(claim.about == "file" for claim in case.claims)
    return not names_a_file and any(item.observed for item in case.evidence)


def _trying_it_out(case: Case) -> Iterator[Action]:
    """After the source has been weighed, so that its doubts can be put to the test."""
    if not case.decision or (case.needs_check and case.attempts[-1].action.slot not in RUNNING):
        return
    if any(item.observed for item in case.evidence) or case.requirement.run:
        return
    rulings = case.decision.rulings
    about_work = [ruling for ruling in rulings if ruling.claim.about == "work"]
    if not about_work or any(r.verdict == "fail" and r not in about_work for r in rulings):
        return
    if not case.tried("interact"):
        yield _run("interact", " ".join(f"{r.verdict}: {r.reason}" for r in about_work))
    if _RUNS.search(case.requirement.text):
        yield _run("execute", "entry")


def _run(slot: GatherSlot, text: str) -> Action:
    tokens = RUN_TOKENS if slot == "interact" else _OUTPUT_TOKENS
    return Action(slot=slot, query=Query(text=text, tokens=tokens))


def _first_round(case: Case) -> Iterator[Action]:
    if case.of_the_run:
        yield _step("retrieve", case)
        return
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
        yield from (_step(slot, case) for slot in _shelves(case) if not case.tried(slot))


def _shelves(case: Case) -> list[GatherSlot]:
    """The modules that have something to read on a case."""
    if case.of_the_run:
        return [slot for slot in case.slots if slot == "retrieve"]
    return [slot for slot in case.slots if slot not in RUNNING]


def _step(slot: GatherSlot, case: Case) -> Action:
    if slot == "retrieve" and case.of_the_run:
        tokens = round(case.budget.tokens * _WHOLE_RUN)
        return Action(
            slot=slot, query=Query(text=case.requirement.text, tokens=tokens, in_order=True)
        )
    located = case.matches if slot in ("read", "retrieve") else ()
    named = [match for match in located if match.named and match.how == "exact"]
    if slot == "read" and all(kind_by_name(match.path or "") != "code" for match in named):
        named = list(located)
    paths = tuple(dict.fromkeys(match.path for match in named if match.path))
    linked = any(match.how == "linked" for match in case.matches)
    room = case.budget.tokens if linked else min(case.budget.tokens, _FIRST_LOOK)
    tokens = round(room * (_LINKED_SHARES if linked else _SHARES)[slot])
    if slot == "retrieve" and LAST_WORDS.search(case.requirement.text):
        tokens = round(room * _WITH_LAST_WORDS)
    ranked = linked and slot == "read"
    query = Query(text=case.requirement.text, paths=paths, tokens=tokens, ranked=ranked)
    return Action(slot=slot, query=query)


def _first_untried(actions: Iterable[Action], case: Case) -> Action | None:
    taken = {attempt.action for attempt in case.attempts}
    for action in actions:
        nothing_to_read = action.slot == "read" and not (action.query and action.query.paths)
        possible = action.slot in case.slots and case.can_afford(action) and not nothing_to_read
        if possible and action not in taken:
            return action
    return None
