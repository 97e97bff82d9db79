"""Grounds to abstain, whatever the odds. The weights know the usual case; these guard the rest."""

import re

import numpy as np

from judge.terms import stem, terms, words
from judge_modules.check.claims import is_english
from judge_modules.check.embedded import reasons
from judge_modules.check.embedded.reading import Floats
from judge_modules.check.embedded.shapes import is_unfinished
from judge_modules.check.embedded.signs import Signs
from judge_modules.check.embedded.weighing import DOES, FAULTY

_NEEDS_A_RUN = re.compile(
    r"\btests? (\w+ ){0,3}(pass(es)?|succeeds?|green)\b"
    r"|\b(passes|pass) (\w+ ){0,2}(tests|lint\w*)\b"
    r"|\b(runs?|builds?|compiles?|starts?|works?) (without|with no|cleanly|successfully|correctly)"
    r"|\b(loads?|responds?|finish\w*|completes?|runs?) (in|within) (under |less than )?\d",
    re.IGNORECASE,
)
_NEEDS_JUDGEMENT = re.compile(
    r"\b(user-friendly|intuitive|readable|maintainable|well[- ]\w+ed|idiomatic|elegant|efficient"
    r"|easy to|visually|high[- ]quality|is (the \w+ )?(correct|clean)|in English)\b"
    r"|\b(accuracy|f1|auc|rmse|coverage|latency)\b[^.]{0,25}"
    r"\b(at least|above|below|over|under|exceeds?|than) \d"
    # The length of a piece of writing is no number that its code would hold.
    r"|\b(under|below|within|than|at (least|most)) \w+ (words|sentences|paragraphs)\b",
    re.IGNORECASE,
)
_COUNTS_OR_DENIES = re.compile(r"\b(at (least|most)|(more|fewer) than|no|not|never|only)\b")
_OF_A_KIND = re.compile(
    r"\b(contains?|has|includes?|uses) (an? |the )?(\w+ )?(table|chart|formula)"
)
_SWITCHED_OFF = re.compile(r"\b(disabled|(turned|switched) off|not (enabled|allowed|supported))\b")
_TAKES_IT_BACK = re.compile(r"\b(did not|not (yet|done)|no \w+ (was|were))\b|: *(null|NaN)\b", re.I)
_FORM_WORDS = frozenset(
    terms(
        """section column row table sheet field key header heading list entry line report result
        summary mention state describe explain document example sample named called value set"""
    )
)
_OPPOSITES = (
    ("asc", "desc"), ("min", "max"), ("upper", "lower"), ("ceil", "floor"), ("oldest", "newest"),
    ("encrypt", "decrypt"), ("median", "mean"),
)  # fmt: skip
_SAVED = re.compile(
    r"((?!and )[\w'-]+ ){1,5}(is|are|must be|should be) ((generated|created) and )?"
    r"(saved|stored|written|exported|delivered|handed in) (as|in|to|under|at)\W*"
)
_FILLER = 0.2
_HELD = 0.6
_WELL_COVERED = 0.8


def beyond_reading(text: str, has_command: bool) -> str | None:
    """Why a claim cannot be settled from words and structure at all, if it cannot."""
    if has_command or _NEEDS_A_RUN.search(text):
        return "Reading the code cannot settle this, and no run of it did."
    if not is_english(text):
        return "Only a remote model reads languages other than English; name one with --model."
    if _NEEDS_JUDGEMENT.search(text):
        return "This takes judgement; name a remote model with --model."
    return None


def says_only_saved(text: str) -> bool:
    """Whether a claim, less its path, reads like "The model is saved as"."""
    return _SAVED.fullmatch(text) is not None


def is_only_saved(signs: Signs) -> bool:
    """Whether a sound file is all that a claim needs."""
    plain = all(anchor.found or anchor.kind == "noun" for anchor in signs.anchors)
    return bool(signs.scope.artefacts) and plain and says_only_saved(signs.claim)


def against_a_pass(signs: Signs, roles: Floats) -> str | None:
    """What stands in the way of a pass, if anything does."""
    if missing := reasons.lacking(signs):
        return f"What was read lacks {reasons.listed(missing)}."
    does = (roles[:, DOES] + 0.01) * signs.by_line["proof"]
    best = signs.lines[int(does.argmax())]
    if signs.scope.in_artefact:
        return _against_an_artefact(signs)
    if not best.passage.understood:
        return "The graph does not parse this file, so stubs and dead code in it go unseen."
    if _SWITCHED_OFF.search(signs.claim) and not signs.by_line["switched_off"][does.argmax()]:
        return "The claim is that something is off, and words do not show that."
    if opposite := _opposite(signs.claim, best.passage.text):
        return f"The code says `{opposite}`."
    return _behind_a_flag(signs, best.passage.text)


def against_a_fail(signs: Signs, roles: Floats) -> str | None:
    """What stands in the way of a fail. A fault elsewhere in the work is no ground for one."""
    if reasons.culprit(signs, roles) or reasons.wrong_value(signs, roles) or reasons.lacking(signs):
        return None
    if _COUNTS_OR_DENIES.search(signs.claim) and roles[:, FAULTY].max() < _HELD:
        return "This may hold because something is not there."
    if signs.by_line["proof_words"][0] > _WELL_COVERED and roles[:, FAULTY].max() < _HELD:
        return "The claim's words are there, and no fault was found."
    return None


def _against_an_artefact(signs: Signs) -> str | None:
    if _COUNTS_OR_DENIES.search(signs.claim) or _OF_A_KIND.search(signs.claim):
        return "Words do not show how much a file holds, or in what form."
    # What a file's name already says, its content need not repeat.
    said = _FORM_WORDS.union(terms(" ".join(signs.scope.artefacts)))
    telling = np.array([stem(word) not in said for word in signs.reading.words], dtype=bool)
    telling &= signs.reading.weights > _FILLER
    held = signs.words_held > _HELD
    absent = [a.text for a in signs.anchors if a.kind == "noun" and not a.found and not a.optional]
    lost = [signs.reading.words[n] for n in np.flatnonzero(telling & ~held.any(axis=0))]
    if absent or (len(lost) > telling.sum() / 2 and not is_only_saved(signs)):
        return f"The file does not have the words {', '.join(absent or lost)}."
    for n in np.flatnonzero(held[:, signs.reading.weights > _FILLER].any(axis=1)):
        nearby = " ".join(line.text for line in signs.lines[n : n + 2])
        if is_unfinished(nearby) or _TAKES_IT_BACK.search(signs.lines[n].text):
            return f"Line {signs.lines[n].number} may be only a placeholder."
    return None


def _opposite(claim: str, code: str) -> str | None:
    def has(text: str, start: str) -> bool:
        return any(word in (start, f"{start}ending", f"{start}imum") for word in words(text))

    for pair in _OPPOSITES:
        for asked, other in (pair, pair[::-1]):
            if (
                has(claim, asked)
                and not has(claim, other)
                and has(code, other)
                and not has(code, asked)
            ):
                return other
    return None


def _behind_a_flag(signs: Signs, code: str) -> str | None:
    for flag in re.findall(r"\bif \(?([A-Z][A-Z_\d]+)\b", code):
        if any(re.search(rf"\b{flag}\b[^=]*= *(?i:false|0)\b", line.text) for line in signs.lines):
            return f"It depends on `{flag}`, which is off."
    return None
