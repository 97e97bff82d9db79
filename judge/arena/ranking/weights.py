"""What each signal is worth."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from judge.arena.signal import KINDS, Kind
from judge.errors import InputError
from judge.spreadsheet import heading, number

Weights = Mapping[Kind, float]

_GOOD = ("confirmation", "praise", "task_done")
DEFAULT_WEIGHTS: Weights = MappingProxyType({k: 1.0 if k in _GOOD else -1.0 for k in KINDS})
_LARGEST = 1e6


def read_weights(pairs: Iterable[str]) -> dict[Kind, float]:
    """What the `--weight` options ask for. A signal keeps its side: complaint=2 counts as -2."""
    kinds, weights = {heading(kind): kind for kind in KINDS}, {}
    for pair in pairs:
        name, _, written = pair.partition("=")
        if (kind := kinds.get(heading(name))) is None:
            raise InputError(f"--weight {pair}: the signals are {', '.join(KINDS)}")
        if (size := number(written.strip())) is None or abs(size) > _LARGEST:
            raise InputError(f"--weight {pair}: write it as {kind}=2, with a size up to a million")
        if size < 0 < DEFAULT_WEIGHTS[kind]:
            raise InputError(f"--weight {pair}: {kind} counts for a model; 0 leaves it out")
        weights[kind] = abs(size) * DEFAULT_WEIGHTS[kind] + 0.0
    return weights
