"""Judge many workspaces into a store, from which the same call resumes."""

from functools import partial
from pathlib import Path
from typing import Any

from judge.folders import Location
from judge.notices import each_warning_once
from judge.suite.cluster import on_cluster
from judge.suite.estimate import Forecast, forecast
from judge.suite.local import in_this_process
from judge.suite.run import SuiteRun, open_suite
from judge.suite.settings import Scheduler, Settings

__all__ = ["Forecast", "SuiteRun", "estimate_suite", "run_suite"]


def run_suite(
    file: Location,
    out: Location,
    *,
    patience: float = 60,
    scheduler: str | None = None,
    **options: Any,
) -> SuiteRun:
    """Judge every line of a suite's file into the folder `out`. `options` are `Judge`'s.

    `scheduler` is the address of a dask cluster on which to judge.
    A bad line is an entry with a `problem`. Raises `InputError` for a bad file, option or store,
    and a `RunStopped` for a wrong key or missing replies, with all the verdicts so far kept.
    """
    with each_warning_once():
        run = open_suite(Settings(Path(file), Path(out), options, patience))
        run.carry_out(scheduler_at(scheduler))
    if run.stop:
        raise run.stop
    return run


def estimate_suite(file: Location, out: Location, **options: Any) -> Forecast:
    """What `run_suite` would still take. It calls no model, and leaves the store as it is."""
    return forecast(Settings(Path(file), Path(out), options))


def scheduler_at(address: str | None, here: Scheduler = in_this_process) -> Scheduler:
    """The cluster at an address, or with none the scheduler for this machine."""
    return here if address is None else partial(on_cluster, address)
