"""Hide secrets before text reaches a model, a cache or a report. Lines keep their numbers."""

import re
from functools import lru_cache

MASK = "[masked]"

_TOKEN = re.compile(
    r"""\b(?:
        (?:sk|pk|rk)[-_](?=[\w-]{0,200}\d)[\w-]{20,}
      | gh[pousr]_\w{30,} | github_pat_\w{30,} | glpat-[\w-]{20,} | hf_[A-Za-z0-9]{30,}
      | xox[abeprs]-[\w-]{10,} | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{35} | npm_[A-Za-z0-9]{36}
      | eyJ[\w-]{8,2000}\.eyJ[\w-]{8,4000}\.[\w-]{8,}
    )""",
    re.VERBOSE,
)
_KEY_BLOCK = re.compile(r"(PRIVATE KEY-----)((?:\\n|\s)[\w+/=\s\\]{16,})")
# An excerpt may start below the BEGIN line of a key, so its body must be known by shape too.
_KEY_LINE = re.compile(r"^(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?$", re.M)
_URL_PASSWORD = re.compile(r"(://[^\s:/@]{0,100}:)(?![$<{%])[^\s@/]{1,200}(?=@)")
_HEADER = re.compile(r"(\b(?:Bearer|Basic) )(?=[\w.~+/=-]*\d)[\w.~+/=-]{16,}")
_NAME = r"(?:secret|passw(?:or)?d|passphrase|_pass|pwd|token|"
_NAME += r"(?:api|access|private|secret|signing|auth)[_-]?key)"
_QUOTED = re.compile(
    rf"""({_NAME}["']?\]?(?::[ ]?\w{{1,9}})?[ ]*(?::=|=|:)[ ]*(["']))
    (?![$<{{%])[^\s"']{{6,}}(?=\2)""",
    re.IGNORECASE | re.VERBOSE,
)
# A default for a variable, the second half of a login, and a password on a command line.
_ARGUMENT = re.compile(
    rf"""((?: (?:env|environ\.get)\(["']\w{{0,60}}{_NAME}["'],[ ]?
            | {_NAME}[ ](?:\|\||\?\?)[ ]
            | (?:login\(|auth[ ]?=[ ]?[(\[]|BasicAuth\()[^,()\n]{{1,80}},[ ]?
    )(["']))[^\s"']{{4,}}(?=\2)""",
    re.IGNORECASE | re.VERBOSE,
)
_OPTION = re.compile(r"(\bmysql\w* [^\n]{0,200}?(?<= )-p|--password=)(?![-$<{%])[^\s\"'`]{4,}")
# Without quotes, only a value that cannot be a variable's name is taken for a secret.
# In a tool call, the line starts with the name of the tool or of its argument.
_BARE = re.compile(
    rf"""^([ \t]*(?:\w{{1,40}}:[ ])?(?:export[ ]|-[ ])?(?:
        [A-Z0-9_]{{0,60}}(?i:{_NAME})=
      | [\w.-]{{0,60}}(?i:{_NAME})(?:=|:[ ])(?=\S*\d)
    ))(?![$<{{%"'])[^\s()\[\],;]{{6,}}(?=[ \t]*$|[ ]+\#)""",
    re.VERBOSE | re.MULTILINE,
)


# Plain substring tests are far quicker than these patterns, and rule out nearly every text.
_NAME_HINTS = ("secret", "pass", "pwd", "token", "login(", "auth", "api", "access", "priv", "sign")
_AFTER_A_LABEL = (_URL_PASSWORD, _HEADER, _QUOTED, _ARGUMENT, _OPTION, _BARE)
_LONGEST_REMEMBERED = 50_000


def mask(text: str) -> str:
    """Replace keys, tokens and passwords with `[masked]`."""
    # Many requirements quote the same file, and each quote is masked again whenever it is checked.
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _masked(text)


def mask_json(value: object) -> object:
    """A JSON value with every text in it masked."""
    if isinstance(value, dict):
        return {key: mask_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [mask_json(item) for item in value]
    return mask(value) if isinstance(value, str) else value


def secrets(text: str) -> list[tuple[int, int]]:
    """Where each value that `mask` would hide starts and ends."""
    labelled = (_KEY_BLOCK, *_labelled(text))
    spans = {found.span() for whole in (_TOKEN, _KEY_LINE) for found in whole.finditer(text)}
    spans |= {(found.end(1), found.end()) for p in labelled for found in p.finditer(text)}
    return sorted(spans)


def _masked(text: str) -> str:
    text = _KEY_BLOCK.sub(lambda key: key[1] + re.sub(r"\S+", MASK, key[2]), text)
    for whole in (_TOKEN, _KEY_LINE):
        text = whole.sub(MASK, text)
    for after_a_label in _labelled(text):
        text = after_a_label.sub(rf"\1{MASK}", text)
    return text


def _labelled(text: str) -> tuple[re.Pattern[str], ...]:
    folded = text.casefold()
    named = any(hint in folded for hint in _NAME_HINTS)
    return _AFTER_A_LABEL if named else (_URL_PASSWORD, _HEADER, _OPTION)


_remembered = lru_cache(maxsize=1_024)(_masked)
