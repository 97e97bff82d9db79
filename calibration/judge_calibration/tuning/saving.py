"""Where a profile may be saved."""

from collections.abc import Sequence
from pathlib import Path

from judge.errors import InputError
from judge.jobs import Job
from judge.profile import load_profile
from judge_calibration.experiments.running import make_room, refuse_in_work


def refuse_bad_place(out: Path, jobs: Sequence[Job]) -> None:
    """Before any call is paid for. A slip of the hand must not overwrite the labels."""
    if out.exists():
        try:
            load_profile(out)
        except InputError:
            raise InputError(f"--out {out}: this exists, and is not a profile") from None
    refuse_in_work(jobs, out, "--out")
    make_room(jobs, out.parent)
