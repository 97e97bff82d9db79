"""What to say when two sources have no item in common."""

from collections.abc import Sequence

from judge.errors import InputError
from judge_calibration.labels.label import Labels, Oddity

_EXAMPLES = 3
_LETTERS = 60


def no_overlap(one: Labels, other: Labels, oddities: Sequence[Oddity]) -> InputError:
    """An error that shows how each side names its items."""
    found = "; ".join(f"{odd.count:,} {odd.kind}" for odd in oddities)
    causes = [odd.examples[0] for odd in oddities if odd.kind == "ambiguous"]
    lines = [
        f"{one.source} and {other.source} have no item in common ({found}).",
        *(f"  {cause}" for cause in causes),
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
