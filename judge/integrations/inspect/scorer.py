"""The scorer's arguments. A log records them, and can build the scorer again if they are data."""

from collections.abc import Mapping
from inspect import unwrap
from typing import Any

from inspect_ai.scorer import Scorer, mean, scorer, stderr
from inspect_ai.util import registry_info

_METRICS = [mean(), stderr()]


@scorer(_METRICS)
def judge_scorer(
    task: Any = None,
    *,
    workspace: str | None = None,
    from_sandbox: str | None = None,
    keep: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
    unknown: str = "fail",
    options: Mapping[str, Any] | None = None,
) -> Scorer:
    """Judge each sample's work and transcript. A sample on which the judge breaks ends in error.

    Args:
        task: A task file, or a list of requirements. By default, each sample's `metadata["task"]`.
        workspace: A folder on this machine. By default, `metadata["workspace"]` if there is one.
        from_sandbox: A folder to copy out of the sample's sandbox, in place of `workspace`.
        keep: Where those copies are saved, so that the log can be scored again.
        model: The judge's model, as for `judge run`. It is not one of Inspect's.
        base_url: That model's endpoint.
        unknown: How an unknown verdict counts: fail, pass, guess or raise.
        options: Further keywords of `Judge`.
    """
    from judge.errors import InputError
    from judge.integrations.inspect.scoring import Scoring
    from judge.integrations.number import unknown_choice
    from judge.judging import Judge

    if workspace and from_sandbox:
        raise InputError("the work is in `workspace` or in `from_sandbox`, not in both")
    if keep and not from_sandbox:
        raise InputError("`keep` saves what `from_sandbox` copies, so it goes with that")
    judge = Judge(model, base_url=base_url, **(options or {}))
    scoring = Scoring(judge, task, workspace, from_sandbox, keep, unknown_choice(unknown))

    async def score(state: Any, target: Any) -> Any:
        return await scoring.score(state)

    return score


# In an editable install, Inspect cannot tell our package, and leaves it out of the name.
if registry_info(judge_scorer).name == "judge_scorer":
    scorer(_METRICS, name="judge/judge_scorer")(unwrap(judge_scorer))
