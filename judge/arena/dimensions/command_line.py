"""Command-line reliability: which commands failed, why, and whether they were made to work."""

from collections import Counter
from typing import get_args

from judge.arena.calls import Deed
from judge.arena.dimensions.marks import LONGEST_WAIT
from judge.arena.signal import ErrorKind
from judge.arena.signals.tools import diagnosis
from judge.process.acts import Act
from judge.process.measures.recovery import setbacks


def command_line(deeds: list[Deed]) -> dict[str, int]:
    """The marks that this conversation can give."""
    if not (commands := [deed for deed in deeds if deed.is_settled and _is_command(deed.act)]):
        return {}
    errors = Counter(diagnosis(deed)[0] for deed in commands if deed.act.went_wrong)
    mended, left = setbacks([deed.act for deed in deeds])
    waits = [fix.turn - tries[0].turn for tries, fix in mended if _is_command(tries[0])]
    return {
        "commands": len(commands),
        **{kind: errors[kind] for kind in get_args(ErrorKind)},
        "setbacks": len(waits) + sum(_is_command(tries[0]) for tries in left),
        "recovered": len(waits),
        "recovery_steps": sum(min(wait, LONGEST_WAIT) for wait in waits),
    }


def _is_command(act: Act) -> bool:
    return bool(act.programs or act.jobs)
