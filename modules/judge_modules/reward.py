"""A `check` module that rules on a visit to the app with a reward model."""

import logging
from collections.abc import Sequence

from judge.case import Case, Claim, Decision, Ruling
from judge.context import Context
from judge.errors import InputError
from judge.folders import Location
from judge.protocols import Checker
from judge.quoting import quote_step
from judge.registry import OFF, SLOTS, assemble
from judge.reward import RewardModel, Scored, load_reward_model
from judge.task import Requirement
from judge.trace import Trace

log = logging.getLogger("judge")


class RewardCheck:
    """Rules on each visit to the app with a trained reward model. Write it as reward:FILE.

    Claims about files and writing, and requirements with no visit, go to the default check.
    """

    def __init__(self, model: RewardModel | Location | None = None) -> None:
        if model is None:
            raise InputError("write check=reward:FILE, with a model from `judge reward train`")
        self.model = model if isinstance(model, RewardModel) else load_reward_model(model)
        self.model.must_read("visits")
        default = assemble(dict.fromkeys(SLOTS, OFF) | {"check": "default"}).check
        assert default, "the slot is not switched off"
        self._default: Checker = default
        for warning in self.model.warnings:
            log.warning("the reward model: %s", warning)

    def split(self, requirement: Requirement, context: Context) -> Sequence[Claim]:
        return self._default.split(requirement, context)

    def decide(self, case: Case, context: Context) -> Decision:
        visit = _visit(case, context)
        others = tuple(claim for claim in case.claims if claim.about != "work")
        if visit is None or others == case.claims:
            return self._default.decide(case, context)
        if self.model.has_seen(context.task):
            seen = "the reward model was trained on %s, so it will do better here than on new tasks"
            context.once(("reward", "seen"), lambda: log.warning(seen, context.task))
        rest = Decision(rulings=())
        if others:
            fewer = case.model_copy(update={"claims": others, "decision": None})
            rest = self._default.decide(fewer, context)
        ruled = {ruling.claim: ruling for ruling in rest.rulings}
        scored = self.model.score(visit)
        rulings = (ruled.get(claim) or _ruling(claim, scored, visit) for claim in case.claims)
        return Decision(rulings=tuple(rulings), wants=rest.wants)


def _visit(case: Case, context: Context) -> Trace | None:
    """Commands and written steps say what passes, and the model knows no negated wording."""
    requirement = case.requirement
    if requirement.run or requirement.steps or requirement.negate:
        return None
    name = f"visit {requirement.id}"
    visited = any(item.observed and item.source == name for item in case.evidence)
    return context.traces[name] if visited else None


def _ruling(claim: Claim, scored: Scored, visit: Trace) -> Ruling:
    steps = sorted(scored.steps) or [len(visit.steps) - 1]
    reason = f"The reward model gives this visit {scored.p_pass:.2f}"
    if scored.not_found is not None:
        steps, reason = [scored.not_found], "The control was never found, which settles nothing"
    elif scored.verdict == "unknown":
        reason += ", and such scores were not right often enough in training to give a verdict"
    elif scored.signs:
        reason += f", mostly for: {'; '.join(scored.signs)}"
    return Ruling(
        claim=claim,
        verdict=scored.verdict,
        p_pass=scored.p_pass,
        reason=f"{reason}.",
        evidence=tuple(quote_step(visit, index) for index in steps),
        by="model",
    )
