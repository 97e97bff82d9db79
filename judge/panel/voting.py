"""From several judges' rulings on the same claims to one ruling on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from judge.case import Claim, Ruling, Vote

_EVEN = 0.5
_SIDES = ("pass", "fail")


@dataclass(frozen=True)
class Ballot:
    """One judge's rulings after the rules of evidence, or else why it has none."""

    judge: str
    rulings: Sequence[Ruling]
    failure: str = ""

    def on(self, claim: Claim) -> Ruling | None:
        return next((ruling for ruling in self.rulings if ruling.claim == claim), None)

    def vote(self, claim: Claim) -> Vote:
        if (ruling := self.on(claim)) is None:
            return Vote(model=self.judge, verdict="error", p_pass=None, reason=self.failure)
        return Vote(model=self.judge, **ruling.model_dump(include={"verdict", "p_pass", "reason"}))


def tally(claims: Sequence[Claim], ballots: Sequence[Ballot]) -> tuple[Ruling, ...]:
    """A pass or a fail needs more than half of all the seats. Some ballot must have rulings."""
    rulings = tuple(_ruling(claim, ballots) for claim in claims)
    if any(ruling.verdict != "pass" for ruling in rulings) or _is_majority(_whole(rulings)):
        return rulings
    # Each claim has a majority, yet most judges found fault with one claim or another.
    return tuple(_undecided(r, ballots) if _count(r)["pass"] < len(ballots) else r for r in rulings)


def decisive_failures(rulings: Sequence[Ruling]) -> list[str]:
    """What broke the judges whose votes could have made a verdict of an `unknown`."""
    could_pass = bool(rulings) and _is_majority(_whole(rulings, "error"))
    could_fail = any(
        _is_majority([vote.verdict in ("fail", "error") for vote in ruling.votes])
        for ruling in rulings
    )
    broken = (vote for ruling in rulings for vote in ruling.votes if vote.verdict == "error")
    return [f"{v.model}: {v.reason}" for v in broken] if could_pass or could_fail else []


def _ruling(claim: Claim, ballots: Sequence[Ballot]) -> Ruling:
    votes = tuple(ballot.vote(claim) for ballot in ballots)
    cast = [ruling for ballot in ballots if (ruling := ballot.on(claim))]
    mean = fmean(ruling.p_pass for ruling in cast)
    for side, bound in zip(_SIDES, (max, min), strict=True):
        if _is_majority([vote.verdict == side for vote in votes]):
            # One who can show its reason speaks for the majority.
            speaker = min((r for r in cast if r.verdict == side), key=lambda r: not r.evidence)
            p_pass = round(bound(mean, _EVEN), 3)
            return speaker.model_copy(update={"p_pass": p_pass, "votes": votes})
    ruling = cast[0].model_copy(update={"p_pass": round(mean, 3), "votes": votes})
    return ruling if _count(ruling)["unknown"] == len(votes) else _undecided(ruling, ballots)


def _undecided(ruling: Ruling, ballots: Sequence[Ballot]) -> Ruling:
    """An unknown that shows the evidence of every side."""
    cast = [own for ballot in ballots if (own := ballot.on(ruling.claim))]
    counts = ", ".join(f"{count} {verdict}" for verdict, count in _count(ruling).most_common())
    carried = _is_majority([vote.verdict == "pass" for vote in ruling.votes])
    lacking = "passes the whole requirement" if carried else "agrees on a pass or a fail"
    return Ruling(
        **ruling.model_dump(include={"claim", "p_pass", "votes", "by"}),
        verdict="unknown",
        reason=f"No majority of the judges {lacking} ({counts}).",
        evidence=tuple(dict.fromkeys(item for own in cast for item in own.evidence)),
    )


def _count(ruling: Ruling) -> Counter[str]:
    return Counter(vote.verdict for vote in ruling.votes)


def _whole(rulings: Sequence[Ruling], *also: str) -> list[bool]:
    """For each judge, whether it passed every claim."""
    by_judge = zip(*(ruling.votes for ruling in rulings), strict=True)
    return [all(vote.verdict in ("pass", *also) for vote in votes) for votes in by_judge]


def _is_majority(ayes: Sequence[bool]) -> bool:
    return 2 * sum(ayes) > len(ayes)
