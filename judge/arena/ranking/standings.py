"""From observations to a board."""

from datetime import date
from itertools import combinations

import numpy as np

from judge.arena.observations import Observations
from judge.arena.ranking.board import (
    OBSERVATIONAL,
    RANDOMIZED,
    Board,
    Counting,
    Pair,
    Part,
    Row,
    Standing,
)
from judge.arena.ranking.net import Net
from judge.arena.ranking.periods import periods
from judge.arena.ranking.redraw import REDRAWS, Redraws
from judge.arena.ranking.sample import MIN_CONVERSATIONS, MIN_USERS, Bools, keeps_model, sizes
from judge.arena.ranking.study import Study
from judge.arena.ranking.weights import Weights
from judge.arena.signal import Kind
from judge.estimate import Estimate, share

# The promise is 5%. The tests are approximate where probabilities change, so some is held back.
LEVEL = 0.04
_NEEDS = f"{MIN_CONVERSATIONS} conversations from {MIN_USERS} users"
_NO_CHANCE = Estimate(undefined="too few conversations had a chance to show the signal")


def rank(
    observations: Observations,
    weights: Weights | None = None,
    *,
    counting: Counting | None = None,
    seed: int = 0,
    redraws: int = REDRAWS,
    detail: bool = True,
) -> Board:
    """Rank the models by net improvement.

    `weights` are signed, and replace the defaults that they name. `counting` fixes the rule for
    length. Without `detail` there are no figures by signal, category or period.
    """
    study = Study.of(observations, weights, counting)
    net, seen = study.net(), study.seen
    by_user = net is not None and keeps_model(
        net.sample.model, net.sample.user, net.sample.propensity
    )
    everyone = np.ones(len(seen.model), bool)
    standings = _standings(study, net, everyone, np.unique(observations.model).tolist(), detail)
    rows = {model: Row(**dict(one)) for model, one in standings.items()}
    rows, pairs = _tested(rows, net, Redraws.of(net, by_user, redraws, seed)) if net else (rows, [])
    if detail:
        rows = {m: row.model_copy(update={"raw": _raw(study, m)}) for m, row in rows.items()}
    categories, times = (study.categories(), periods(seen.time)) if net and detail else ((), ())
    return Board(
        causal=study.causal,
        basis=RANDOMIZED if study.causal else OBSERVATIONAL,
        conversations=len(seen.model),
        users=len(np.unique(seen.user)),
        weights=study.weights,
        counted=study.counted,
        redrawn="user" if by_user else "conversation",
        models=tuple(rows.values()),
        pairs=tuple(pairs),
        categories=tuple(_part(study, name, own) for name, own in categories),
        periods=tuple(_part(study, name, own, start) for name, start, own in times),
        warnings=study.warnings,
    )


def _part(study: Study, name: str, rows: Bools, start: date | None = None) -> Part:
    models = np.unique(study.seen.model[study.rankable]).tolist()
    found = _standings(study, study.net(rows), rows, models, detail=True)
    return Part(name=name, conversations=int(rows.sum()), models=tuple(found.values()), start=start)


def _standings(
    study: Study, net: Net | None, rows: Bools, models: list[int], detail: bool
) -> dict[int, Standing]:
    """By the models' numbers, best first."""
    names = study.seen.models
    conversations, users = sizes(study.seen.model[rows], study.seen.user[rows], len(names))
    found, signals = {}, {}
    if net:
        estimates = net.gaps(net.against_average).estimates()
        found = dict(zip(net.models.tolist(), estimates, strict=True))
        signals = {kind: net.signal(kind) for kind in study.weights if detail}
    values = {model: estimate.value or 0 for model, estimate in found.items()}
    return {
        m: Standing(
            model=names[m],
            net_improvement=found.get(m) or _unranked(conversations[m], users[m]),
            conversations=conversations[m],
            users=users[m],
            signals={kind: own.get(m, _NO_CHANCE) for kind, own in signals.items() if m in found},
            rank=1 + sum(value > values[m] for value in values.values()) if m in found else None,
        )
        for m in sorted(models, key=lambda m: (-values.get(m, -np.inf), names[m]))
    }


def _unranked(conversations: int, users: int) -> Estimate:
    if conversations < MIN_CONVERSATIONS or users < MIN_USERS:
        return Estimate(undefined=f"too little data: a rank needs {_NEEDS}")
    return Estimate(undefined=f"too little data to compare: two models need {_NEEDS} with replies")


def _tested(rows: dict[int, Row], net: Net, redraws: Redraws) -> tuple[dict[int, Row], list[Pair]]:
    """Only a gap that stands among all the pairs at once narrows a range of ranks."""
    place = {model: at for at, model in enumerate(net.models.tolist())}
    couples = list(combinations([model for model in rows if model in place], 2))
    unit = np.eye(len(place))
    contrasts = np.array([unit[place[high]] - unit[place[low]] for high, low in couples]).T
    gaps = net.gaps(contrasts)
    tested = zip(couples, gaps.estimates(), redraws.p_values(contrasts, gaps).tolist(), strict=True)
    pairs = [
        Pair(
            model=rows[a].model, other=rows[b].model, difference=d, p_value=p, different=p <= LEVEL
        )
        for (a, b), d, p in tested
    ]
    own = redraws.p_values(net.against_average, net.gaps(net.against_average)).tolist()
    rows = dict(rows)
    for model, at in place.items():
        name = rows[model].model
        best = 1 + sum(pair.different and pair.other == name for pair in pairs)
        worst = len(place) - sum(pair.different and pair.model == name for pair in pairs)
        rows[model] = rows[model].model_copy(
            update={"rank_range": (best, worst), "p_value": own[at]}
        )
    return rows, pairs


def _raw(study: Study, model: int) -> dict[Kind, Estimate]:
    own = np.flatnonzero(study.seen.model == model)
    shown = {kind: own[~np.isnan(values[own])] for kind, values in study.outcomes.items()}
    return {
        kind: share(study.outcomes[kind][rows], study.seen.user[rows], "user")
        for kind, rows in shown.items()
        if rows.size
    }
