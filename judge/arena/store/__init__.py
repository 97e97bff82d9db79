"""The SQLite file that holds conversations, masked and with their users under pseudonyms."""

from judge.arena.store.store import ArenaStore
from judge.store import is_store

__all__ = ["ArenaStore", "is_store"]
