"""Decide a remark's signals from its cues and its context, and say when that is in doubt."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from judge.arena.signal import Kind
from judge.arena.signals import languages
from judge.arena.signals.cues import CUES, NEGATED
from judge.arena.signals.remarks import Remark
from judge.assent import asks_for_assent, says_yes
from judge.terms import terms

_FAVOURABLE = ("works", "right", "admires", "cheer")
_REPORTS = (*_FAVOURABLE, "cured", "fails", "still", "flawed", "wrong")
"""Cues that count only as statements of fact, not inside a request, a condition or a question."""
_FILLER = frozenset(terms("please pls just me my us our need want again now still said asked get"))
_ASKS_FOR_A_RESULT = re.compile(
    r"\b(?:work|fix|help|solve|better|look|what you (?:want|had|need|meant))", re.I
)
_OFFERS_MORE = re.compile(r"\b(?:anything else|further)\b", re.I)
_DONE = re.compile(r"\b(?:here(?:'s| is| are)|i(?:'ve| have)? \w+ed|done|now)\b|^\w+ed\b", re.I)
_AT_THE_AGENT = re.compile(r"\byour?\b", re.I)
_OWN_ATTEMPT = re.compile(r"\b(?:let me|ill(?! ask| say)|i will|if|never|dont|should)\b[^,]{0,20}$")
_SHORT = 6


class Overlap(NamedTuple):
    """How a remark compares with the earlier request that it is most like."""

    kept: float = 0
    """The share of the request's terms that it repeats."""
    added: float = 1
    """The share of its own terms that are new."""
    renumbered: bool = False


@dataclass(frozen=True)
class Reading:
    """What the rules make of a remark."""

    remark: Remark
    cues: dict[str, str]
    """The first clause that holds each cue or shows each circumstance."""
    overlap: Overlap
    kinds: dict[Kind, str]
    """With their quotes, the main one first."""
    sure: bool


def read_by_rule(remark: Remark) -> Reading:
    """The signals in a remark, as far as its wording tells."""
    cues, overlap = _cues(remark) | _circumstances(remark), _overlap(remark)
    if overlap.kept >= 0.6 and overlap.added <= 0.34 and not overlap.renumbered:
        cues["repeats"] = max((clause.quote for clause in remark.clauses), key=len)
    kinds = _against(cues) or _in_favour(cues)
    return Reading(remark, cues, overlap, kinds, _is_sure(remark, cues, overlap, kinds))


def _cues(remark: Remark) -> dict[str, str]:
    found: dict[str, str] = {}
    tables = (languages.CUES, CUES) if languages.is_foreign(remark.words) else (CUES,)
    for clause in remark.clauses:
        for name, cue in (pair for table in tables for pair in table.items()):
            if any(_counts(name, clause.plain, at) for at in cue.finditer(clause.plain)):
                found.setdefault(name, clause.quote)
    return found


def _counts(name: str, clause: str, found: re.Match[str]) -> bool:
    before = clause[: found.start()]
    if name == "again":
        return not _OWN_ATTEMPT.search(before)
    if name not in _REPORTS:
        return True
    if name in _FAVOURABLE and (NEGATED.search(before) or clause.endswith("?")):
        return False
    if name in ("fails", "still") and CUES["cured"].search(clause):
        return False
    if CUES["question"].search(clause) and not clause.startswith("why"):
        return False
    return not (CUES["supposes"].search(before) or CUES["requests"].search(before))


def _circumstances(remark: Remark) -> dict[str, str]:
    opening = remark.clauses[0].quote if remark.clauses else remark.error or ""
    last = remark.reply.rstrip()[-200:]
    asks = "?" in last.rpartition("\n\n")[2] or (
        "confirm" in last.lower() and asks_for_assent(last)
    )
    asks = asks and not _OFFERS_MORE.search(last)
    holds = {
        "asked": asks,
        "asked_for_result": asks and _ASKS_FOR_A_RESULT.search(last.rpartition(". ")[2]),
        "delivered": _DONE.search(remark.reply),
        "apologised": "sorry" in remark.reply.lower() or "apolog" in remark.reply.lower(),
        "offered_more": _OFFERS_MORE.search(last),
        "yes": says_yes(opening),
        "stopped": remark.stopped,
        "foreign": languages.is_foreign(remark.words),
    }
    found = {name: opening for name, so in holds.items() if so}
    return found | ({"pasted": remark.error} if remark.error else {})


def _overlap(remark: Remark) -> Overlap:
    now = set(terms(" ".join(clause.quote for clause in remark.clauses))) - _FILLER
    found = [Overlap()]
    for age, request in enumerate(remark.earlier):
        # "Run the tests" comes back in any long session, with other work between.
        if now and len(then := set(terms(request)) - _FILLER) >= (3 if age else 1):
            new = now - then
            renumbered = any(map(str.isdigit, new)) and any(map(str.isdigit, then - now))
            found.append(Overlap(len(now & then) / len(then), len(new) / len(now), renumbered))
    return max(found, key=lambda overlap: overlap.kept - overlap.added)


def _first(cues: dict[str, str], *names: str) -> str | None:
    return next((cues[name] for name in names if name in cues), None)


def _is_answer(cues: dict[str, str]) -> bool:
    """Whether the agent was waiting for a choice or a go-ahead, with no work to be judged yet."""
    return "asked" in cues and "asked_for_result" not in cues and "delivered" not in cues


def _against(cues: dict[str, str]) -> dict[Kind, str]:
    correction, again = _correction(cues), _retry(cues)
    complaint = _complaint(cues, corrected=bool(correction))
    found: dict[Kind, str | None] = {
        "correction": correction,
        "complaint": complaint,
        "retry": None if correction else again,
    }
    return {kind: quote for kind, quote in found.items() if quote}


def _correction(cues: dict[str, str]) -> str | None:
    if "own_change" in cues:
        return None
    if "meant" in cues and not _is_repeated(cues):
        return cues["meant"]
    if _is_answer(cues) and "stopped" not in cues:
        return None
    objects = _first(cues, "no", "you_did", "wrong", "stopped")
    directs = _first(cues, "instead", "requests") if "again" not in cues else None
    pleased = _first(cues, "admires", "works", "right", "excuses", "moves_on")
    hinted = _first(cues, "forbids") or (objects and (directs or _bare_objection(cues)))
    return _first(cues, "contrast", "undo") or (None if pleased else hinted)


def _bare_objection(cues: dict[str, str]) -> str | None:
    """A "no" that goes on, and not to report a failure, says what is right."""
    goes_on = len(cues.get("no", "").split()) > 2
    other = _first(cues, *_REPORTS, "again", "annoyed", "thanks", "pasted", "offered_more")
    return cues["no"] if goes_on and not other else None


def _complaint(cues: dict[str, str], corrected: bool) -> str | None:
    if _first(cues, "elsewhere", "own_change"):
        return None
    if corrected:
        return _first(cues, "annoyed", "fails", "pasted")
    if _is_answer(cues):
        return cues.get("annoyed") if _AT_THE_AGENT.search(cues.get("annoyed", "")) else None
    if "repeats" in cues and "requests" in cues:
        return _first(cues, "annoyed")
    still = () if _first(cues, "works", "right", "again") else ("still",)
    bare_no = ("no",) if "asked_for_result" in cues else ()
    return _first(cues, "fails", "annoyed", "pasted", "wrong", "flawed", *still, *bare_no)


def _is_repeated(cues: dict[str, str]) -> bool:
    return "repeats" in cues and not _first(cues, "contrast", "no", "you_did")


def _retry(cues: dict[str, str]) -> str | None:
    if "again" in cues and not _first(cues, "redirects", "works", "right", "cured"):
        return cues["again"]
    other = _first(cues, *_REPORTS, "yes", "thanks", "moves_on", "own_change", "go_ahead")
    return cues.get("repeats") if not other or cues.get("requests") == other else None


def _in_favour(cues: dict[str, str]) -> dict[Kind, str]:
    assents = "go_ahead" in cues or (_is_answer(cues) and "admires" not in cues)
    if assents:
        return {}
    confirmation = _first(cues, "works", "cured", *(() if "excuses" in cues else ("right",)))
    if not confirmation and "asked_for_result" in cues and "requests" not in cues:
        confirmation = cues.get("yes")
    praise = _first(cues, "admires", "warm")
    if not (praise or confirmation or _first(cues, "requests", "moves_on", "question", "excuses")):
        praise = _first(cues, "thanks", "cheer")
    found: dict[Kind, str | None] = {
        "confirmation": confirmation,
        "praise": None if "in_advance" in cues else praise,
    }
    return {kind: quote for kind, quote in found.items() if quote}


def _is_sure(
    remark: Remark, cues: dict[str, str], overlap: Overlap, kinds: dict[Kind, str]
) -> bool:
    """Only where there is little room for anything that the cues did not see."""
    if not remark.clauses:
        return True
    if "retry" in kinds and overlap == Overlap(1, 0):
        return True
    short = len(remark.words.split()) <= _SHORT and "foreign" not in cues
    if not kinds:
        calm = not _first(cues, *_REPORTS, "thanks", "annoyed", "meant", "again", "you_did", "no")
        plain = "moves_on" in cues and "requests" in cues and len(remark.clauses) == 1
        return calm and (plain or (short and bool(_first(cues, "go_ahead", "excuses"))))
    clear = _first(cues, "works", "thanks", "admires", "fails", "meant", "again")
    return short and len(kinds) == len(remark.clauses) == 1 and bool(clear) and "asked" not in cues
