"""`judge reward train` and `judge reward score`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from judge.cli import console, options
from judge.text import counted

reward = typer.Typer(
    help="Train a reward model on traces, or score traces with one.", no_args_is_help=True
)


@reward.command()
def train(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="SOURCES...",
            help="Saved runs, tables or JSON Lines of trace,label or chosen,rejected, "
            "or an arena's store.",
        ),
    ],
    out: Annotated[Path, Option(metavar="FILE", help="Where to save the model.")],
    human: Annotated[
        list[Path] | None,
        Option(metavar="LABELS", help="People's verdicts on the runs. Repeat it for each person."),
    ] = None,
    sure: Annotated[
        float,
        Option(metavar="X", min=0.5, max=0.99, help="Abstain where less than X of it was right."),
    ] = 0.8,
    seed: Annotated[int, Option(metavar="N", min=0, help="Deals the tasks into folds.")] = 0,
    json: options.Json = False,
) -> None:
    """Fit a reward model to labelled traces, preference pairs, or users' reactions."""
    from judge.stored import refuse_overwrite
    from judge_calibration.experiments.sheet import publish
    from judge_calibration.reward import load_examples, train_reward
    from judge_calibration.reward.views import training_sheet

    refuse_overwrite(out, r'"kind":\s*"reward"', "a reward model")
    model = train_reward(load_examples(sources, human or ()), seed=seed, sure=sure)
    console.save(out, console.as_json(model.model_dump(mode="json")) + "\n")
    publish(model, training_sheet(model, out), json=json, html=None, file=None)
    for warning in model.warnings:
        console.say(f"warning: {warning}")


@reward.command()
def score(
    model: Annotated[Path, Argument(metavar="MODEL", help="What `judge reward train` saved.")],
    traces: Annotated[
        list[Path],
        Argument(
            metavar="TRACES...", help="Trace files or runs; or else logs or an arena's store."
        ),
    ],
    json: options.Json = False,
) -> None:
    """Score stored traces, or the agent's turns in conversations."""
    from judge.reward import load_reward_model
    from judge_calibration.experiments.sheet import publish
    from judge_calibration.reward.scoring import scored_in
    from judge_calibration.reward.views import Scores, score_sheet

    loaded = load_reward_model(model)
    scored = [one for path in traces for one in scored_in(path, loaded)]
    publish(Scores(traces=tuple(scored)), score_sheet(scored), json=json, html=None, file=None)
    for warning in loaded.warnings:
        console.say(f"warning: the reward model: {warning}")
    if seen := sorted({one.task for one in scored if one.trained_on_task}):
        names = ", ".join(seen[:3]) + ", ..." * (len(seen) > 3)
        names = names if loaded.reads == "visits" else f"{len(seen):,} of these users"
        new = f"new {loaded.unit}s"
        console.say(f"warning: it was trained on {names}, so it does better there than on {new}")


@reward.command()
def labels(
    source: Annotated[Path, Argument(metavar="STORE", help="An arena's store, or logs.")],
    out: Annotated[Path, Option(metavar="FILE", help="Where to save the CSV.")],
    json: options.Json = False,
) -> None:
    """Save users' reactions as a table of labels, with a row for each conversation."""
    from judge.stored import refuse_overwrite
    from judge_calibration.reward.conversations import COLUMNS, label_table

    refuse_overwrite(out, f"^{','.join(COLUMNS)}\n", "a table that this command saved")
    lines = label_table(source)
    console.save(out, lines)
    document = {"format": 1, "file": str(out), "conversations": len(lines) - 1}
    said = f"Saved the labels of {counted(len(lines) - 1, 'conversation')}."
    console.emit(console.as_json(document) if json else said)
