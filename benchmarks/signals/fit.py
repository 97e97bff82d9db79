"""Fit the embedded model's linear layer on the fitting set, and write its weights."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from benchmarks.signals.turns import HERE, Turn, f1, written
from judge.arena.signal import SAID
from judge.arena.signals.head import WEIGHTS, Features, Head, features
from judge.arena.signals.remarks import remarks
from judge.arena.signals.rules import Reading, read_by_rule
from judge.folders import cache_folder

# Chosen by cross-validation.
_FREEDOM, _ENCODED_LENGTH = 1.0, 4.5
_LEAST_SEEN = 3


def examples(file: Path) -> list[tuple[Turn, Reading]]:
    """The turns that the layer can read. The sure ones teach it too."""
    pairs = [
        (turn, read_by_rule(remark))
        for turn in written(file)
        for remark in remarks(turn.run)
        if remark.step == turn.run.steps[-1].index
    ]
    return [(turn, reading) for turn, reading in pairs if reading.remark.clauses]


def fit(turns: Sequence[Turn], seen: Features) -> Head:
    """A turn with two labels counts half for each."""
    counts = Counter(name for named in seen.named for name in named)
    names = DictVectorizer().fit([{name: 1 for name, n in counts.items() if n >= _LEAST_SEEN}])
    centre = seen.encoded.mean(axis=0)
    scale = _ENCODED_LENGTH / seen.encoded.std(axis=0) / np.sqrt(len(centre))
    table = sparse.hstack([(seen.encoded - centre) * scale, names.transform(seen.named)], "csr")
    labels = [[SAID.index(k) for k in SAID if k in turn.labels] or [len(SAID)] for turn in turns]
    rows, classes, shares = zip(
        *((at, kind, 1 / len(kinds)) for at, kinds in enumerate(labels) for kind in kinds),
        strict=True,
    )
    model = LogisticRegression(C=_FREEDOM, class_weight="balanced", max_iter=1_000, tol=1e-3)
    model.fit(table[list(rows)], classes, sample_weight=shares)
    encoded = (model.coef_.T[: len(centre)] * scale[:, None]).round(4)
    named = dict(
        zip(names.feature_names_, model.coef_.T[len(centre) :].round(3).tolist(), strict=True)
    )
    return Head(named, encoded, (model.intercept_ - centre @ encoded).round(4))


def cross_validated(
    turns: Sequence[Turn], readings: Sequence[Reading], seen: Features, groups: Sequence[str]
) -> list[set[str]]:
    """Each turn as it is read by a layer that never saw its group."""

    def only(places: Sequence[int]) -> Features:
        return Features([seen.named[at] for at in places], seen.encoded[places])

    found: list[set[str]] = [set(reading.kinds) for reading in readings]
    for taught, held in GroupKFold(5).split(turns, groups=groups):
        head = fit([turns[at] for at in taught], only(taught))
        doubted = [at for at in held if not readings[at].sure]
        decided = head.decide([readings[at] for at in doubted], only(doubted))
        for at, kinds in zip(doubted, decided, strict=True):
            found[at] = set(kinds)
    return found


def as_text(head: Head) -> str:
    """JSON with a line for each feature."""
    named = ",\n".join(f"{json.dumps(name)}: {row}" for name, row in head.named.items())
    encoded = ",\n".join(map(str, head.encoded.tolist()))
    start = f'{{"format": 1, "bias": {head.bias.tolist()},'
    return f'{start}\n"named": {{\n{named}}},\n"encoded": [\n{encoded}]}}\n'


def main() -> None:
    paths = sorted((HERE / "fitting").glob("*.jsonl"))
    rows = [(path.name, *example) for path in paths for example in examples(path)]
    files, turns, readings = zip(*rows, strict=True)
    seen = features(readings, cache_folder(True))
    WEIGHTS.write_text(as_text(fit(turns, seen)), "utf-8")
    score = f1(turns, cross_validated(turns, readings, seen, [turn.unit for turn in turns]))
    print(f"Fitted on {len(turns):,} turns. Cross-validated macro F1: {score.text()}")
    found = cross_validated(turns, readings, seen, files)
    for file in sorted(set(files)):
        own = [at for at, name in enumerate(files) if name == file]
        score = f1([turns[at] for at in own], [found[at] for at in own])
        print(f"  {file}, left out whole: {score.text()}")
    print("The rules were written with all these turns in view, so these figures are too high.")


if __name__ == "__main__":
    main()
