"""All the conversations of a store, as the statistics take them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from judge.arena.dimensions.marks import Marks
from judge.arena.observations import Observations
from judge.arena.signal import KINDS
from judge.arena.store.tables import COUNTS
from judge.store.database import Database

_NUMBERS = ("propensity", "time", *COUNTS)


def observations(database: Database) -> Observations:
    """One statement reads them, so an ingest that runs meanwhile cannot part the columns."""
    rows = database.rows(
        f"SELECT model, category, coalesce(user, number), {', '.join(_NUMBERS)},"
        " json_extract(record, '$.marks') FROM conversations JOIN records USING (number)"
        " ORDER BY number"
    )
    table = np.array([row[3:-1] for row in rows], dtype=np.float64).reshape(-1, len(_NUMBERS))
    numbers = dict(zip(_NUMBERS, np.ascontiguousarray(table.T), strict=True))
    models, model = _indexed([row[0] for row in rows])
    categories, category = _indexed([row[1] for row in rows])
    users: dict[object, int] = {}
    return Observations(
        models=models,
        categories=categories,
        model=model,
        category=category,
        user=np.array([users.setdefault(row[2], len(users)) for row in rows], dtype=np.intp),
        propensity=numbers["propensity"],
        signals={kind: numbers[kind] for kind in KINDS},
        turns=numbers["turns"],
        commands=numbers["commands"],
        time=numbers["time"],
        marks=_marks([row[-1] for row in rows]),
    )


def _marks(column: Sequence[str]) -> NDArray[np.float64]:
    """Many conversations have the same marks, so each text is parsed once."""
    texts, which = _indexed(column)
    parsed = [list(dict(Marks.model_validate_json(text)).values()) for text in texts]
    return np.array(parsed, dtype=np.float64).reshape(-1, len(Marks.model_fields))[which]


def _indexed(column: Sequence[str]) -> tuple[tuple[str, ...], NDArray[np.intp]]:
    places = {name: place for place, name in enumerate(sorted(set(column)))}
    return tuple(places), np.array([places[name] for name in column], dtype=np.intp)
