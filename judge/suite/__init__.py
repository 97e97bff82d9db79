"""Judge many workspaces into a store, from which the same call resumes."""

from pathlib import Path
from typing import Any

from judge.folders import Location
from judge.notices import each_warning_once
from judge.suite.run import SuiteRun, open_suite
from judge.suite.settings import Settings

__all__ = ["SuiteRun", "run_suite"]


def run_suite(file: Location, out: Location, *, patience: float = 60, **options: Any) -> SuiteRun:
    """Judge every line of a suite's file into the folder `out`. `options` are `Judge`'s.

    A bad line is an entry with a `problem`. Raises `InputError` for a bad file, option or store,
    and a `RunStopped` for a wrong key or missing replies, with all the verdicts so far kept.
    """
    with each_warning_once():
        run = open_suite(Settings(Path(file), Path(out), options, patience))
        run.carry_out()
    if run.stop:
        raise run.stop
    return run
