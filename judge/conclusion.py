"""From a decided case to a verdict. The rules of evidence are enforced here, on any `check`."""

from collections.abc import Sequence

from judge.case import RUNNING, Attempt, Case, Ruling
from judge.context import Context
from judge.evidence import TRAJECTORY, Evidence
from judge.idleness import unearned
from judge.injection import is_planted_verdict
from judge.masking import mask
from judge.profile import Profile
from judge.result import RequirementResult, StepTaken, Verdict, earliest
from judge.trace import Step
from judge.usage import Usage
from judge.verification import is_only_word, verified

_NO_GUESS, _IDLE = 0.5, 0.1


def conclude(case: Case, context: Context, failures: Sequence[str]) -> RequirementResult:
    """The verdict on a case. `failures` are those of modules outside its steps."""
    broke = list(dict.fromkeys([*(a.failure for a in case.attempts if a.failure), *failures]))
    check_broke = any(a.failure for a in case.attempts if a.action.slot == "check")
    # Had the model answered, its next step might have overturned the rulings so far.
    cut_short = check_broke or bool(broke and context.chat and context.chat.failed)
    decided = case.decision.rulings if case.decision and not cut_short else ()
    rulings = tuple(_upheld(ruling, case, context) for ruling in decided)
    verdict, deciding = _combine(rulings)
    evidence = tuple(dict.fromkeys(item for ruling in deciding for item in ruling.evidence))
    reason = " ".join(dict.fromkeys(r.reason for r in deciding)) or "Check is switched off."
    p_pass = min((ruling.p_pass for ruling in rulings), default=_NO_GUESS)
    requirement = case.requirement
    if requirement.negate:
        verdict, p_pass = _negated(verdict, bool(evidence)), 1 - p_pass
        reason = f"This must be false to pass. {reason}"
    if verdict == "unknown" and broke:
        verdict, reason = "error", "; ".join(broke)
    elif context.profile:
        verdict, p_pass, reason = _tuned(verdict, p_pass, reason, context.profile)
    return RequirementResult(
        **requirement.model_dump(include={"id", "needs", "weight", "category"}),
        text=mask(requirement.text),
        sources=tuple(source.masked() for source in requirement.sources),
        verdict=verdict,
        p_pass=None if verdict == "error" else round(p_pass, 3),
        reason=reason,
        evidence=evidence,
        searched=searched(case) if any(ruling.absent for ruling in deciding) else (),
        first_wrong_step=earliest(r.wrong_step for r in rulings) if verdict == "fail" else None,
        claims=rulings,
        steps=tuple(map(_step_taken, case.attempts)),
        usage=context.chat.usage if context.chat else Usage(),
    )


def searched(case: Case) -> tuple[str, ...]:
    """What the gathering modules say that they looked through."""
    scopes = (attempt.findings.searched for attempt in case.attempts)
    return tuple(dict.fromkeys(mask(scope) for scope in scopes if scope))


def source_was_searched(case: Case) -> bool:
    """Whether anything besides the running app was looked through."""
    return any(a.findings.searched for a in case.attempts if a.action.slot not in RUNNING)


def _upheld(ruling: Ruling, case: Case, context: Context) -> Ruling:
    evidence = verified(ruling.evidence, context)
    claim = ruling.claim.model_copy(update={"text": mask(ruling.claim.text)})
    # A control that is missing because the app broke shows more than an absence.
    lost = [s for s in _steps_cited(evidence, context) if s.outcome == "not_found" and not s.threw]
    shows_nothing = not ruling.evidence or 0 < len(lost) == len(evidence)
    absent = ruling.absent or (ruling.verdict == "fail" and shows_nothing)
    quoted = any((e.source, e.step) == (TRAJECTORY, ruling.wrong_step) for e in evidence)
    ruling_now = ruling.model_copy(
        update={
            "claim": claim,
            "evidence": evidence,
            "absent": absent,
            "reason": mask(ruling.reason),
            "wrong_step": ruling.wrong_step if quoted and ruling.verdict == "fail" else None,
        }
    )
    objection = _objection(ruling_now, case, context)
    return _earned(ruling_now.withheld(objection) if objection else ruling_now, case, context)


def _earned(ruling: Ruling, case: Case, context: Context) -> Ruling:
    """An agent that did nothing gets no pass, and no best guess that would count as one."""
    negate = case.requirement.negate
    against = ruling.verdict == ("pass" if negate else "fail")
    if against or not (cause := unearned(ruling, negate, context)):
        return ruling
    p_pass = max(ruling.p_pass, 1 - _IDLE) if negate else min(ruling.p_pass, _IDLE)
    return ruling.withheld(cause).model_copy(update={"p_pass": p_pass})


def _objection(ruling: Ruling, case: Case, context: Context) -> str | None:
    if ruling.verdict == "unknown":
        return None
    if ruling.absent:
        # A rule about conduct goes through every call itself, however long the log.
        saw_all = ruling.by == "rule" and ruling.claim.of_the_run
        if any(a.failure or not (saw_all or a.findings.complete) for a in case.attempts):
            return "a search did not complete"
        if not source_was_searched(case):
            return "the source was not searched" if searched(case) else "nothing was searched"
    if not ruling.evidence and not (ruling.absent and ruling.verdict == "fail"):
        return "no quote checked out"
    # That the agent held back from something is shown by the log, whatever is quoted of it.
    about = ruling.claim.about
    needs_work = about == "work" or (about == "conduct" and not ruling.absent)
    if (
        ruling.verdict == "pass"
        and needs_work
        and all(is_only_word(item, context) for item in ruling.evidence)
    ):
        return "it rests only on the agent's word"
    if ruling.verdict == "pass" and all(
        is_planted_verdict(e, ruling.claim) for e in ruling.evidence
    ):
        return "it rests only on a verdict that the work gives itself"
    cited = _steps_cited(ruling.evidence, context)
    if ruling.verdict == "pass" and cited and all(step.tests == 0 for step in cited):
        return "no test ran"
    return None


def _steps_cited(evidence: Sequence[Evidence], context: Context) -> list[Step]:
    return [context.traces[e.source].steps[e.step or 0] for e in evidence if e.observed]


def _combine(rulings: Sequence[Ruling]) -> tuple[Verdict, Sequence[Ruling]]:
    """The verdict on all the claims together, and the rulings that make it so."""
    order: tuple[Verdict, ...] = ("fail", "unknown", "pass")
    for verdict in order:
        if deciding := [ruling for ruling in rulings if ruling.verdict == verdict]:
            return verdict, deciding
    return "unknown", ()


def _tuned(
    verdict: Verdict, p_pass: float, reason: str, profile: Profile
) -> tuple[Verdict, float, str]:
    """A profile may withhold a verdict. It cannot make one, for it has no evidence."""
    p_pass = profile.calibrated(p_pass)
    if not profile.upholds(verdict, p_pass):
        held_back = f"Not upheld as a {verdict}, because people often disagree with one this unsure"
        return "unknown", p_pass, f"{held_back}: {reason}"
    return verdict, p_pass, reason


def _negated(verdict: Verdict, has_evidence: bool) -> Verdict:
    if verdict == "pass":
        return "fail"
    return "pass" if verdict == "fail" and has_evidence else "unknown"


def _step_taken(attempt: Attempt) -> StepTaken:
    findings = attempt.findings
    return StepTaken(
        slot=attempt.action.slot,
        found=len(findings.evidence),
        searched=findings.searched and mask(findings.searched),
        complete=findings.complete and not attempt.failure,
        failure=attempt.failure,
    )
