"""Count what cannot be used as it stands, so that nothing is dropped silently."""

from collections import Counter
from collections.abc import Sequence

from judge.text import printable
from judge_calibration.labels.label import Item, Label, Oddity

EXAMPLES = 5
_LARGE_SHARE = 0.2
_EXAMPLE_CHARACTERS = 300


class Tally:
    """Oddities by kind, as they are met."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}
        self.warnings: list[str] = []
        self.columns: set[tuple[str, str]] = set()
        self.skewed = False

    def warn(self, warning: str) -> None:
        """Keep a sentence about the source as a whole."""
        self.warnings.append(printable(warning))

    def warn_of_loss(self, lost: int, of: int, warning: str) -> None:
        """Warn if so many verdicts are lost that the rest cannot stand for all."""
        if lost and lost >= _LARGE_SHARE * of:
            self.skewed = True
            self.warn(warning)

    def add(self, kind: str, place: str, what: str, count: int = 1) -> None:
        """Count an oddity, and keep it as an example if it is among the first."""
        self._counts[kind] += count
        if len(examples := self._examples.setdefault(kind, [])) < EXAMPLES:
            example = " ".join((f"{place}: {what}" if place else what).split())
            cut = example[:_EXAMPLE_CHARACTERS] + "..." * (len(example) > _EXAMPLE_CHARACTERS)
            examples.append(printable(cut))

    def add_labels(self, kind: str, labels: Sequence[Label]) -> None:
        """Count labels that are odd in the same way."""
        for label in labels[:EXAMPLES]:
            self.add(kind, label.place, str(label.item))
        self._counts[kind] += max(0, len(labels) - EXAMPLES)

    def oddities(self) -> tuple[Oddity, ...]:
        """All that were counted."""
        kinds = self._examples.items()
        return tuple(Oddity(kind, self._counts[kind], tuple(examples)) for kind, examples in kinds)


def one_each(labels: Sequence[Label], tally: Tally) -> list[Label]:
    """One label for each item and rater. Where a rater's verdicts conflict, none is used."""
    first: dict[tuple[Item, str], Label] = {}
    repeats: dict[tuple[Item, str], list[Label]] = {}
    for label in labels:
        key = label.item, label.rater
        if (earlier := first.setdefault(key, label)) is not label:
            repeats.setdefault(key, [earlier]).append(label)
    for key, same in repeats.items():
        if not agree(same, tally):
            del first[key]
    return list(first.values())


def agree(same: Sequence[Label], tally: Tally) -> bool:
    """Whether one rater's labels on one item agree. Either way they are counted."""
    first = same[0]
    if other := next((label for label in same if label.verdict != first.verdict), None):
        what = f"{first.item} is {other.verdict} here and {first.verdict} at {first.place}"
        tally.add("conflicting", other.place, what, len(same))
        return False
    tally.add("repeated", same[1].place, f"{first.item} is also at {first.place}", len(same) - 1)
    return True
