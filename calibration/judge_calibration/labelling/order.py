"""The order in which items are put to a person."""

import hashlib
import json
from collections.abc import Iterable

from judge_calibration.labels.label import Label, Sample


def arrange(labels: Iterable[Label], order: Sample, seed: int) -> list[Label]:
    """A uniform shuffle, or the judge's doubts first with ties shuffled.

    Each item draws its own lot, so its rank among the others does not depend on how the files were
    listed, nor on runs that are added later.
    """
    shuffled = sorted(labels, key=lambda label: _lot(label, seed))
    return shuffled if order == "random" else sorted(shuffled, key=_certainty)


def _lot(label: Label, seed: int) -> bytes:
    return hashlib.sha256(json.dumps([seed, *label.item]).encode()).digest()


def _certainty(label: Label) -> tuple[bool, bool, float]:
    """An error comes last: it holds no guess that a label could correct."""
    distance = 1 if label.p_pass is None else round(abs(label.p_pass - label.threshold), 9)
    return label.verdict == "error", label.verdict != "unknown", distance
