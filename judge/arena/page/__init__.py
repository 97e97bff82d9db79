"""A board as one page that needs no other file."""

from base64 import b64encode
from datetime import UTC, datetime
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from judge.arena.diagnosis import views as diagnosis
from judge.arena.diagnosis.weakest import category_gaps, signal_gaps
from judge.arena.dimensions.views import dimension_sections
from judge.arena.page import plots, wording
from judge.arena.ranking.board import Board
from judge.figures import cell
from judge.pages import render


def as_page(board: Board, reload_every: float | None = None) -> str:
    """The text of the page. With `reload_every`, in seconds, it reads its file again so often."""
    return _filled(
        "page.html",
        reload_every,
        board=board,
        bars=plots.bar_scale(board),
        by_category=category_gaps(board),
        by_signal=signal_gaps(board),
        dimensions=list(dimension_sections(board.dimensions)),
        pairs={(pair.model, pair.other): pair for pair in board.pairs},
        diagnosis=diagnosis,
        plots=plots,
        wording=wording,
        cell=cell,
    )


def as_empty_page(cause: str, reload_every: float | None = None) -> str:
    """What stands in a board's place while there is none."""
    return _filled("frame.html", reload_every, cause=cause)


def _filled(template: str, reload_every: float | None, **values: object) -> str:
    script = files(__name__).joinpath("reload.js").read_text("utf-8")
    return render(
        __name__,
        template,
        every=reload_every,
        now=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
        **values,
    )
