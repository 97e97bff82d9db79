"""What `judge miniset predict` shows."""

from rich.console import Group

from judge.figures import Cell, cell
from judge.miniset.predicting import Prediction, Predictions
from judge.miniset.saved import Miniset
from judge.sections import Section, Table, printed


def render_predictions(found: Predictions, miniset: Miniset) -> Group:
    """The best agent first."""
    agents = sorted(found.agents, key=lambda one: -(one.score.value or 0))
    table = Table(("Agent", "Score %", "Rank", "Tasks"), [_row(one, miniset) for one in agents])
    key = (
        f"The score on all {len(miniset.benchmark):,} tasks, over its 95% interval. Each agent is "
        f"ranked alone among the {len(miniset.known):,} known ones."
    )
    return Group(*printed(Section("", table, key=key)))


def _row(one: Prediction, miniset: Miniset) -> list[Cell]:
    size = len(miniset.tasks)
    return [
        Cell(one.agent, "see the warning" if one.warnings else ""),
        cell(one.score, "percent"),
        Cell(f"{one.rank.value} of {one.rank.of}", f"{one.rank.low}..{one.rank.high}"),
        Cell(f"{size - len(one.missing)} of {size}"),
    ]
