"""Fit the categories' two linear layers on the fitting set, and write their weights.

The set has a file of requests for each category, and one of words on its topics.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from judge.arena.categories.categorizer import encodable, meaning
from judge.arena.categories.head import NAMES, WEIGHTS, Head, stems, wording
from judge.estimate import share

Example = tuple[str, str]
_FITTING = Path(__file__).with_name("fitting")
# Chosen by cross-validation.
_FREEDOM, _MEANING = 3.0, 1.7
_LEAST_WEIGHT = 0.08


def requests() -> list[Example]:
    """Each with its category."""
    return [(line, name) for name in NAMES for line in _text(f"{name}.txt").splitlines()]


def topics() -> list[set[str]]:
    """For each category, the stems of words that so few requests could not all hold."""
    lists = (_text(f"topics/{name}.txt").split() for name in NAMES)
    return [{s for word in words for s in stems(word) if len(s) > 1} for words in lists]


def _text(file: str) -> str:
    return (_FITTING / file).read_text("utf-8")


def fit(examples: Sequence[Example], by_meaning: bool) -> Head:
    """The words of a topic share a weight, on top of what each earns by itself."""
    texts, labels = zip(*examples, strict=True)
    lists, seen = topics(), [wording(text) for text in texts]
    features = DictVectorizer().fit([*seen, *(dict.fromkeys(words, 1) for words in lists)])
    listed = np.array([[name in words for words in lists] for name in features.feature_names_])
    table = features.transform(seen)
    meanings = np.array([meaning(text) if by_meaning else () for text in texts], float)
    classes = [NAMES.index(label) for label in labels]
    model = LogisticRegression(C=_FREEDOM, max_iter=1_000)
    model.fit(sparse.hstack([table, table @ listed, _MEANING * meanings], "csr"), classes)
    own, shared, meant = np.split(model.coef_.T, [len(listed), len(listed) + len(lists)])
    named = zip(features.feature_names_, (own + listed @ shared).round(2).tolist(), strict=True)
    kept = {name: row for name, row in named if max(map(abs, row)) >= _LEAST_WEIGHT}
    rest = (_MEANING * meant, model.intercept_, meanings.mean(axis=0))
    return Head(kept, *(part.round(3).tolist() for part in rest))


def cross_validated(examples: Sequence[Example], by_meaning: bool) -> list[bool]:
    """Whether each request is put right by a layer that never saw it."""
    hits = []
    for taught, held in KFold(5, shuffle=True, random_state=0).split(examples):
        head = fit([examples[at] for at in taught], by_meaning)
        for text, name in (examples[at] for at in held):
            hits.append(head.decide(text, meaning(text) if by_meaning else None) == name)
    return hits


def main() -> None:
    heads = {}
    for model, by_meaning in (("rules", False), ("local", True)):
        examples = [one for one in requests() if encodable(one[0]) or not by_meaning]
        heads[model] = fit(examples, by_meaning)._asdict()
        hits = cross_validated(examples, by_meaning)
        right = share(hits, range(len(hits))).text("percent")
        print(f"{model}: fitted on {len(examples):,} requests. Cross-validated: {right}")
    text = json.dumps({"format": 1, **heads}, ensure_ascii=False, separators=(",", ":"))
    WEIGHTS.write_text(text.replace("],", "],\n") + "\n", "utf-8")
    print("The topics were written with these requests in view, so those figures are too high.")


if __name__ == "__main__":
    main()
