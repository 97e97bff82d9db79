"""Results as one page that needs no other file."""

from judge.report.summary import Summary
from judge.store.entry import Results


def as_page(results: Results, summary: Summary) -> str:
    """The text of the page."""
    from judge.pages import render
    from judge.report.standings import by_agent

    return render(__name__, "page.html", section=by_agent(summary))
