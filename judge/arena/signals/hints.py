"""Which cues a remark really gives, and in what circumstances it was made."""

import re

from judge.arena.signals import languages
from judge.arena.signals.cues import CUES, NEGATED
from judge.arena.signals.remarks import Remark
from judge.assent import says_yes

_FAVOURABLE = ("works", "right", "admires", "cheer")
REPORTS = (*_FAVOURABLE, "cured", "fails", "still", "flawed", "wrong")
"""Cues that count only as statements of fact, not inside a request, a condition or a question."""
_ASKS_FOR_A_RESULT = re.compile(
    r"\b(?:work|fix|help|solve|better|look|what you (?:want|had|need|meant))", re.I
)
_ASKS_FOR_FACTS = re.compile(r"\b(?:please|could you) (?:provide|confirm|specify|share)\b", re.I)
_OFFERS_MORE = re.compile(r"\b(?:anything else|further)\b", re.I)
_DONE = re.compile(r"\b(?:here(?:'s| is| are)|i(?:'ve| have)? \w+ed|done|now)\b|^\w+ed\b", re.I)
AT_THE_AGENT = re.compile(r"\byour?\b", re.I)
_OWN_ATTEMPT = re.compile(r"\b(?:let me|ill(?! ask| say)|i will|if|never|dont|should)\b[^,]{0,20}$")
_OF_THE_USER = re.compile(r"(?:my|our|how (?:do|would|can)|what do i)\b")


def hints(remark: Remark) -> dict[str, str]:
    """The first clause that holds each cue or shows each circumstance, by its name."""
    return _cues(remark) | _circumstances(remark)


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
    if name == "undo":
        return not CUES["supposes"].search(clause)
    if name == "annoyed":
        aside = CUES["requests"].match(before) or _OF_THE_USER.match(clause)
        return not aside or bool(AT_THE_AGENT.search(clause))
    if name not in REPORTS:
        return True
    if name in _FAVOURABLE and (NEGATED.search(before) or clause.endswith("?")):
        return False
    if name in ("fails", "still", "wrong") and CUES["cured"].search(clause):
        return False
    if CUES["question"].search(clause) and not clause.startswith("why"):
        return False
    return not (CUES["supposes"].search(before) or CUES["requests"].search(before))


def _circumstances(remark: Remark) -> dict[str, str]:
    opening = remark.clauses[0].quote if remark.clauses else remark.error or ""
    last = remark.reply.rstrip()[-200:]
    asks = "?" in last.rpartition("\n\n")[2] or bool(_ASKS_FOR_FACTS.search(remark.reply))
    asks = asks and not _OFFERS_MORE.search(last)
    holds = {
        "asked": asks,
        "asked_for_result": asks and _ASKS_FOR_A_RESULT.search(last.rpartition(". ")[2]),
        "delivered": _DONE.search(remark.reply),
        "apologised": "sorry" in remark.reply.lower() or "apolog" in remark.reply.lower(),
        "closing": _OFFERS_MORE.search(last) and "?" in last,
        "yes": says_yes(opening),
        "stopped": remark.stopped,
        "foreign": languages.is_foreign(remark.words),
    }
    found = {name: opening for name, so in holds.items() if so}
    return found | ({"pasted": remark.error} if remark.error else {})
