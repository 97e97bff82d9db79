"""Every figure as a row of one CSV table."""

from collections.abc import Iterator

from judge.estimate import Estimate
from judge.profiling.report import AgentProfile, Profiles, Resource, Spend
from judge.profiling.views.abilities import run_name
from judge.spreadsheet import Row, csv_lines

COLUMNS = (
    "section", "agent", "figure", "at", "versus", "value", "low", "high", "runs", "tasks", "note",
)  # fmt: skip


def as_csv(profiles: Profiles) -> str:
    """What is not measured is an empty cell, never 0."""
    return "".join(csv_lines(COLUMNS, _rows(profiles)))


def _row(section: str, figure: str, found: Estimate | None, **cells: str | float | None) -> Row:
    known = {name: value for name, value in found or () if name in COLUMNS}
    note = "; ".join(str(n) for n in (cells.pop("note", None), found and found.undefined) if n)
    return {"section": section, "figure": figure, **known, **cells, "note": note}


def _rows(profiles: Profiles) -> Iterator[Row]:
    for one in profiles.agents:
        yield from (_row("vector", a, found, agent=one.agent) for a, found in one.vector.items())
    for one in profiles.agents:
        yield from (row | {"agent": one.agent} for row in _agent(one, profiles))
    for pair in profiles.reversals:
        note = "clear" if pair.clear else "within noise"
        for axis, gap in (pair.ahead | pair.behind).items():
            yield _row("reversal", axis, gap, agent=pair.first, versus=pair.second, note=note)
    for tie in profiles.correlations:
        note = "uses the answer key" * tie.uses_answer_key
        yield _row("correlation_pooled", tie.measure, tie.pooled, note=note)
        yield _row("correlation_within_task", tie.measure, tie.within_task, note=note)
    for resource, spend in profiles.spend.items():
        yield from _spend(resource, spend)
    yield _row("note", "caveat", None, note=profiles.caveat)
    yield from (_row("note", "warning", None, note=warning) for warning in profiles.warnings)


def _agent(one: AgentProfile, profiles: Profiles) -> Iterator[Row]:
    for axis, standing in one.vector.items():
        if standing.rank:
            yield _row("rank", axis, None, value=standing.rank)
        if standing.runs and axis != "task_success":
            yield _row(
                "runs_with_lapse", axis, None, value=standing.runs_with_lapse, runs=standing.runs
            )
        for lapse in standing.lapses:
            where = f"{run_name(profiles.runs[lapse.run])}, steps {' '.join(map(str, lapse.steps))}"
            yield _row("lapse", axis, None, at=lapse.run, note=f"{where}: {lapse.text}")
    for trials in one.robustness:
        yield _row("robustness", "pass^k", trials.pass_all, at=trials.k)
        yield _row("robustness", "pass@k", trials.pass_any, at=trials.k)
    yield from (_row("measure", name, found) for name, found in one.measures.items())


def _spend(resource: Resource, spend: Spend) -> Iterator[Row]:
    for one in spend.agents:
        note = "dominated" if one.dominated_by else "too few tasks"
        note = "not dominated" if one.agent in spend.not_dominated else note
        yield _row(resource, "mean_spend", one.mean_spend, agent=one.agent, note=note)
        yield _row(resource, "success", one.success, agent=one.agent, note=note)
        for at, leaders in zip(one.at_budgets, spend.frontier, strict=True):
            where: Row = {"agent": one.agent, "at": at.budget}
            note = "best" * (one.agent in leaders.best)
            yield _row(resource, "success_at_budget", at.success, note=note) | where
            if at.gap_to_best:
                yield _row(resource, "gap_to_best", at.gap_to_best, versus=leaders.best[0]) | where
    yield _row(resource, "explained_between_runs", spend.explained_between_runs)
    yield _row(resource, "explained_between_agents", spend.explained_between_agents)
    for agent, count in spend.not_logged.items():
        yield _row(resource, "runs_not_logged", None, agent=agent, value=count)
    for agent, count in spend.partly_logged.items():
        yield _row(resource, "runs_partly_logged", None, agent=agent, value=count)
