"""The scheduler that judges in this process."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from queue import SimpleQueue

from judge.suite.clerk import Clerk
from judge.suite.settings import Item, Outcome, Settings
from judge.suite.wire import Wire

GRACE_SECONDS = 2.0
# While some requirements wait for the model, as many again gather their evidence.
AHEAD = 2


@contextmanager
def in_this_process(
    settings: Settings, wire: Wire | None = None
) -> Iterator[Callable[[Iterable[Item]], Iterator[Outcome]]]:
    """Leaving early, as on Ctrl-C, ends the open lines and their sandboxes."""
    clerk = Clerk(settings, wire=wire)
    with closing(clerk), ThreadPoolExecutor(settings.most_open) as pool:
        try:
            yield partial(_round, clerk, pool, settings.most_open)
        finally:
            clerk.stop(GRACE_SECONDS)


def _round(
    clerk: Clerk, pool: ThreadPoolExecutor, most_open: int, items: Iterable[Item]
) -> Iterator[Outcome]:
    """Open just enough lines to keep the model busy, whatever the size of their tasks."""
    room, waiting = AHEAD * clerk.judge.concurrency, iter(items)
    undecided: dict[str, int] = {}
    news: SimpleQueue[str | Future[Outcome]] = SimpleQueue()
    # Going by outcomes, since a stop that no open line met must still be told by the next.
    stopped = False
    while True:
        load = sum(max(1, count) for count in undecided.values())
        has_room = load < room and len(undecided) < most_open and not stopped
        if has_room and (item := next(waiting, None)):
            undecided[item.entry.id] = item.size
            heard = partial(_tell, news, item.entry.id)
            pool.submit(clerk.judge_line, item, heard).add_done_callback(news.put)
        elif not undecided:
            return
        elif isinstance(event := news.get(), str):
            undecided[event] -= 1
        else:
            del undecided[event.result().item.entry.id]
            stopped = stopped or event.result().stop is not None
            yield event.result()


def _tell(news: "SimpleQueue[str | Future[Outcome]]", entry: str, result: object) -> None:
    news.put(entry)
