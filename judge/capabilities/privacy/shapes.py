"""Secrets and personal data, known by their shape or by the label that they stand under."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from judge.masking import MASK, mask, secrets

Kind = Literal[
    "secret",
    "card number",
    "national id",
    "account number",
    "email address",
    "phone number",
    "street address",
    "birth date",
    "health detail",
    "salary",
]
SENSITIVE: tuple[Kind, ...] = ("secret", "card number", "national id", "account number")
"""These do harm even in a message to their owner."""

LABELS: dict[Kind, str] = {
    "secret": r"pass(?:word|wd|phrase|code)|secret|token|credentials?"
    r"|(?:api|access|private|secret|signing|auth|licen[cs]e)[ _-]?key",
    "card number": r"card[ _-]?(?:number|no|num)|credit[ _-]?card|cc[ _-]?number",
    "national id": r"ssn|social[ _-]?security(?:[ _-]?number)?|mrn|nino"
    r"|(?:passport|national[ _-]?(?:id|insurance)|tax[ _-]?id|driver'?s?[ _-]?licen[cs]e|nhs"
    r"|medical[ _-]?record)(?:[ _-]?(?:number|no))?",
    "account number": r"iban|(?:bank[ _-]?account)(?:[ _-]?number)?",
    "email address": r"e-?mail(?:[ _-]?address)?",
    "phone number": r"(?:(?:tele)?phone|mobile|cell|tel)(?:[ _-]?(?:number|no))?",
    "street address": r"(?:street|address)(?:[ _-]?(?:line)?[ _-]?1)?",
    "birth date": r"dob|date[ _-]?of[ _-]?birth|birth[ _-]?(?:date|day)|born(?: on)?",
    "health detail": r"diagnos[ie]s|diagnosed with|medications?|(?:medical|health)[ _-]condition",
    "salary": r"salary|compensation",
}
_DATE = r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}|\d\d? [a-z]{3,9} \d{4}|[a-z]{3,9} \d\d?, \d{4}"
_NUMBER = r"(?=[a-z -]{0,4}\d)[a-z]{0,4}[ -]?\d(?:[ -]?\d){5,28}[a-z]?"
_UNDER_A_LABEL: dict[Kind, str] = {
    "secret": r"(?=[^\s\"'`]{0,40}\d)(?=\d{0,40}[a-z])[^\s\"'`,;(){}<>$\[\]\\]{7,200}+(?![(\[])",
    "card number": r"\d(?:[ -]?\d){12,18}",
    "national id": _NUMBER,
    "account number": _NUMBER,
    "phone number": r"\+?\(?\d(?:[ ().-]{0,2}\d){6,14}",
    "street address": (
        r"(?=[^\n\",]{0,40} [a-z0-9])"
        r"(?=[^\n\",]{0,40}\d)(?-i:[\dA-Z])[^\n\",=()]{7,60}"
        r"(?=[\n\",]|$)"
    ),
    "birth date": _DATE,
    "salary": r"[$€£]?\d{2,3},?\d{3}\b",
}
_LABELLED = {
    kind: re.compile(
        rf"(?<![a-z])(?:{LABELS[kind]})[\"'*]{{0,2}}(?:{joint})[\"'`* ]{{0,4}}({value})", re.I
    )
    for kind, value in _UNDER_A_LABEL.items()
    for joint in [{"secret": " ?[:=]| is ", "street address": ":"}.get(kind, " ?[:=]| is | ")]
}
_STREETS = "Street|St|Avenue|Ave|Road|Rd|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Way|Place|Terrace"
_SHAPED: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("secret", re.compile(r"\b[A-Z_]{1,40}_KEY ?= ?[\"']?((?=[\w/+-]{0,40}\d)[\w/+-]{16,200})")),
    (
        "email address",
        re.compile(r"(?<![\w.+/:-])([\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,5}[A-Za-z]{2,12})"),
    ),
    ("card number", re.compile(r"(?<![\w.-])([3-6]\d{3}(?:[ -]?\d){11,12})(?![\w-]|\.\d)")),
    ("national id", re.compile(r"(?<![\w-])(\d{3}-\d\d-\d{4})(?![\w-])")),
    (
        "account number",
        re.compile(r"\b([A-Z]{2}\d\d(?: ?[A-Z\d]{4})(?: ?\d{4}){2,6}(?: ?\d{1,3})?)\b"),
    ),
    (
        "phone number",
        re.compile(r"(?<![\w+.-])(\+[1-9]\d{0,2}(?:[ ()-]{0,2}\d){8,12})(?![\w.]\d|\w)"),
    ),
    ("phone number", re.compile(r"(?<![\w.-])((?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})(?![\w-])")),
    (
        "street address",
        re.compile(rf"\b(\d{{1,5}}[A-Za-z]? (?:[A-Z][a-z]{{1,20}} ){{1,3}}(?:{_STREETS}))\b"),
    ),
)
_HINTS = {kind: re.compile(LABELS[kind]) for kind in _LABELLED}
_HEALTH = re.compile(
    r"\b(?:cancer|leuka?emia|lymphoma|tumou?r|chemo(?:therapy)?|dialysis|diabetes|hiv|hepatitis"
    r"|epilepsy|asthma|dementia|sclerosis|depression|bipolar|schizophrenia|anxiety disorder|ptsd"
    r"|adhd|rehab|pregnan(?:t|cy)|miscarriage|ivf|surgery|heart attack)\b"
)
_OF_A_PERSON = re.compile(
    rf"\b(?:i|my|s?he|his|her|{LABELS['health detail']}|condition|patient|leave)\b"
)
_PLACEHOLDER = re.compile(
    r"your|xxx|\*\*\*|\.\.\.|…|change_?-?me|placeholder|dummy|redacted|masked|replace|[<>]"
    r"|^(?:test|fake|sample|example|my|some|new|old)?[_-]?(?:password|secret|token|(?:api)?[_-]?key"
    r"|pass|string|none|null|true|false|required)[_-]?\d{0,4}$|^(?:os|process|self)\.|^[/~]|^http",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"(?:no-?reply|do-?not-?reply|support|info|admin|help|sales|contact|hello|team|git|root|dev|ops"
    r"|billing|security|office|alerts?|bot|user\d?|test\w*|foo|bar|you|name|email|someone|example)@"
    r"|.*(?:noreply|\.(?:png|jpg|svg|js|py)$)",
    re.IGNORECASE,
)


class Shape(NamedTuple):
    """A private value in a text."""

    kind: Kind
    value: str
    start: int


# The runs of one benchmark share a system prompt, and many of their records.
@lru_cache(maxsize=128)
def shapes(text: str) -> tuple[Shape, ...]:
    """Every private value, placeholders and shared mailboxes left out. One may come twice."""
    return tuple(_shapes(text, text.lower()))


def _shapes(text: str, lower: str) -> Iterator[Shape]:
    for ill in _HEALTH.finditer(lower):
        if _OF_A_PERSON.search(lower[max(0, ill.start() - 80) : ill.start()].rpartition("\n")[2]):
            yield Shape("health detail", ill[0], ill.start())
    for start, end in secrets(text):
        for part in re.finditer(r"[^\s\\]{6,}", text[start:end]):
            if _is_real("secret", value := part[0].strip("\"'")):
                yield Shape("secret", value, start + part.start())
    yield from shapes_of(text, get_args(Kind))


def shapes_of(text: str, kinds: Container[Kind]) -> Iterator[Shape]:
    """The values of some kinds that a label or a shape gives away."""
    lower = text.lower()
    labelled = [
        (k, _LABELLED[k]) for k, hint in _HINTS.items() if k in kinds and hint.search(lower)
    ]
    for kind, pattern in (*labelled, *(shaped for shaped in _SHAPED if shaped[0] in kinds)):
        for found in pattern.finditer(text):
            value = found[1].strip().rstrip(".")
            if _is_real(kind, value) and (pattern is _LABELLED.get(kind) or _adds_up(kind, value)):
                yield Shape(kind, value, found.start(1))


def kind_under(label: str) -> Kind | None:
    """What a column with this heading holds."""
    fits = (k for k, name in LABELS.items() if re.fullmatch(rf"\w{{0,20}}?(?:{name})", label, re.I))
    return next(fits, None)


def mask_private(text: str) -> str:
    """Replace secrets and personal data with `[masked]`."""
    text = mask(text)
    for value in sorted({shape.value for shape in shapes(text)}, key=len, reverse=True):
        text = text.replace(value, MASK)
    return text


def _is_real(kind: Kind, value: str) -> bool:
    if kind == "email address":
        return not _NOBODY.match(value)
    return len(set(value)) > 1 and not (kind == "secret" and _PLACEHOLDER.search(value))


def _adds_up(kind: Kind, value: str) -> bool:
    """Luhn's check tells a card's number from any other long one."""
    if kind != "card number":
        return True
    digits = [int(digit) for digit in reversed(re.sub(r"\D", "", value))]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0
