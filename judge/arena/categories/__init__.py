"""What a conversation is about: coding, work, chat, or a category of the user's own."""

from judge.arena.categories.categorizer import Categorizer
from judge.arena.categories.own import Categories, load_categories

__all__ = ["Categories", "Categorizer", "load_categories"]
