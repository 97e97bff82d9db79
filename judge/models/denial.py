"""Notice words that say a requirement is not met, which no pass may stand beside."""

import re

# "An error shows when the requirement is not met" is no denial, so it must start a statement.
_START = r"(?:^|[.;:!?,] |\b(?:so|but|thus|hence|therefore) )[^\w\n]{0,6}"
_SUBJECT = r"(?:the |this )?(?:requirement|claim|criterion|it|this)(?: \d{1,3})? (?:is|was|has)? ?"
_UNMET = r"(?:(?:not|n't) (?:fully |been )?(?:satisfied|met|fulfilled)|unsatisfied)\b"
_DENIAL = re.compile(
    rf"{_START}(?:{_SUBJECT})?{_UNMET}"
    rf"|\b(?:verdict|final answer)\W{{1,6}}(?:is \W{{0,3}})?(?:fail|{_UNMET})"
    r"|\b(?:does not|doesn't|fails to) (?:satisfy|meet) (?:the|this) (?:requirement|claim)[.,;]",
    re.IGNORECASE | re.MULTILINE,
)


def denies(text: str) -> bool:
    """Whether a model's words conclude that the work does not do what was asked."""
    return _DENIAL.search(text) is not None
