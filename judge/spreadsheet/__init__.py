"""The one reader of a user's table, however a person or a spreadsheet saved it."""

from judge.spreadsheet.cells import guard, number, unguard
from judge.spreadsheet.table import Columns, Table, heading, read_tables
from judge.spreadsheet.writing import Row, csv_lines

__all__ = [
    "Columns",
    "Row",
    "Table",
    "csv_lines",
    "guard",
    "heading",
    "number",
    "read_tables",
    "unguard",
]
