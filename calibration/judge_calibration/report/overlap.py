"""What to say when two sources have no item in common."""

from collections.abc import Sequence

from judge.errors import InputError
from judge.text import counted
from judge_calibration.labels.label import Labels, Oddity
from judge_calibration.labels.matching import NAME_THE_AGENT
from judge_calibration.labels.pairing import Pairing

_EXAMPLES = 3
_LETTERS = 60


def nothing_to_compare(people: Labels, judge: Labels, pairing: Pairing) -> InputError:
    """An error that says why no label of people's has a partner."""
    counts = {odd.kind: odd.count for odd in pairing.oddities}
    if counts.get("undecided by a person") == len(people.labels):
        cause = f"{counted(len(people.labels), 'answer')}, and each is unknown or error"
        return InputError(f"{people.source}: {cause}; only a pass or a fail is a label")
    for odd in pairing.oddities:
        if odd.kind == "ambiguous":
            cause = f"{counted(odd.count, 'label')} could each be several items of {judge.source}"
            fix = NAME_THE_AGENT if pairing.lacks_agents else "Spell each as the judge does."
            return InputError(f"{people.source}: {cause}.\n  {odd.examples[0]}\n  {fix}")
    return no_overlap(people, judge, pairing.oddities)


def no_overlap(one: Labels, other: Labels, oddities: Sequence[Oddity]) -> InputError:
    """An error that shows how each side names its items."""
    found = "; ".join(f"{odd.count:,} {odd.kind}" for odd in oddities)
    lines = [
        f"{one.source} and {other.source} have no item in common ({found}).",
        *(line for side in (one, other) for line in _examples(side)),
        "  Task, requirement and agent must be named alike on both sides.",
    ]
    return InputError("\n".join(lines))


def _examples(side: Labels) -> list[str]:
    keys = (
        ", ".join(f'{part} "{name[:_LETTERS]}"' for part, name in item._asdict().items() if name)
        for item in list(dict.fromkeys(label.item for label in side.labels))[:_EXAMPLES]
    )
    return [f"  {side.source} has:", *(f"    {key}" for key in keys)]
