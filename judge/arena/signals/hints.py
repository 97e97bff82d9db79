"""Which cues a remark really gives, and in what circumstances it was made."""

import re

from judge.arena.signals import languages
from judge.arena.signals.cues import CUES, NEGATED
from judge.arena.signals.prompting import prompting
from judge.arena.signals.remarks import Remark
from judge.assent import says_yes

_FAVOURABLE = ("works", "right", "admires", "cheer")
REPORTS = (*_FAVOURABLE, "cured", "fails", "still", "flawed", "wrong")
"""Cues that count only as statements of fact, not inside a request, a condition or a question."""
AT_THE_AGENT = re.compile(r"\byou(?:re?)?\b", re.I)
_OWN_ATTEMPT = re.compile(
    r"\b(?:let me|ill(?! ask| say)|i will|going to|would(?! you)|if|never|dont|should)\b[^,]{0,20}$"
)
# "The file you added" and "the date I mentioned" only name something.
_ONLY_NAMES = re.compile(r"\bthe \w+ (?:that )?$")
_OF_THE_USER = re.compile(r"(?:my|our|s?he|people|how (?:do|would|can)|what do i)\b")


def hints(remark: Remark) -> dict[str, str]:
    """The first clause that holds each cue or shows each circumstance, by its name."""
    foreign = languages.is_foreign(remark.words)
    return _cues(remark, foreign) | _circumstances(remark, foreign)


def _cues(remark: Remark, foreign: bool) -> dict[str, str]:
    found: dict[str, str] = {}
    tables = (languages.CUES, CUES) if foreign else (CUES,)
    for clause in remark.clauses:
        for name, cue in (pair for table in tables for pair in table.items()):
            if any(_counts(name, clause.plain, at) for at in cue.finditer(clause.plain)):
                found.setdefault(name, clause.quote)
    return found


def _counts(name: str, clause: str, found: re.Match[str]) -> bool:
    before = clause[: found.start()]
    if name == "again":
        return not _OWN_ATTEMPT.search(before)
    if name in ("you_did", "meant") and found[0].startswith(("i ", "you ")):
        return not _ONLY_NAMES.search(before) and (name == "meant" or not before.endswith("as "))
    if name == "undo":
        return not CUES["supposes"].search(clause)
    if name == "annoyed":
        aside = CUES["requests"].match(before) or _OF_THE_USER.match(clause)
        return not aside or bool(AT_THE_AGENT.search(clause))
    if name not in REPORTS:
        return True
    if name in _FAVOURABLE and (NEGATED.search(before) or clause.endswith("?")):
        return False
    if name in ("fails", "still", "wrong", "flawed") and CUES["cured"].search(clause):
        return False
    if CUES["question"].search(clause) and not clause.startswith("why"):
        return False
    return not (CUES["supposes"].search(before) or CUES["requests"].search(before))


def _circumstances(remark: Remark, foreign: bool) -> dict[str, str]:
    opening = remark.clauses[0].quote if remark.clauses else remark.error or ""
    holds = {
        **prompting(remark.reply),
        "yes": says_yes(opening),
        "stopped": remark.stopped,
        "foreign": foreign,
    }
    found = {name: opening for name, so in holds.items() if so}
    return found | ({"pasted": remark.error} if remark.error else {})
