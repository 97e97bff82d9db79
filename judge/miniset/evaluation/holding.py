"""The splits that a user asks for, or the reason why there are none."""

from collections.abc import Sequence

from judge.errors import InputError
from judge.miniset import lineage, splits
from judge.miniset.evaluation.report import Kind
from judge.miniset.fitting import MIN_AGENTS
from judge.miniset.reading import Results
from judge.miniset.splits import Split
from judge.text import counted, listed

USUAL = {"random": 10, "family": 10, "newest": 1}


def held_out(
    results: Results, kind: Kind, count: int | None, seed: int, share: float
) -> tuple[list[Split], list[str]]:
    """At most `count` splits that each leave enough agents to fit on, and notes on them."""
    agents, count = results.matrix.agents, count or USUAL[kind]
    notes: list[str] = []
    if kind == "random":
        _check_held(len(agents), share)
        found = splits.random_splits(len(agents), range(seed, seed + count), share)
    else:
        found, notes = (
            _families(results, seed) if kind == "family" else _newest(results, seed, share)
        )
    usable = [split for split in found if len(split.train) >= MIN_AGENTS and len(split.test)]
    if not usable:
        raise InputError(
            f"{results.source}: too few agents: no {kind} split of these {len(agents)} holds out "
            f"one and leaves {MIN_AGENTS} to fit on: {listed(agents)}"
        )
    if kind == "family" and (kept := [s.name for s in found if s not in usable[:count]]):
        notes.append(f"Not held out, for lack of other agents or of --splits: {listed(kept)}.")
    if len({len(split.test) for split in usable[:count]}) > 1:
        notes.append("In the means, each split counts equally, however few agents it holds out.")
    return usable[:count], notes


def _check_held(agents: int, share: float) -> None:
    held = round(share * agents)
    if agents > MIN_AGENTS and not 1 <= held <= agents - MIN_AGENTS:
        raise InputError(
            f"--hold-out {share:g} holds out {held} of the {agents} agents; give a share that "
            f"holds out at least one and leaves {MIN_AGENTS} to fit on"
        )


def _families(results: Results, seed: int) -> tuple[list[Split], list[str]]:
    agents = results.matrix.agents
    families = lineage.families_of(results, agents)
    if not any(families):
        raise _unknown(results, "family")
    notes = [] if results.families else [_guessed("Families", "family")]
    if lacking := _lacking(agents, families):
        notes.append(f"Always fitted on, since the family is not known: {lacking}.")
    return splits.family_splits(families, seed), notes


def _newest(results: Results, seed: int, share: float) -> tuple[list[Split], list[str]]:
    agents = results.matrix.agents
    dates = lineage.dates_of(results, agents)
    if len(set(dates) - {None}) < 2 or (not results.dates and 2 * dates.count(None) > len(dates)):
        raise _unknown(results, "date")
    notes = [] if results.dates else [_guessed("Dates", "date")]
    if lacking := _lacking(agents, dates):
        notes.append(f"Left out, since the date is not known: {lacking}.")
    return splits.newest_splits(dates, seed, share), notes


def _lacking(agents: Sequence[str], facts: Sequence[object]) -> str:
    names = [agent for agent, fact in zip(agents, facts, strict=True) if fact is None]
    return f"{counted(len(names), 'agent')} ({listed(names, 3)})" if names else ""


def _guessed(what: str, column: str) -> str:
    return f'{what} are guessed from names. A "{column}" column, or --agent-table, sets them.'


def _unknown(results: Results, column: str) -> InputError:
    return InputError(
        f"{results.source}: the agents cannot be told apart by {column}; add a column headed "
        f'"{column}", or give a table of agent and {column} with --agent-table'
    )
