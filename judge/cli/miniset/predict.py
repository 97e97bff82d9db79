"""`judge miniset predict`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from judge.cli import console, options
from judge.cli.miniset import shared


def predict(
    file: shared.Saved,
    paths: Annotated[
        list[Path], Argument(metavar="RESULTS...", help="New agents' results on the chosen tasks.")
    ],
    agent: shared.Agent = None,
    partial: Annotated[
        bool, Option("--partial", help="Estimate even for an agent that lacks chosen tasks.")
    ] = False,
    outcomes: shared.Outcomes = None,
    by: shared.By = "auto",
    json: options.Json = False,
) -> None:
    """Predict new agents' full scores, and their ranks among the known agents."""
    from judge.miniset import predicting
    from judge.miniset.reading import Reading
    from judge.miniset.saved import load_miniset

    miniset, reading = load_miniset(file), Reading(outcomes or (), by=by)
    found = predicting.predict(miniset, paths, agent=agent, partial=partial, reading=reading)
    if json:
        console.emit(console.as_json(found.model_dump(mode="json")))
    else:
        from judge.miniset.views.standings import render_predictions

        console.show(render_predictions(found, miniset))
    for note in found.notes:
        console.say(note)
    for warning in (warning for one in found.agents for warning in one.warnings):
        console.say(f"warning: {warning}")
