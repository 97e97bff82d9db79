"""Decide a remark's signals from its cues and its context, and say when that is in doubt."""

import re
from dataclasses import dataclass

from judge.arena.signal import Kind
from judge.arena.signals.cues import CUES
from judge.arena.signals.hints import AT_THE_AGENT, REPORTS, hints
from judge.arena.signals.remarks import Remark
from judge.arena.signals.repeats import Overlap, overlap_of, repeats

_SHORT, _BRIEF = 6, 3
_REACTIONS = (*REPORTS, "pasted", "thanks", "annoyed", "meant", "contrast", "undo", "again", "but")
_GIVES_A_FACT = re.compile(r"\bmy (?:\w+ ){0,2}(?:id|name|number|email|address|code) is\b")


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
    cues, overlap = hints(remark), overlap_of(remark)
    if repeats(remark, overlap) and not _is_prompted(cues, overlap):
        cues["repeats"] = max((clause.quote for clause in remark.clauses), key=len)
    kinds = _against(cues) or _in_favour(cues)
    return Reading(remark, cues, overlap, kinds, _is_sure(remark, cues, overlap, kinds))


def ruled_out(reading: Reading) -> set[Kind]:
    """What an answer to the agent only resembles: it is on the request's subject, and agrees."""
    barred: set[Kind] = {"retry"} if "asked" in reading.cues else set()
    if _is_answer(reading.cues) or _is_go_ahead(reading.cues):
        barred.add("confirmation")
    return barred - reading.kinds.keys()


def _first(cues: dict[str, str], *names: str) -> str | None:
    return next((cues[name] for name in names if name in cues), None)


def _is_answer(cues: dict[str, str]) -> bool:
    """Whether the agent was waiting for a choice or a go-ahead, with no work to be judged yet."""
    return "asked" in cues and "asked_for_result" not in cues and "delivered" not in cues


def _is_go_ahead(cues: dict[str, str]) -> bool:
    return "asked" in cues and "asked_for_result" not in cues and "go_ahead" in cues


def _is_prompted(cues: dict[str, str], overlap: Overlap) -> bool:
    """An answer is bound to be on the request's subject. Only the whole request again is none."""
    insists = overlap.kept > 0.7 and _first(cues, "requests", "question")
    return "asked" in cues and (not insists or bool(_first(cues, "yes", "asked_to_repeat")))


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
    if _is_answer(cues) and not _first(cues, "stopped", "no", "contrast", "you_did"):
        return None
    if "meant" in cues and cues["meant"] not in (cues.get("right"), cues.get("again")):
        return None if _is_repeated(cues) else cues["meant"]
    if _is_answer(cues) and "stopped" not in cues:
        return None
    if "asked" in cues and not _first(cues, "asked_for_result", "stopped"):
        # A "no" or a "don't" turns down what was offered.
        return _first(cues, "contrast", "undo")
    objects = _first(cues, "no", "you_did", "wrong", "stopped")
    directs = _first(cues, "instead", "requests") if "again" not in cues else None
    pleased = _first(cues, "admires", "works", "right", "excuses", "moves_on", "thanks", "go_ahead")
    hinted = _first(cues, "forbids") or (objects and (directs or _bare_objection(cues)))
    return _first(cues, "contrast", "undo") or (None if pleased else hinted)


def _bare_objection(cues: dict[str, str]) -> str | None:
    """A "no" that goes on, and not to report a failure, says what is right."""
    goes_on = len(cues.get("no", "").split()) > 2
    other = _first(cues, *REPORTS, "again", "annoyed", "thanks", "pasted", "excuses", "closing")
    return cues["no"] if goes_on and not other else None


def _complaint(cues: dict[str, str], corrected: bool) -> str | None:
    if _first(cues, "elsewhere", "own_change"):
        return None
    if corrected:
        apart = cues.get("fails") != _first(cues, "meant", "contrast", "undo")
        return _first(cues, "annoyed", "pasted", *(("fails",) if apart else ()))
    if _is_answer(cues):
        return cues.get("annoyed") if AT_THE_AGENT.search(cues.get("annoyed", "")) else None
    if "repeats" in cues and "requests" in cues:
        return _first(cues, "annoyed")
    still = () if cues.get("still") == _first(cues, "works", "right", "again") else ("still",)
    bare_no = ("no",) if "asked_for_result" in cues and "again" not in cues else ()
    # What follows "thanks, but" is bad news, unless it asks for something.
    asks = _first(cues, "requests", "question", "in_advance")
    polite = _first(cues, "thanks", "works", "cheer") and not asks
    but = ("but",) if polite and "excuses" not in cues else ()
    return _first(cues, "fails", "annoyed", "pasted", "wrong", "flawed", *still, *bare_no, *but)


def _is_repeated(cues: dict[str, str]) -> bool:
    return "repeats" in cues and not _first(cues, "contrast", "no", "you_did")


def _retry(cues: dict[str, str]) -> str | None:
    if "again" in cues and not _first(cues, "redirects", "admires", "own_change"):
        return cues["again"]
    other = _first(cues, *REPORTS, "yes", "thanks", "moves_on", "own_change", "go_ahead")
    return cues.get("repeats") if not other or cues.get("requests") == other else None


def _in_favour(cues: dict[str, str]) -> dict[Kind, str]:
    if (_is_answer(cues) and "admires" not in cues) or _is_go_ahead(cues):
        return {"praise": cues["warm"]} if "warm" in cues and "in_advance" not in cues else {}
    agrees = "asked" in cues and "yes" in cues and "asked_for_result" not in cues
    right = () if agrees or _first(cues, "excuses", "no", "go_ahead") else ("right",)
    confirmation = _first(cues, "works", "cured", *right)
    if not confirmation and "asked_for_result" in cues and "requests" not in cues:
        confirmation = cues.get("yes")
    praise = _first(cues, "admires", "warm")
    in_passing = _first(cues, "requests", "moves_on", "question", "excuses", "go_ahead")
    if not (praise or in_passing or agrees):
        praise = cues.get("thanks") or (None if confirmation else cues.get("cheer"))
    found: dict[Kind, str | None] = {
        "confirmation": confirmation,
        "praise": None if "in_advance" in cues else praise,
    }
    return {kind: quote for kind, quote in found.items() if quote}


def _is_plain_answer(remark: Remark, cues: dict[str, str]) -> bool:
    """A yes, a fact about the user or a few words, with nothing that could be a reaction."""
    if _first(cues, "asked_for_result", "stopped", "foreign", *_REACTIONS):
        return False
    gives = bool(_GIVES_A_FACT.search(remark.words))
    if "asked" not in cues:
        return gives and remark.words.startswith(("sure", "of course", "certainly"))
    if "delivered" in cues:
        return gives or ("yes" in cues and bool(_first(cues, "go_ahead", "requests")))
    brief = len(remark.words.split()) <= _BRIEF and not AT_THE_AGENT.search(remark.words)
    return gives or "yes" in cues or (brief and not _first(cues, "requests", "question"))


def _is_sure(
    remark: Remark, cues: dict[str, str], overlap: Overlap, kinds: dict[Kind, str]
) -> bool:
    """Only where there is little room for anything that the cues did not see."""
    if not remark.clauses:
        return True
    if "retry" in kinds and overlap == Overlap(1, 0) and "asked" not in cues:
        return True
    short = len(remark.words.split()) <= _SHORT and "foreign" not in cues
    if not kinds:
        if _is_plain_answer(remark, cues):
            return True
        calm = not _first(cues, *REPORTS, "thanks", "annoyed", "meant", "again", "you_did", "no")
        asks = len(remark.clauses) == 1 and CUES["requests"].match(remark.words)
        plain = "moves_on" in cues and bool(asks)
        return calm and (plain or (short and bool(_first(cues, "go_ahead", "excuses"))))
    clear = _first(cues, "works", "fails", "meant", "again", "warm")
    if len(remark.words.split()) <= _BRIEF:
        clear = clear or _first(cues, "thanks", "admires")
    alone = len(kinds) == len(remark.clauses) == 1 and not {"still", "again"} <= cues.keys()
    return short and alone and bool(clear) and "asked" not in cues
