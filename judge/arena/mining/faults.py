"""A report of what goes wrong, as a statement of what must work."""

import re

from judge.arena.mining.demand import Demand
from judge.arena.mining.wording import bare, does, sentence, stands_alone, substance, uncapitalised

_LONGEST_ERROR = 160
_EXCEPTION = re.compile(r"\b[A-Z]\w{0,40}(?:Error|Exception)\b.*")
_REPORTED = re.compile(
    r"(?P<subject>.{0,60}?)\b(?:(?:fail|crash|die|error)\w{0,3} with|throws?|raises?|gives?(?: me)?"
    r"|says|(?:i )?(?:just )?(?:get(?:ting)?|got))\b:? (?:an? )?(?P<error>.+)",
    re.IGNORECASE,
)
# The judge would take the file for one that the work must hold.
_NAMES_A_FILE = re.compile(r"\w[./]\w|`")
_OMITTED = re.compile(
    r"you(?:'ve)? (?:forgot(?:ten)?|missed|left out|dropped|ignored|omitted|skipped)(?: about)?"
    r" (?:to (?P<deed>.+)|(?P<thing>.+))"
    r"|(?P<subject>.+?) (?:is|are) (?:still )?(?:missing|gone)\b.*",
    re.IGNORECASE,
)
_DOES_NOT = re.compile(
    r"(?:(.{1,60}?) )?(?:still )?(doesn'?t|does not|won'?t|will not|never|no longer|don'?t|do not)"
    r" (?:even )?(.+)",
    re.IGNORECASE,
)
_FAILS = re.compile(
    r"(.{1,60}?)(?:'s| is| are)? (?:still )?(?:(?:fail|crash|hang)(?:e?s|ed|ing)?|broken?|breaks"
    r"|blew up|times out|freezes)((?: (?:on|when|with|if|for|in|as soon as) .+)?)(?: \w+)?",
    re.IGNORECASE,
)
_SYMPTOM = re.compile(
    r"\b(?:still|same|twice|empty|blank|hidden|unreadable|wrong|duplicat\w+|overlaps?|overwr\w+"
    r"|nothing|cut off|jumbled|exits|rejects|returns|shows|prints|ignores|skips|stops|instead"
    r"|[45]\d\ds|(?:a|gives) [45]\d\d"
    r"|upside down|out of order|broken|truncat\w+|disappear\w*|leaks?|deletes)\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"(?i)\b(?:i|you|your|we|me|she|he|thanks?|before|why|how|what|them|these|those|morning|yesterday)\b"
)
_IT = re.compile(r"(?i)(?:it|this|that|they)(?:'s|'re)?(?: still)?|still|")


def error_in(lines: list[str], request: str) -> Demand | None:
    """The line that best names a pasted error, as something that the work must run without."""
    named = [line for line in lines if _EXCEPTION.search(line)]
    if not (told := named[-1:] or [line for line in lines if not line.startswith("Traceback")]):
        return None
    line = told[0][: 2 * _LONGEST_ERROR]
    report, exception = _REPORTED.match(line), _EXCEPTION.search(line)
    if report and (":" in report["subject"] or _EXCEPTION.search(report["subject"])):
        report = None
    error = exception[0] if exception else report["error"] if report else line
    error = (
        re.split(r"\. +(?=[A-Z])", error)[0]
        .replace("`", "'")
        .lstrip(" │")
        .rstrip(" .")[:_LONGEST_ERROR]
    )
    subject = bare(report["subject"]).removesuffix("still").strip() if report else ""
    if not substance(subject) or _PERSONAL.search(subject):
        is_plain = request and not _NAMES_A_FILE.search(request)
        subject = f'The work on "{request}"' if is_plain else "The work"
    return Demand(sentence(f"{subject} runs without `{error}`"), line) if substance(error) else None


def fault(said: str, quote: str) -> Demand | None:
    """What a bare sentence of a complaint says is wrong. None for mere displeasure."""
    if omitted := _OMITTED.fullmatch(said):
        what = omitted[omitted.lastgroup or 0]
        text = f"The work {does(what) if omitted['deed'] else f'includes {uncapitalised(what)}'}."
        return Demand(text, quote, wanted=what) if stands_alone(what) else None
    if _PERSONAL.search(said):
        return None
    if (lack := _DOES_NOT.fullmatch(said)) and not re.search(r"\b(?:that|which)$", lack[1] or "x"):
        return _working(lack, quote)
    if fails := _FAILS.fullmatch(said):
        works = "pass" if fails[1].endswith("tests") else "work"
        verb = works if re.search(r"[^s]s$", fails[1]) else does(works)
        text = sentence(f"{_subject(fails[1])} {verb}{fails[2]}")
        return Demand(text, quote) if substance(fails[1] + fails[2]) else None
    if _SYMPTOM.search(said) and substance(said) >= 2:
        text = re.sub(r"(?i)^(?:it|this|that)\b", "The work", re.sub(r"(?i)\bstill ", "", said))
        return Demand(sentence(text.replace("The work's", "The work is")), quote, negate=True)
    return None


def _working(lack: re.Match[str], quote: str) -> Demand | None:
    subject, rest = lack[1] or "", lack[3].split(", ")[0]
    if not substance(f"{subject} {rest}") or (not subject and lack[2].lower().startswith("don")):
        return None
    if " and " in subject:
        return None
    as_it_is = re.fullmatch(r"(?i)never|no longer|don'?t|do not", lack[2])
    return Demand(sentence(f"{_subject(subject)} {rest if as_it_is else does(rest)}"), quote)


def _subject(words: str) -> str:
    return "The work" if _IT.fullmatch(words) else words.removesuffix(" still")
