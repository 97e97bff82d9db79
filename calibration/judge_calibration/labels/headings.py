"""What the heading of a column of verdicts says about whose they are."""

import re
from enum import Enum, auto

from judge.spreadsheet import heading
from judge_calibration.labels.columns import COLUMNS
from judge_calibration.labels.label import Side


class Kind(Enum):
    """The meaning of a heading."""

    VERDICT = auto()
    """The word "verdict", perhaps with a remark in brackets."""
    SYNONYM = auto()
    NAME = auto()
    VAGUE = auto()
    """Verdicts only if the table has no others, as "Status" or "Works?" may be."""
    FLAG = auto()
    """Something else that is yes or no."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_SIDES: dict[Side, frozenset[str]] = {
    "people": _set("human humans people manual gold golden ground truth groundtruth gt"),
    "judge": _set(
        """judge llm ai auto automated automatic machine model predicted prediction pred autograder
        autorater gpt chatgpt claude gemini llama qwen"""
    ),
}
_SYNONYMS = frozenset([*COLUMNS.headings["verdict"], "score"])
_FILLERS = _SYNONYMS.union(*_SIDES.values(), _set("s fail yes no y n or"))
_VAGUE = _set("status state final overall done complete completed")
_FLAGS = _set(
    """reviewed checked verified seen labelled labeled rated tested used critical required optional
    mandatory important flag flagged skip skipped include included exclude excluded duplicate
    agree agrees agreed agreement disagree disagrees match matches majority consensus confidence
    confident priority severity weight weights"""
)
# These may hold nothing but ones and zeros, and are so usual that they are not worth a word.
_COUNTERS = _set(
    "weight weights index row id no number seed run trial attempt round count points total sum "
    "confidence version calls inputtokens outputtokens cost"
)
_NEGATIVE = _set(
    """fail fails failed failing failure failures unmet unsatisfied not bug bugs buggy broken wrong
    error errors incorrect invalid violated violation missing defect defective issue issues
    reject rejected bad ko nok"""
)
_POSITIVE = re.compile(r"(?<!not )(?<!n t )\b(pass|passed|passes|met|ok|satisfied|correct)\b")


def kind_of(cell: str) -> Kind:
    """What a heading means, leaving aside which side it names."""
    name, words = heading(cell), set(_words(cell))
    if name == "verdict":
        return Kind.VERDICT
    if words & _FLAGS and name not in _SYNONYMS:
        return Kind.FLAG
    if name in _SYNONYMS - _VAGUE:
        return Kind.SYNONYM
    return Kind.VAGUE if words & _VAGUE or cell.endswith("?") else Kind.NAME


def side_of(cell: str) -> Side | None:
    """The side that a heading names. A "human judge" is a person."""
    words = _words(cell)
    return next((side for side, marks in _SIDES.items() if marks.intersection(words)), None)


def names_only_a_side(cell: str) -> bool:
    """Whether a heading is like "Human verdict", and not like "Human notes"."""
    return side_of(cell) is not None and _FILLERS.issuperset(_words(cell))


def is_counter(cell: str) -> bool:
    """Whether a heading is that of a number, or is missing."""
    return (name := heading(cell)) in _COUNTERS or not name


def is_negative(cell: str) -> bool:
    """Whether a yes under this heading would be a fail. "Pass/fail" names both, and is not."""
    words = _words(cell)
    return not _NEGATIVE.isdisjoint(words) and not _POSITIVE.search(" ".join(words))


def _words(cell: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(cell[:200])]
