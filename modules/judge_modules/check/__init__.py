"""The `check` module: split a requirement into claims, and decide each from the evidence."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from judge.case import RUNNING, Case, Claim, Decision, Ruling
from judge.clock import off_the_clock
from judge.context import Context
from judge.fitting import was_cut
from judge.task import Requirement
from judge_modules.check import claims, conduct
from judge_modules.check.files import rule_on_file
from judge_modules.check.observed import rule_on_run
from judge_modules.check.precedents import leaning

_importing = threading.Lock()


@dataclass(frozen=True)
class ClaimCheck:
    """Splits a requirement into claims, settles files by rule, and asks the model the rest."""

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        if of_the_run := conduct.claim(requirement, context):
            return [of_the_run]
        if (requirement.run or requirement.steps) and (context.sandbox or context.traces.all()):
            # The task's own test is of the whole, and may make the very files that it names.
            return [Claim(text=requirement.text)]
        return claims.split(requirement.text, context) or [Claim(text=requirement.text)]

    def decide(self, case: Case, context: Context) -> Decision:
        if case.of_the_run:
            return _of_the_run(case, context)
        ruled = {c: rule_on_file(c, case, context) for c in case.claims if c.about == "file"}
        for claim in (claim for claim in case.claims if claim not in ruled):
            if ruling := rule_on_run(claim, case, context):
                ruled[claim] = ruling
        still_open = [claim for claim in dict.fromkeys(case.claims) if claim not in ruled]
        if any(ruling.verdict == "fail" for ruling in ruled.values()) or not still_open:
            rest = Decision(rulings=tuple(map(_not_needed, still_open)))
        else:
            rest = _weigh(still_open, case, context)
        ruled |= {ruling.claim: ruling for ruling in rest.rulings}
        return Decision(rulings=tuple(ruled[claim] for claim in case.claims), wants=rest.wants)


@dataclass(frozen=True)
class WholeCheck(ClaimCheck):
    """Takes the requirement as one claim, with no rule about files: a baseline for experiments."""

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return [
            conduct.claim(requirement, context)
            or claims.statement_claim(requirement.text, context)
            or Claim(text=requirement.text)
        ]


def _of_the_run(case: Case, context: Context) -> Decision:
    if context.chat is None:
        return Decision(rulings=(conduct.rule_on(case, context),))
    with off_the_clock(), _importing:
        from judge_modules.check.conduct.program import ask_model
    decision = ask_model(case, context, context.chat)
    (ruling,) = decision.rulings
    partial = was_cut(ruling) or not all(attempt.findings.complete for attempt in case.attempts)
    # The model saw part of a long log. A rule that applies has seen all of it.
    if not partial or (ruling.verdict != "unknown" and not ruling.absent):
        return decision
    by_rule = conduct.rule_on(case, context)
    return decision if by_rule.verdict == "unknown" else Decision(rulings=(by_rule,))


def _weigh(still_open: Sequence[Claim], case: Case, context: Context) -> Decision:
    if context.chat is None:
        from judge_modules.check.embedded import weigh

        read = _read_only(case)
        rulings = (weigh(claim, read, context) for claim in still_open)
        return Decision(rulings=tuple(leaning(ruling, case.precedents) for ruling in rulings))
    with off_the_clock(), _importing:
        from judge_modules.check.observed.program import weigh_run
        from judge_modules.check.program import ask_model
    ask = weigh_run if any(item.observed for item in case.evidence) else ask_model
    decision = ask(still_open, case, context, context.chat)
    rulings = (_quotable(ruling, case, context) for ruling in decision.rulings)
    return Decision(rulings=tuple(rulings), wants=decision.wants)


def _quotable(ruling: Ruling, case: Case, context: Context) -> Ruling:
    """A model has nothing to quote for a name that is used nowhere. A rule reads all the code."""
    if ruling.verdict != "pass" or ruling.evidence:
        return ruling
    from judge_modules.check.embedded import rule_on_ban

    return rule_on_ban(ruling.claim, _read_only(case), context) or ruling


def _read_only(case: Case) -> Case:
    """The embedded model's weights were fitted on source, and would take a screen for it."""
    attempts = tuple(attempt for attempt in case.attempts if attempt.action.slot not in RUNNING)
    return case.model_copy(update={"attempts": attempts})


def _not_needed(claim: Claim) -> Ruling:
    reason = "Not looked into, since another claim failed."
    return Ruling(claim=claim, verdict="unknown", p_pass=0.5, reason=reason)
