"""Results as one page that needs no other file. The summary is HTML; a script draws the rest."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from judge.collector import collector_paused
from judge.pages import render
from judge.report import standings
from judge.report.page.pool import Pool
from judge.report.page.quotes import MEGABYTES, Extra, Quotes
from judge.report.page.records import run_record
from judge.report.summary import Summary
from judge.store.entry import Results

_SCRIPTS = ("records.js", "drawing.js", "grid.js", "list.js", "verdict.js", "page.js")


@collector_paused()
def as_page(results: Results, summary: Summary, megabytes: dict[Extra, float] = MEGABYTES) -> str:
    """The text of the page. `megabytes` is the room for context and for screenshots."""
    pool = Pool()
    quotes = Quotes(results, pool, megabytes)
    runs = [pool.add(run_record(entry, results, quotes)) for entry in results.entries()]
    agents = pool.add([standing.agent or standings.UNNAMED for standing in summary.agents])
    script = '"use strict";\n' + "\n".join(
        files(__name__).joinpath(name).read_text("utf-8") for name in _SCRIPTS
    )
    return render(
        __name__,
        "page.html",
        summary=summary,
        standings=standings,
        omissions=quotes.omissions(),
        pool=pool.script(),
        places=Markup(json.dumps({"runs": runs, "agents": agents})),
        pictures=Markup(json.dumps(list(quotes.pictures))),
        script=Markup(script),
        script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
    )
