"""`judge arena forget`."""

from typing import Annotated

from typer import Argument

from judge.cli import console, options
from judge.cli.arena.ingest import Store
from judge.errors import InputError
from judge.text import counted


def forget(
    user: Annotated[str, Argument(metavar="USER", help="The id in the logs, or its pseudonym.")],
    store: Store,
    json: options.Json = False,
) -> None:
    """Erase a user's conversations from a store, and keep them out of it from now on."""
    from judge.arena.store import ArenaStore

    if not user.strip():
        raise InputError("name the user to forget")
    # A slip in the store's name must not make a new one, and seem to have erased something.
    ArenaStore(store).close()
    with ArenaStore(store, writable=True) as opened:
        pseudonym = opened.pseudonym(user)
        count = opened.forget(pseudonym)
    if not count:
        console.say("warning: the store holds nothing of this user; ids count letter for letter")
    places = _elsewhere()
    lines = [
        f"Erased {counted(count, 'conversation')} of {pseudonym}. Later ingests leave them out.",
        "Their data may still be in:",
        *(f"- {place}" for place in places),
    ]
    document = {"format": 1, "user": pseudonym, "erased": count, "elsewhere": places}
    console.emit(console.as_json(document) if json else "\n".join(lines))


def _elsewhere() -> list[str]:
    from judge.folders import cache_folder

    return [
        "the logs, and any table or record of draws that was ingested with them",
        "pages, mined tasks and reward models that were made from the store",
        f"the cache ({cache_folder(True)}), batches and the provider, if a model read signals",
        "copies and backups of the store",
    ]
