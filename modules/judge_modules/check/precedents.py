"""How precedents bear on a ruling: as text for a model, or as a guess where there is none."""

from collections.abc import Sequence

from judge.case import Ruling
from judge.masking import mask
from judge.profile import Precedent

_CHARS = 300
# An undecided claim's own odds count for as much as this many precedents.
_OWN_WEIGHT = 4
_HEADINGS = {
    "judge": "Your earlier verdicts on this work:",
    "person": "People's verdicts on like requirements, in other work. They show what people look "
    "for and what they let pass, and nothing about this work:",
}


def as_text(precedents: Sequence[Precedent]) -> str | None:
    """One line each, under a heading that says whose they are."""
    lines = []
    for by, heading in _HEADINGS.items():
        if theirs := [_line(precedent) for precedent in precedents if precedent.by == by]:
            lines += [heading, *theirs]
    return "\n".join(lines) or None


def leaning(ruling: Ruling, precedents: Sequence[Precedent]) -> Ruling:
    """The same ruling, whose guess leans to the precedents if the evidence left it open."""
    if ruling.verdict != "unknown" or not precedents:
        return ruling
    passes = sum(precedent.verdict == "pass" for precedent in precedents)
    p_pass = (_OWN_WEIGHT * ruling.p_pass + passes) / (_OWN_WEIGHT + len(precedents))
    return ruling.model_copy(update={"p_pass": p_pass})


def _line(precedent: Precedent) -> str:
    wording, note = (
        " ".join(mask(text).split())[:_CHARS] for text in (precedent.requirement, precedent.note)
    )
    return f"{precedent.verdict}: {wording}" + (f" ({note})" if note else "")
