"""Judge a suite's lines on a dask.distributed cluster.

Workers read the work and call the model. The client alone holds the store, the rate limits and the
cap, and workers use them through queues on the scheduler.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from judge.errors import InputError
from judge.suite.settings import Round, Settings


@contextmanager
def on_cluster(address: str, settings: Settings) -> Iterator[Round]:
    """With its address given, a `Scheduler`. Raises `InputError` if the cluster cannot be used."""
    if find_spec("distributed") is None:
        raise InputError("--scheduler needs dask: pip install 'agentic-judge[cluster]'")
    from judge.suite.cluster.connection import connect, portable
    from judge.suite.cluster.dispatch import Dispatch
    from judge.suite.cluster.office import Office

    settings = portable(settings)
    with (
        connect(address, settings.patience) as client,
        closing(Office(client, settings)) as office,
    ):
        yield Dispatch(client, office, settings).round
