"""Signs that a folder of runs is not the work of one judge."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from judge.text import counted
from judge_calibration.labels.runs import Run

_SHOWN = 5


def mixtures(runs: Sequence[Run]) -> Iterator[str]:
    """A warning, if the figures on these runs would be those of no single configuration."""
    results = [run.result for run in runs]
    modules = sorted({name for result in results for name in result.modules})
    settings = {
        "models": Counter(r.model for r in results if r.model),
        "profiles": Counter(r.profile or "none" for r in results),
    } | {
        f"settings of {name}": Counter(str(r.modules[name]) for r in results if name in r.modules)
        for name in modules
    }
    if mixed := [f"{name} ({_listed(seen)})" for name, seen in settings.items() if len(seen) > 1]:
        yield (
            f"its runs mix {'; '.join(mixed)}. The figures are those of no single judge: name the "
            "folder of one, and compare another with --against."
        )
    if repeats := _repeats(run for run in runs if run.result.agent):
        first, second, *_ = repeats[0]
        yield (
            f"it pools several runs on {counted(len(repeats), 'workspace')}, such as {first} and "
            f"{second}. Items on which they differ are left out, which flatters the judge: name "
            "the folder of one run."
        )


def _repeats(runs: Iterable[Run]) -> list[list[str]]:
    places: dict[tuple[str, str | None, tuple[str, ...]], list[str]] = {}
    for run in runs:
        ids = tuple(requirement.id for requirement in run.result.requirements)
        places.setdefault((run.result.task, run.result.agent, ids), []).append(run.place)
    return [same for same in places.values() if same[1:]]


def _listed(seen: Counter[str]) -> str:
    common = (f"{name:.60} in {counted(runs, 'run')}" for name, runs in seen.most_common(_SHOWN))
    return ", ".join(common) + (f" and {len(seen) - _SHOWN} more" if len(seen) > _SHOWN else "")
