"""The one reader of a user's table, however a person or a spreadsheet saved it."""

from judge.spreadsheet.cells import guard, number, unguard
from judge.spreadsheet.table import Columns, Table, heading, read_tables

__all__ = ["Columns", "Table", "guard", "heading", "number", "read_tables", "unguard"]
