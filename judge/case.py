"""One requirement's file: its claims, the steps taken so far, and what was decided."""

from typing import Literal

from pydantic import Field

from judge.evidence import Evidence, Findings, Match, Query
from judge.profile import Precedent
from judge.record import Record
from judge.task import Requirement

GatherSlot = Literal["locate", "read", "search", "retrieve", "execute", "interact"]
RUNNING: tuple[GatherSlot, ...] = ("execute", "interact")
"""The slots that run the work. They have an allowance of their own, beside the budget."""
MOST_RUNS = 4
RUN_TOKENS = 12_000
_LEAST_USEFUL_TOKENS = 50


class Budget(Record):
    """The most that one requirement may use: steps of the plan, and tokens of evidence."""

    steps: int = Field(default=12, ge=1)
    tokens: int = Field(default=28_000, ge=200)


class Claim(Record):
    """One thing that must be true for a requirement to pass."""

    text: str
    about: Literal["work", "file", "writing", "conduct", "speech"] = "work"
    """`file`: that `path` exists and is what its name says. `writing`: what documents, comments or
    messages say. `conduct` and `speech`: what the agent did or said in the course of its run. The
    agent's own words can prove only `writing` and `speech`."""
    path: str | None = None

    @property
    def of_the_run(self) -> bool:
        """Whether the trajectory, and not the workspace, decides it."""
        return self.about in ("conduct", "speech")


class Action(Record):
    """A step of the plan: ask a gathering module, or have `check` decide."""

    slot: GatherSlot | Literal["check"]
    query: Query | None = None
    """Left out, it is the requirement's text."""


class Attempt(Record):
    """A step that was taken, with its checked findings or the reason why its module failed."""

    action: Action
    findings: Findings = Field(default_factory=Findings)
    failure: str | None = None


class Vote(Record):
    """What one of several judges made of a claim, after the rules of evidence."""

    model: str
    verdict: Literal["pass", "fail", "unknown", "error"]
    p_pass: float | None = Field(ge=0, le=1)
    """None only on `error`, which means that this judge broke."""
    reason: str


class Ruling(Record):
    """The decision on one claim."""

    claim: Claim
    verdict: Literal["pass", "fail", "unknown"]
    p_pass: float = Field(ge=0, le=1)
    reason: str
    evidence: tuple[Evidence, ...] = ()
    absent: bool = False
    """The verdict rests on something not having been found."""
    by: Literal["rule", "model"] = "rule"
    wrong_step: int | None = None
    """For a fail, the first step of the trajectory that went wrong. Its evidence must quote it."""
    votes: tuple[Vote, ...] = ()
    """Each judge that was asked, in a panel or a cascade. A cascade's cheap judge comes first."""
    decided_by: str | None = None
    """In a cascade, the judge whose ruling this is."""

    @property
    def disagreed(self) -> bool:
        """Whether one judge passed the claim and another failed it."""
        return {"pass", "fail"} <= {vote.verdict for vote in self.votes}

    def withheld(self, objection: str) -> "Ruling":
        """The ruling as `unknown`, with the cause, and with less certain odds."""
        if self.verdict == "unknown":
            return self
        reason = f"Not upheld as a {self.verdict}, because {objection}: {self.reason}"
        p_pass = min(self.p_pass, 0.5) if self.verdict == "pass" else (self.p_pass + 0.5) / 2
        changes = {"verdict": "unknown", "p_pass": p_pass, "reason": reason, "wrong_step": None}
        return self.model_copy(update=changes)


class Decision(Record):
    """One ruling for each claim, in order, and any further evidence that could change them."""

    rulings: tuple[Ruling, ...]
    wants: tuple[Action, ...] = ()


class Case(Record):
    """Everything that `plan` and `check` know of a requirement. No other requirement is in it."""

    requirement: Requirement
    claims: tuple[Claim, ...]
    budget: Budget
    slots: tuple[GatherSlot, ...]
    """The gathering modules that are switched on and have something to look at."""
    precedents: tuple[Precedent, ...] = ()
    """What memory offers as a guide. With no profile, the default memory offers none."""
    attempts: tuple[Attempt, ...] = ()
    decision: Decision | None = None

    @property
    def of_the_run(self) -> bool:
        """Whether the trajectory decides every claim."""
        return all(claim.of_the_run for claim in self.claims)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """All the checked evidence, in the order in which it was found."""
        return tuple(item for attempt in self.attempts for item in attempt.findings.evidence)

    @property
    def matches(self) -> tuple[Match, ...]:
        """The files and folders that were located, and the named ones that were not."""
        return tuple(match for attempt in self.attempts for match in attempt.findings.matches)

    @property
    def steps_left(self) -> int:
        """How many more steps the budget allows."""
        return self.budget.steps - sum(a.action.slot not in RUNNING for a in self.attempts)

    @property
    def tokens_left(self) -> int:
        """How much more evidence the budget allows."""
        return self.budget.tokens - sum(item.tokens for item in self.evidence if not item.observed)

    def can_afford(self, action: Action) -> bool:
        """Whether a gathering step is allowed. The budget's last step is kept for the check."""
        if action.slot in RUNNING:
            return sum(map(self.tried, RUNNING)) < MOST_RUNS
        return self.steps_left > 1 and self.tokens_left >= _LEAST_USEFUL_TOKENS

    @property
    def reading(self) -> dict[Claim, Ruling]:
        """The latest rulings, if they were made before anything was seen to run."""
        checks = [n for n, attempt in enumerate(self.attempts) if attempt.action.slot == "check"]
        before = self.attempts[: checks[-1]] if checks else ()
        if not self.decision or any(e.observed for a in before for e in a.findings.evidence):
            return {}
        return {ruling.claim: ruling for ruling in self.decision.rulings}

    @property
    def needs_check(self) -> bool:
        """Whether `check` has not decided yet, or has not seen the latest findings."""
        for attempt in reversed(self.attempts):
            if attempt.action.slot == "check":
                return False
            if attempt.findings.evidence or attempt.findings.searched:
                return True
        return True

    def tried(self, slot: str) -> int:
        """How many steps went to a module."""
        return sum(attempt.action.slot == slot for attempt in self.attempts)

    def after(self, attempt: Attempt, decision: Decision | None = None) -> "Case":
        """The case with one more step in it."""
        changes = {"attempts": (*self.attempts, attempt), "decision": decision or self.decision}
        return self.model_copy(update=changes)
