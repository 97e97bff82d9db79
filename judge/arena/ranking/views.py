"""A board, and a sample size, for people."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from judge.arena.diagnosis.views import diagnosis_section
from judge.arena.dimensions.views import dimension_sections
from judge.arena.ranking.board import Board, Part, Row
from judge.arena.ranking.size import Plan, Size
from judge.figures import Cell
from judge.sections import Section, Table, figure_cell, printed, reasons
from judge.text import counted, listed

_ACROSS = 5


def board_for_terminal(board: Board) -> RenderableType:
    """The ranking, and then what it is made of."""
    sections = [_ranking(board), diagnosis_section(board), *_by_signal(board)]
    sections += [*_by_part(board, board.categories), *dimension_sections(board.dimensions)]
    return Group(*(part for section in sections for part in printed(section)))


def _ranking(board: Board) -> Section:
    kind = "randomized" if board.causal else "observational"
    size = f"{counted(board.conversations, 'conversation')}, {counted(board.users, 'user')}"
    headings = ("Model", "Rank", "Could be", "Net improvement", "p", "Conversations", "Users")
    weights = ", ".join(f"{kind} {weight:+g}" for kind, weight in board.weights.items())
    key = (
        "Net improvement is the weighted signals in 100 conversations, less the average model's, "
        "over its 95% interval. The ranges of ranks hold together, and p, for being average, "
        f"allows for all the models. Weights: {weights}."
    )
    missing = reasons(row.net_improvement for row in board.models)
    lines = [
        board.basis,
        *_leads(board),
        *(m.replace("Undefined:", "Not ranked, for") for m in missing),
    ]
    table = Table(headings, [_row(row) for row in board.models])
    return Section(f"Arena, {kind}: {size}", table, lines, key if board.ranked else "")


def _row(row: Row) -> list[Cell]:
    counts = Cell(f"{row.conversations:,}"), Cell(f"{row.users:,}")
    if row.rank_range is None:
        return [Cell(row.model), Cell("-"), Cell("-"), Cell("too little data"), Cell("-"), *counts]
    ranks = Cell(str(row.rank)), Cell(" to ".join(map(str, dict.fromkeys(row.rank_range))))
    net = figure_cell(row.net_improvement, "points")
    return [Cell(row.model), *ranks, net, Cell(f"{row.p_value:.3f}"), *counts]


def _leads(board: Board) -> list[str]:
    behind: dict[str, list[str]] = {}
    for pair in board.pairs:
        if pair.different:
            behind.setdefault(pair.model, []).append(pair.other)
    lines = [f"{model} is ahead of {listed(others)}." for model, others in behind.items()]
    return lines or ["No two models differ beyond noise."] * bool(board.pairs)


def _by_signal(board: Board) -> Iterator[Section]:
    if not board.ranked or len(board.weights) < 2:
        return
    rows = [
        [Cell(row.model), *(figure_cell(row.signals[kind], "points") for kind in board.weights)]
        for row in board.ranked
    ]
    key = "How much more often than with the average model, in points, before sign and weight."
    if rates := [kind for kind, counting in board.counted.items() if counting == "rate"]:
        key += f" Counted per reply or command, and not once a conversation: {listed(rates)}."
    missing = reasons(found for row in board.ranked for found in row.signals.values())
    yield Section("By signal", Table(("Model", *board.weights), rows), missing, key)


def _by_part(board: Board, parts: Sequence[Part]) -> Iterator[Section]:
    if len(parts) < 2:
        return
    shown = [{one.model: one for one in part.models if one.rank} for part in parts[:_ACROSS]]
    rows = [
        [Cell(row.model)]
        + [
            figure_cell(own[row.model].net_improvement, "points") if row.model in own else Cell("-")
            for own in shown
        ]
        for row in board.ranked
    ]
    key = "Against the average of the models ranked there; - is too little data."
    key += " The smaller categories are in --json." * (len(parts) > _ACROSS)
    headings = ("Model", *(part.name for part in parts[:_ACROSS]))
    yield Section("By category", Table(headings, rows), key=key)


def size_lines(size: Size) -> Iterator[str]:
    """The answer, what it is for, and what it rests on."""
    goal = size.goal
    yield (
        f"{counted(size.conversations, 'conversation')} from {counted(size.users, 'user')}, "
        f"over {size.models} models,"
    )
    if goal.difference:
        yield f"  to find a pair's gap of {goal.difference:g}, {goal.power:.0%} of the time"
    if goal.width:
        yield f"  to make each model's 95% interval about {goal.width:g} wide"
    if size.assumed:
        yield f"Assumed: {_assumed(size.assumed)}. Name a store or a CSV to measure these instead."
    if size.have:
        more = size.conversations - size.have
        yield (
            f"Measured on {size.have:,} conversations"
            + (f"; {more:,} more are needed, from new users." if more > 0 else ", which is enough.")
        )
    yield from size.notes


def _assumed(plan: Plan) -> str:
    shares = ":".join(f"{share:g}" for share in plan.shares)
    said = f"--shares {shares} --sd {plan.sd:g} --by {plan.by} --per-user {plan.per_user:g}"
    users = f" --unevenness {plan.unevenness:g} --correlation {plan.correlation:g}"
    return said + users * (plan.by == "user")
