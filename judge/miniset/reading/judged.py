"""Results that the judge gave: a suite's store, or saved runs."""

from contextlib import suppress
from pathlib import Path

from judge.errors import InputError
from judge.integrations.number import NoScore, one_number
from judge.miniset.reading.runs import Runs
from judge.result import Result
from judge.saved import RESULT
from judge.store import is_store, load_results
from judge.store.database import FILE
from judge.store.entry import Entry
from judge.text import counted


def judged_entries(path: Path) -> list[Entry] | None:
    """None if the judge did not save this. Other tools call their files `result.json` too."""
    if is_store(path) or is_store(path / FILE):
        return list(load_results(path).entries())
    if path.suffix in (".json", ".jsonl") or (path.is_dir() and any(path.rglob(RESULT))):
        with suppress(InputError):
            entries = list(load_results(path).entries())
            return entries if any(entry.result for entry in entries) else None
    return None


def judged_runs(path: Path, entries: list[Entry], unnamed: str | None) -> Runs:
    """An outcome is the weighted share of a task's requirements that pass."""
    entries = [entry for entry in entries if entry.task]
    if unnamed is None and (bare := [entry.name for entry in entries if not entry.agent]):
        cause = f"no agent is named for {counted(len(bare), 'result')}, such as {bare[0]}"
        raise InputError(f'{path}: {cause}; give each line of the suite an "agent"')
    outcomes = [_outcome(entry.result) for entry in entries]
    lost = [at for at, outcome in enumerate(outcomes) if outcome is None]
    ranges = sum(
        entry.result.score.low < entry.result.score.high
        for entry, outcome in zip(entries, outcomes, strict=True)
        if entry.result and outcome is not None
    )
    notes = [f"{path}: an outcome is the weighted share of a task's requirements that pass."]
    if ranges:
        notes.append(
            f"The score is a range in {counted(ranges, 'result')}. There an unknown "
            "requirement counts as the judge's best guess leans."
        )
    if lost:
        notes.append(
            f"Taken as missing: {counted(len(lost), 'result')} not judged, with an error, or "
            "with every requirement unknown."
        )
    agents = [entry.agent or unnamed or "" for entry in entries]
    return Runs(agents, [entry.task or "" for entry in entries], outcomes, lost, notes=notes)


def _outcome(result: Result | None) -> float | None:
    if result is None or all(one.verdict == "unknown" for one in result.requirements):
        return None
    try:
        return one_number(result, "guess")
    except NoScore:
        return None
