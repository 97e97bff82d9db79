"""The report as a CSV, with a row for each figure. Its first column says whose figure it is."""

from collections.abc import Iterator

from judge.estimate import Estimate
from judge.partner.report import ModelEstimate, PartnerReport, People
from judge.spreadsheet import Row, csv_lines

HEADER = (
    "source", "figure", "agent", "factor", "of", "n", "value", "low", "high", "note", "step",
    "quote",
)  # fmt: skip


def as_csv(report: PartnerReport) -> str:
    """What is not known is left blank."""
    rows: list[Row] = []
    if people := report.people:
        rows += ({"source": "people", **row} for row in _of_people(people))
    if found := report.model_estimate:
        rows += ({"source": f"model's estimate ({found.model})", **row} for row in _of_model(found))
    return "".join(csv_lines(HEADER, rows))


def _of_people(people: People) -> Iterator[Row]:
    for agent in people.agents:
        for factor, found in agent.factors.items():
            yield _row("mean", agent.agent, factor, found.mean, n=found.n)
            yield _row("alpha", agent.agent, factor, found.alpha, n=found.complete)
            for fit in found.items:
                row = _row("item_rest", agent.agent, factor, fit.item_rest, of=fit.item)
                suspect = (
                    {"note": "may be wrongly keyed"} if fit.item in people.suspect_items else {}
                )
                yield {**row, "n": found.complete, **suspect}
        count = Estimate(value=agent.straight_liners)
        yield _row("straight_liners", agent.agent, "", count, n=agent.responses)
    for gap in people.differences:
        row = _row("difference", gap.agent, gap.factor, gap.difference, of=gap.other, n=gap.n)
        yield row | {"note": gap.difference.undefined or gap.design}
    for response in people.responses:
        note = "straight-liner" if response.straight_liner else None
        for factor, score in response.scores.items():
            own = Estimate(value=score)
            yield _row("score", response.agent, factor, own, of=response.respondent, note=note)


def _of_model(found: ModelEstimate) -> Iterator[Row]:
    for agent in found.agents:
        for factor, summary in agent.factors.items():
            yield _row("estimated_mean", agent.agent, factor, summary.mean, n=summary.n)
    for one in found.conversations:
        if not one.factors:
            yield _row(one.status, one.agent, "", Estimate(), of=one.name, note=one.reason)
        for factor, said in one.factors.items():
            row = _row("estimated_score", one.agent, factor, Estimate(value=said.score))
            cited = said.evidence.model_dump(include={"step", "quote"}) if said.evidence else {}
            yield {**row, "of": one.name, "note": said.reason, **cited}


def _row(figure: str, agent: str, factor: str, found: Estimate, **more: str | float | None) -> Row:
    ends = {"value": found.value, "low": found.low, "high": found.high, "note": found.undefined}
    return {"figure": figure, "agent": agent, "factor": factor, **ends, **more}
