"""An evaluation as a page."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from judge.estimate import Estimate
from judge.miniset.evaluation.report import Evaluation, Row
from judge.miniset.matrix import Matrix
from judge.miniset.views import evaluated
from judge.miniset.views.behaviour import TIERS, Behaviour, amount
from judge.pages import render
from judge.pages.axis import Axis
from judge.pages.plots import Point, Reference, Series, chart, forest

_ERROR, _TAU = Axis("Error, in points", low=0), Axis("Kendall's tau")
_MOST_WHISKERS = 40


def as_page(found: Evaluation, matrix: Matrix, tasks: Sequence[str]) -> str:
    """One file that loads nothing. `tasks` are those chosen from all the agents of `matrix`."""
    behaviour, gammas = Behaviour.of(matrix, tasks), found.gammas[:-1]
    measures = behaviour.measures
    return render(
        "judge.miniset",
        "views/page.html",
        found=found,
        sections=evaluated,
        behaviour=behaviour,
        tiers=TIERS,
        amount=amount,
        measures=measures,
        against_true=[_against_true(found, at) for at in range(min(2, len(found.methods)))],
        by_size=_swept(found.sizes, "Number of tasks", lambda row: row.size),
        by_agents=_swept(found.training_agents, "Agents fitted on", lambda row: row.agents or 0),
        by_gamma=_swept(
            [r.model_copy(update={"name": "dualview"}) for r in gammas],
            "Gamma",
            lambda row: row.gamma or 0,
        ),
        by_measure=[
            forest(
                name,
                Axis(
                    "Mean on a chosen task", low=min(0, *(one.low or one.value or 0 for one in own))
                ),
                list(zip(TIERS, own, strict=True)),
                missing="not measured",
            )
            for name, own in measures.items()
        ],
    )


def _against_true(found: Evaluation, at: int) -> Markup:
    name, few = found.methods[at].name, len(found.predictions) <= _MOST_WHISKERS
    points = [
        Point(
            one.true,
            score.value,
            *((score.low, score.high) if few else (None, None)),
            note=one.agent,
        )
        for one in found.predictions
        if (score := one.scores[name]).value is not None
    ]
    low, high = (end(one.true for one in found.predictions) for end in (min, max))
    return chart(
        f"Predicted against true: {name}",
        Axis("True score", "percent"),
        Axis("Predicted score", "percent"),
        [Series("a held-out agent", points, "points", colour=at)],
        Reference("exact", (low, low), (high, high)),
    )


def _swept(rows: Sequence[Row], label: str, step: Callable[[Row], float]) -> list[Markup]:
    def series(figure: Callable[[Row], Estimate], scale: float) -> list[Series]:
        points: dict[str, list[Point]] = {}
        for row in rows:
            if (own := figure(row)).value is not None:
                low, high = (end if end is None else end * scale for end in (own.low, own.high))
                points.setdefault(row.name, []).append(
                    Point(step(row), own.value * scale, low, high)
                )
        return [Series(name, own) for name, own in points.items()]

    x = Axis(label, low=0, whole=all(float(step(row)).is_integer() for row in rows))
    plots = (
        ("Error", _ERROR, series(lambda row: row.error, 100)),
        ("Tau", _TAU, series(lambda row: row.tau, 1)),
    )
    return [chart(f"{name} against {label.lower()}", x, y, own) for name, y, own in plots if own]
