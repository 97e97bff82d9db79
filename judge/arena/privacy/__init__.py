"""What is hidden before the arena keeps or shows a text, and the pseudonyms of its users."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.arena.privacy.hiding import mask_and_cut, mask_personal

__all__ = ["mask_and_cut", "mask_personal"]

if not TYPE_CHECKING:
    # A server that only assigns models needs the pseudonyms, and none of the patterns.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.hiding"), name)
