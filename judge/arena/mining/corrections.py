"""A sentence that says what is right, as a statement about the work."""

import re

from judge.arena.mining.demand import Demand
from judge.arena.mining.wording import bare, does, sentence, stands_alone, substance, uncapitalised

_VERBS = (
    "use|keep|put|write|make|add|remove|delete|drop|leave|include|exclude|sort|order|group|return"
    "|print|show|hide|save|store|name|call|rename|set|read|follow|indent|format|round|filter|send"
    "|move|restore|replace|switch|stick|convert|compress|list|mention|address|sign|start|test|log"
    "|raise|throw|import|export|install|translate|spell|cite|limit|skip|split|count|target|run"
)
_IMPERATIVE = re.compile(rf"(?:always |only )?((?:{_VERBS}) (?!(?:is|are|was|only|me)\b).+)", re.I)
_SAYS_SO = re.compile(
    r"""(?:(?:i|we)(?:'m|'re|[ ]am|[ ]was)?[ ](?:(?:only|clearly|specifically|already)[ ])?
      (?:meant?|said|told[ ]you(?:[ ]earlier)?|ask(?:ed|ing)[ ](?:for|about)|want(?:ed)?|need(?:ed)?
        |specified|requested|talking[ ]about|prefer|(?:always[ ])?use|on)
      |the[ ]request[ ]was)[:,]?[ ](?:to[ ])?(.+)
    |(.+)[ ]is[ ]what[ ]i[ ](?:meant|wanted|asked[ ]for|had[ ]in[ ]mind)""",
    re.IGNORECASE | re.VERBOSE,
)
_CONTRAST = re.compile(r"(.+?)(?:,? (?:and )?not|,? instead of|,? rather than|, never) (.+)", re.I)
_REVERSED = re.compile(r"(?:not|don't use|do not use) (.+?)(?:,? but|,) (?:just )?(.+)", re.I)
_MODAL = re.compile(
    r"(?:(.{1,60}?) )?(?:should|must|(?:needs?|has|have|ought"
    r"|(?:is|are|was|were) (?:supposed|meant)) to)(n't| not| never)? (.+)",
    re.IGNORECASE,
)
_FORBIDS = re.compile(
    r"(?:don'?t|do not|never) (?:ever )?(?P<verb>.+)|stop using (?P<used>.+)"
    r"|stop (?P<doing>\w+ing .+)"
    r"|(?:no(?: more)?|avoid|without|i (?:didn't ask for|never (?:wanted|asked for)|don't want))"
    r" (?P<thing>.+)",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"(?:it|that|this|they|those|these|you)(?:'s|'re)?(?: (?:is|are|was))?\b ?", re.I
)
_HAS_A_VERB = re.compile(
    r"\b(?:is|are|was|were|goes|go|belongs?|lives?|comes?|has|means|\w+'(?:s|re|m))\b"
)
_PLACE = re.compile(r"(?:only )?(?:in|on|by|at|for|to|from|under|with|as|per|before|after) ", re.I)
_FACT = re.compile(
    r"(?:the|my|our|her|his) [\w ./-]{1,40} (?:is|are|goes|go|lives|belongs|comes)"
    r" (?!not |wrong)\S.*",
    re.IGNORECASE,
)
_LITERAL = re.compile(r"[\d`\"/_]|\w\.\w|[a-z][A-Z]")


def corrected(said: str, quote: str) -> Demand | None:
    """What a bare sentence demands. None if it only says that something is wrong."""
    asked = _SAYS_SO.fullmatch(said)
    if re.match(r"(?i)i (?:said|mentioned|told you) (?:that|this|so)\b", said):
        return None
    said = bare(asked[1] or asked[2]) if asked else said
    if turned := _REVERSED.fullmatch(said):
        return _asking(bare(turned[2]), turned[1], quote, named=True)
    if ban := _FORBIDS.fullmatch(said):
        return _forbidding(ban, quote)
    if modal := _MODAL.fullmatch(said):
        return _obliging(modal, quote)
    if (contrast := _CONTRAST.fullmatch(said)) and not _is_a_denial(contrast[1]):
        return _asking(contrast[1], contrast[2], quote, named=True)
    only = bool(re.fullmatch(r"(?i)only (?!i ).+|.+ only", said))
    return _asking(said, "", quote, named=bool(asked) or only)


def fact(said: str, quote: str) -> Demand | None:
    """For a correction that demands nothing outright: "The SKU is in column B"."""
    if not _FACT.fullmatch(said) or "problem" in said or substance(said) < 2:
        return None
    return Demand(f"The work assumes that {uncapitalised(said)}.", quote, wanted=said)


def _is_a_denial(start: str) -> bool:
    """In "this is not a list", nothing is offered in its place."""
    return bool(re.search(r"(?i)(?:\b(?:is|are|was|were|am|do|does|did|still)|'s|'re|'m)$", start))


def _asking(wanted: str, unwanted: str, quote: str, *, named: bool) -> Demand | None:
    """`named` says that even a bare phrase is known to be what the user wants."""
    order = _IMPERATIVE.fullmatch(wanted)
    if not order and (not named or re.match(r"(?i)(?:you|i|why|what)\b", wanted)):
        return None
    if order:
        wanted = order[1]
        about = re.sub(r"(?i)^it (?=\w)", "", wanted.partition(" ")[2])
        text = f"The work {does(wanted)}"
    else:
        wanted = about = _PRONOUN.sub("", wanted, count=1) if _PRONOUN.match(wanted) else wanted
        text = _stated(wanted)
    if not stands_alone(about):
        return None
    return Demand(sentence(text + _instead(unwanted)), quote, wanted=wanted, unwanted=unwanted)


def _stated(phrase: str) -> str:
    if _HAS_A_VERB.search(phrase):
        return f"The work assumes that {uncapitalised(phrase)}"
    if _PLACE.match(phrase):
        return f"The work does it {uncapitalised(phrase)}"
    return f"The work uses {uncapitalised(phrase)}"


def _instead(unwanted: str) -> str:
    """The embedded check looks for each number and name, and would miss one that must be gone."""
    return f", not {unwanted}" if substance(unwanted) and not _LITERAL.search(unwanted) else ""


def _forbidding(ban: re.Match[str], quote: str) -> Demand | None:
    what = re.split(r", | - ", ban[ban.lastgroup or 0])[0]
    if not stands_alone(what) or (ban["thing"] and _HAS_A_VERB.search(what)):
        return None
    verb = {"verb": "", "doing": "involve "}.get(ban.lastgroup or "", "use ")
    return Demand(f"The work does not {verb}{what}.", quote, unwanted=what)


def _obliging(modal: re.Match[str], quote: str) -> Demand | None:
    subject, denied, rest = modal[1] or "it", bool(modal[2]), modal[3]
    contrast = _CONTRAST.fullmatch(rest)
    rest, unwanted = contrast.groups() if contrast else (rest.split(", ")[0], "")
    if re.search(r"(?i)\b(?:i|we|me|you've)\b", subject) or not stands_alone(rest):
        return None
    subject = "The work" if _PRONOUN.fullmatch(subject) else subject
    text = sentence(f"{subject} must {'not ' * denied}{rest}{_instead(unwanted)}")
    if denied:
        return Demand(text, quote, unwanted=f"{subject} {rest}")
    return Demand(text, quote, wanted=f"{subject} {rest}", unwanted=unwanted)
