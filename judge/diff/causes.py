"""What else differs between two verdicts, which is why they may."""

from judge.diff.report import Cause
from judge.result import Result
from judge.store.entry import Provenance

_HASHED: dict[str, Cause] = {
    "workspace": "work",
    "trajectory": "work",
    "requirement": "requirement",
    "settings": "settings",
    "judge": "release",
}


def recorded(before: Provenance, after: Provenance) -> list[Cause]:
    """From two stores, which hash all that a verdict depends on."""
    hashed = [c for name, c in _HASHED.items() if before.hashes.get(name) != after.hashes.get(name)]
    # The hash of the settings covers the model and the modules, which say more.
    if named := _of_judge(before, after):
        hashed = [cause for cause in hashed if cause != "settings"]
    return list(dict.fromkeys([*hashed, *named])) or ["nothing"]


def apparent(before: Result, after: Result, reworded: bool) -> list[Cause]:
    """From results alone, which cannot tell a change in the work from the judge's noise."""
    shown: dict[Cause, bool] = {
        "requirement": reworded,
        "settings": before.profile != after.profile,
    }
    return [
        *(c for c, differs in shown.items() if differs),
        *_of_judge(before, after),
        "unrecorded",
    ]


def _of_judge(before: Provenance | Result, after: Provenance | Result) -> list[Cause]:
    shown: dict[Cause, bool] = {
        "model": before.model != after.model,
        "modules": before.modules != after.modules,
    }
    return [cause for cause, differs in shown.items() if differs]
