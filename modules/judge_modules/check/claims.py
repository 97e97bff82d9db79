"""Split a requirement into claims, by rule: a model call for this would double the cost."""

import re

from judge.case import Claim
from judge.context import Context
from judge.documents import kind_by_name
from judge.idleness import work
from judge.mentions import LAST_WORDS, NamedPath, named_paths
from judge.terms import STOP_WORDS, terms, words

_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|\([^()]*\)|\b(?:e\.g|i\.e|etc|vs)\.")
# A clause is cut off only where it has a subject and a verb of its own.
_BREAK = re.compile(
    r"(?<=[.!?])\s+(?=[A-Z\0])"
    r"|(?:;|,? and)\s+(?=(?:the|a|an|each|every|all) (?:[\w-]+ ){1,4}(?:is|are|must|should) )"
)
_LEANS_BACK = re.compile(r"(it|its|they|their|this|these|that|such|both|otherwise)\b", re.I)
_CLAUSE_OF_ITS_OWN = re.compile(r"\b(is|are|must|should|can)\b")
_SUBORDINATE = re.compile(r"\b(if|when|whenever|unless|once|after|before|that|until)\b", re.I)
_LEAST_TERMS = 3

_WAIVED = re.compile(
    r"(\b(no|not|never|without|instead of|ignores?|excludes?|skips?|deletes?|removes?|optional)"
    r"|n't)( (?!in )[\w-]+){0,3}\W*$|\b(or|either|such as|like|e\.g\.|for example|rename|move)\W*$",
    re.I,
)
_WAIVED_AFTER = re.compile(
    r"\W*(\w+ )?(or\b|if\b|need not|(is|are|must|should|does|has)( been| be)?"
    r"(n't| not| never| no longer| ignored| excluded| deleted| removed| optional| renamed| listed))"
)
_HANDED_IN = re.compile(
    r"\b(hand(ed)? in|deliver|suppl[iy]|ship|checked in|committed|provide|includ\w+ (as|in|at)"
    r"|exists?\b|present\b)|^include\b",
    re.I,
)
_INPUT = re.compile(
    r"\b(from|read\w*|loads?|pars\w+|accept\w*|upload\w*|download\w*|watch\w*|serv\w+|given)"
    r"( \S+){0,4}\W*$",
    re.I,
)
_AT_RUN_TIME = re.compile(
    r"\b(when(ever)?|if|each time|persist\w*|append\w*|start-?up|run ?time|defaults?|users?"
    r"|(every|each) (request|run|change|call|command)|restarts?|between (runs|sessions))\b|\W--\w"
    r"|^(every|each)\b|\b(adds|logs|build writes)\b",
    re.I,
)
_FOREIGN = frozenset(
    """der die das und ist sind werden wird nicht muss datei einer eine mit existiert el la los las
    una debe archivo existe es se de del le les est sont dans doit fichier pas il di che deve
    arquivo het een niet""".split()  # noqa: SIM905
)
_ONLY_EXISTENCE = set(
    terms(
        """exists exist file folder directory present created provided included contains has there
        project repository workspace root named called add supply delivered non empty not must
        script module saved written"""
    )
)
_ABOUT_WRITING = re.compile(
    r"\b(readme|changelog|docs|documentation|documented|docstrings?|commented|licen[cs]e"
    r"|(code|inline|explanatory|appropriate) comments|has an? \w+ section"
    r"|comments? (explain|describ)\w*"
    r"|(a|the) (\w+ )?(report|guide|manual|essay|article|tutorial|write-?up)\b"
    rf"|{LAST_WORDS.pattern}"
    r"|the (agent|assistant) (says|tells|asks|explains))",
    re.I,
)


def split(text: str, context: Context) -> list[Claim]:
    """The files that must exist, then each statement that stands alone."""
    statements = _statements(text)
    return [*file_claims(text), *(c for s in statements if (c := statement_claim(s, context)))]


def file_claims(text: str) -> list[Claim]:
    """One claim for each path that the work must hold."""
    return [
        Claim(
            text=f"`{named.path}` exists and is what its name says.", about="file", path=named.path
        )
        for named in named_paths(text)
        if _is_required(named, text)
    ]


def statement_claim(text: str, context: Context) -> Claim | None:
    """The claim that a statement makes, if it says more than that files exist."""
    paths = [claim.path for claim in file_claims(text) if claim.path]
    if paths and set(terms(without_paths(text))) <= _ONLY_EXISTENCE:
        return None
    files = context.workspace.files
    # Where there is no code, documents other than the agent's notes are the work itself.
    essay = all(kind_by_name(path) != "code" for path in files) and any(
        kind_by_name(path) == "prose" for path in work(context)
    )
    written = any(kind_by_name(path) == "prose" for path in paths) or _ABOUT_WRITING.search(text)
    return Claim(text=text, about="writing" if written or essay else "work")


def without_paths(text: str) -> str:
    """A statement less the paths that claims of their own are about."""
    for named in reversed([named for named in named_paths(text) if _is_required(named, text)]):
        text = text[: named.start] + text[named.end :]
    return text


def is_english(text: str) -> bool:
    """Whether the rules here can read a text. In another language they would miss a "not"."""
    said = words(_QUOTED.sub(" ", text))
    foreign = sum(word in _FOREIGN or not word.isascii() for word in said)
    return foreign < 2 or foreign <= sum(word in STOP_WORDS for word in said)


def _statements(text: str) -> list[str]:
    shielded = _QUOTED.sub(lambda quoted: "\0" * len(quoted[0]), text)
    found, start = [], 0
    for cut in _BREAK.finditer(shielded):
        before, after = text[start : cut.start()], text[cut.end() :]
        both_stand = min(len(terms(before)), len(terms(after))) >= _LEAST_TERMS
        joined = "and" in cut[0] and (
            _SUBORDINATE.search(before) or not _CLAUSE_OF_ITS_OWN.search(before)
        )
        if both_stand and not joined and not _LEANS_BACK.match(after):
            found.append(before.strip())
            start = cut.end()
    return [*found, text[start:].strip()]


def _is_required(named: NamedPath, text: str) -> bool:
    """A saved result must be there. An input, or a file that appears only in use, need not."""
    before, after = text[: named.start], text[named.end :]
    if (
        not named.certain
        or not is_english(text)
        or _WAIVED.search(before)
        or _WAIVED_AFTER.match(after)
    ):
        return False
    if named.path.startswith("*") or named.path == ".env":
        return bool(_HANDED_IN.search(text)) or (named.path == ".env" and not before.strip())
    if kind_by_name(named.path) == "code" or named.path.endswith(".md"):
        return not re.search(r"\W--\w", text) or not before.strip() or "/" in named.path
    if not before.strip() or (_HANDED_IN.search(text) and not after.strip(" .").startswith("if")):
        return True
    is_result = re.match(r"(results?|outputs?|out|models?|reports?|figures)/", named.path)
    return not _INPUT.search(before) and bool(is_result or not _AT_RUN_TIME.search(text))
