"""Whether a remark asks for what the user has asked for before."""

import re
from typing import NamedTuple

from judge.arena.signals.remarks import Remark
from judge.terms import terms

_FILLER = frozenset(
    terms("please pls just me my us our need want again now still said asked get keep going next")
)
_PARTICULAR = re.compile(r"(?<=\w )[A-Z]\w+|\d+|(?<=[/`])\w+")
_RECALLS = re.compile(r"(?:as|like) i (?:asked|said)|i (?:still|just) (?:need|want)")


class Overlap(NamedTuple):
    """How a remark compares with the earlier request that it is most like."""

    kept: float = 0
    """The share of the request's terms that it repeats."""
    added: float = 1
    """The share of its own terms that are new."""
    swapped: bool = False
    """A name or a number has taken another's place, which makes it another request."""


def overlap_of(remark: Remark) -> Overlap:
    """With the likest of the last few turns."""
    said = " ".join(clause.quote for clause in remark.clauses)
    now, particulars = set(terms(said)) - _FILLER, _particulars(said)
    found = [Overlap()]
    for age, request in enumerate(remark.earlier):
        # "Run the tests" comes back in any long session, with other work between.
        if now and len(then := set(terms(request)) - _FILLER) >= (3 if age else 2):
            new = now - then
            swapped = bool(new & particulars and (then - now) & _particulars(request))
            found.append(Overlap(len(now & then) / len(then), len(new) / len(now), swapped))
    return max(found, key=lambda overlap: overlap.kept - overlap.added)


def repeats(remark: Remark, overlap: Overlap) -> bool:
    """Whether it asks for the same thing in much the same words, or says that it does."""
    recalls = any(_RECALLS.match(clause.plain) for clause in remark.clauses)
    if overlap.kept >= 0.5 and (recalls or overlap.added == 0):
        return True
    return overlap.kept > 0.7 and overlap.added < 0.35 and not overlap.swapped


def _particulars(text: str) -> set[str]:
    return set(terms(" ".join(_PARTICULAR.findall(text))))
