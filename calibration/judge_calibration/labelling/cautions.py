"""What a person should know before they start to label."""

from collections.abc import Iterator, Sequence

from judge.text import counted
from judge_calibration.labelling.label_file import LabelFile, stored
from judge_calibration.labels.label import Item, Label
from judge_calibration.labels.matching import NAME_THE_AGENT


def cautions(judged: Sequence[Label], file: LabelFile) -> Iterator[str]:
    """Items that cannot be understood, and earlier answers that are no longer counted."""
    if bare := [label.item for label in judged if _is_bare(label)]:
        yield (
            f"there is no wording and no evidence for {counted(len(bare), 'item')}, such as "
            f'{bare[0]}, so the page shows only ids. Add a "text" column, or name a folder of runs.'
        )
    known = {Item(*map(stored, label.item)) for label in judged}
    rows = (Item(row["task"], row["requirement"], row["agent"]) for row in file.read().rows)
    if strays := [item for item in rows if item not in known]:
        yield (
            f"{file.path} has {counted(len(strays), 'row')} on no item of these runs, such as "
            f"{strays[0]}: kept, but not counted as labelled.{_repair(strays, known)}"
        )


def _is_bare(label: Label) -> bool:
    """A requirement of several words is its own wording."""
    return not label.text and not label.evidence and len(label.item.requirement.split()) < 3


def _repair(strays: Sequence[Item], known: set[Item]) -> str:
    unnamed = {item[:2] for item in strays if not item.agent}
    if not (agents := sorted({item.agent for item in known if item[:2] in unnamed})):
        return ""
    return f" The runs now name agents: {', '.join(agents[:10])}. {NAME_THE_AGENT}"
