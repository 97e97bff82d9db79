"""`judge arena board`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from judge.cli import console, options

Weight = Annotated[
    list[str] | None,
    Option(
        metavar="SIGNAL=X", help="What a signal is worth, for or against. Each is 1 unless set."
    ),
]
Count = Annotated[
    Literal["rate", "once"] | None,
    Option(help="Count a store's signals per reply or command, or once in a conversation."),
]
RandomizedOnly = Annotated[
    bool, Option("--randomized-only", help="Leave out conversations with no recorded probability.")
]
WithinTurns = Annotated[
    int, Option(metavar="N", min=1, help="The user's turns in which a task must be done.")
]


def board(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="A store, or a CSV of conversation,model[,user,category,propensity,time] "
            "and a 0/1 column for each signal.",
        ),
    ],
    weight: Weight = None,
    count: Count = None,
    randomized_only: RandomizedOnly = False,
    within_turns: WithinTurns = 5,
    seed: Annotated[int, Option(metavar="N", min=0, help="For the randomization tests.")] = 0,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also save a page, with example conversations.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Rank the models by net improvement: good signals less bad ones, against the average model."""
    from judge.arena.page import as_page
    from judge.arena.ranking import rank_file
    from judge.arena.ranking.views import board_for_terminal
    from judge.arena.ranking.weights import read_weights

    console.refuse_overwrite_by_page(html)
    weights = read_weights(weight or ())
    found = rank_file(
        file,
        weights,
        counting=count,
        randomized_only=randomized_only,
        seed=seed,
        within_turns=within_turns,
    )
    text = console.as_json(found.model_dump(mode="json")) if json else ""
    pages = {html: as_page(found)} if html else {}
    console.report(text, None if json else board_for_terminal(found), pages)
