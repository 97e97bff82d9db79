"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from judge.errors import InputError

if TYPE_CHECKING:
    from judge.limits import Limits
    from judge.models.pacing.allowance import Allowance
    from judge.trajectory import Trajectory as Run

Workspace = Annotated[
    Path | None, Option("--workspace", "-w", metavar="DIR", help="The folder that the agent left.")
]
Trajectory = Annotated[
    Path | None,
    Option(metavar="FILE", help="The agent's log. With no workspace, it is judged alone."),
]
SelectRun = Annotated[
    str | None,
    Option(metavar="RUN", help="Which run, where the log holds several: an id, TASK/TRIAL or #N."),
]
AppTask = Annotated[
    Path | None, Option(metavar="FILE", help="A task whose `app:` says how to start it.")
]
Select = Annotated[
    str | None, Option(metavar="NAME", help="Which task, where the file holds several.")
]
Model = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="local (the default), rules, or a model at an OpenAI-compatible endpoint. "
        "Also JUDGE_MODEL.",
    ),
]
BaseUrl = Annotated[
    str | None, Option(metavar="URL", help="The endpoint. Its key is read from JUDGE_API_KEY.")
]
Panel = Annotated[
    list[str] | None,
    Option(
        metavar="NAME,NAME...",
        help="Judges that vote, in place of --model. After a name may come ,url=URL,key=VARIABLE.",
    ),
]
Samples = Annotated[
    int, Option(metavar="N", min=1, help="Ask each remote model N times, and take a vote.")
]
Cascade = Annotated[
    str | None,
    Option(metavar="NAME", help="A cheap judge that goes first, and passes on what it doubts."),
]
Margin = Annotated[
    float | None,
    Option(metavar="X", help="With --cascade, a p_pass within X of 0.5 is in doubt."),
]
Modules = Annotated[
    list[str] | None,
    Option(metavar="SLOT=NAME|off", help="Swap a module or switch it off. See `judge modules`."),
]
Batch = Annotated[
    Path | None,
    Option(metavar="DIR", help="Write model requests here, and exit 4 until they are answered."),
]
Wait = Annotated[bool, Option("--wait", help="With --batch, stay alive and poll for the replies.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
Profile = Annotated[
    Path | None, Option(metavar="FILE", help="What `judge tune` learned from people's labels.")
]
Execute = Annotated[
    bool, Option("--execute", help="Run the work in a sandbox, and use its app in a browser.")
]
NoSandbox = Annotated[
    bool, Option("--no-sandbox", help="Run the work with your own rights. Only for work you trust.")
]
Limit = Annotated[
    list[str] | None,
    Option(metavar="NAME=VALUE", help="A limit on running the work, such as seconds=300."),
]
Concurrency = Annotated[int, Option(metavar="N", min=1, help="Requirements at once.")]
MaxSteps = Annotated[int, Option(metavar="N", min=1, help="Steps for each requirement.")]
MaxTokens = Annotated[
    int, Option(metavar="N", min=200, help="Tokens of evidence for each requirement.")
]
FailUnder = Annotated[
    float | None,
    Option(metavar="X", help="Exit 1 if the score is below X (0 to 1), or 5 if it may be."),
]
Rpm = Annotated[
    float | None, Option(metavar="N", help="Requests a minute to each model, retries included.")
]
Tpm = Annotated[float | None, Option(metavar="N", help="Tokens a minute to each model.")]
Price = Annotated[
    list[str] | None,
    Option(metavar="[MODEL=]IN,OUT", help="What a million tokens cost, in and out."),
]
MaxCost = Annotated[
    float | None, Option(metavar="X", help="Exit 6 before spending more, at the --price given.")
]
MaxTotalTokens = Annotated[
    int | None, Option(metavar="N", help="Exit 6 before all calls together take more tokens.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON document.")]


def check_fail_under(fail_under: float | None) -> None:
    """Raise `InputError` unless `--fail-under` is a score."""
    if fail_under is not None and not 0 <= fail_under <= 1:
        raise InputError(f"--fail-under {fail_under:g}: scores are fractions, from 0 to 1")


def chosen_run(trajectory: Path | None, select: str | None) -> "Run | Path | None":
    """What `--trajectory` and `--select-run` ask for."""
    from judge.trajectories import load_trajectory

    if select is None:
        return trajectory
    if trajectory is None:
        raise InputError("--select-run goes with --trajectory")
    return load_trajectory(trajectory, select)


def module_choices(pairs: list[str] | None) -> dict[str, str]:
    """What the `--module` options ask for, by slot."""
    choices = {}
    for pair in pairs or ():
        slot, _, name = pair.partition("=")
        if not name.strip():
            raise InputError(f"--module {pair}: write it as SLOT=NAME or SLOT=off")
        choices[slot.strip().lower()] = name.strip()
    return choices


def allowance_choices(prices: list[str] | None, **limits: float | None) -> "Allowance":
    """What `--price` and the options on rates and caps ask for."""
    from pydantic import ValidationError

    from judge.models.pacing.allowance import Allowance, read_prices

    try:
        return Allowance.model_validate({**limits, "prices": read_prices(prices or ())})
    except ValidationError as error:
        first = error.errors()[0]
        option = str(first["loc"][0]).replace("_", "-")
        raise InputError(f"--{option} {first['input']}: {first['msg']}") from None


def limit_choices(pairs: list[str] | None) -> "Limits":
    """What the `--limit` options ask for."""
    from pydantic import ValidationError

    from judge.limits import Limits

    choices = {}
    for pair in pairs or ():
        written, _, value = pair.partition("=")
        if (name := written.strip().lower().replace("-", "_")) not in Limits.model_fields:
            raise InputError(f"--limit {pair}: the limits are {', '.join(Limits.model_fields)}")
        choices[name] = value.strip()
    try:
        return Limits.model_validate(choices)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"--limit {first['loc'][0]}={first['input']}: {first['msg']}") from None
