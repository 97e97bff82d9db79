"""Have another judge decide the evidence in a store, with no need of the work itself."""

from pathlib import Path
from typing import Any

from judge.folders import Location
from judge.notices import each_warning_once
from judge.rejudging.suite import Appeal, open_appeal
from judge.suite import SuiteRun

__all__ = ["rejudge"]


def rejudge(results: Location, out: Location, *, patience: float = 60, **options: Any) -> SuiteRun:
    """Judge the evidence in the store `results` again, into a new store in the folder `out`.

    `options` are `Judge`'s, less those about gathering evidence or running the work. It resumes,
    and raises, as `run_suite` does.
    """
    with each_warning_once():
        run = open_appeal(Appeal(Path(results), Path(out), options, patience))
        run.carry_out()
    if run.stop:
        raise run.stop
    return run
