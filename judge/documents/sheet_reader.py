"""A program that turns the workbook on its input into JSON: each sheet's name, row count, rows
and their numbers.

Calamine lays a sheet out as a dense grid, so a tiny file with two distant cells can ask for
gigabytes, and Rust aborts the process when it cannot have them. So this runs apart from the judge.
"""

import contextlib
import io
import json
import sys

MAX_MEMORY_BYTES = 1_500_000_000
MAX_CHARACTERS = 16_000_000


def _text(cell: object) -> str:
    whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15
    return f"{cell:.0f}" if whole else str(cell)


def _sheets(data: bytes) -> list[tuple[str, int, list[list[str]], list[int]]]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, room = [], MAX_CHARACTERS
    for name in workbook.sheet_names:
        sheet, count, rows, numbers = workbook.get_sheet_by_name(name), 0, [], []
        for number, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
            if row.count("") < len(row):
                count += 1
                if room > 0 or count == 1:
                    rows.append([_text(cell) for cell in row])
                    numbers.append(number)
                    room -= sum(map(len, rows[-1])) + 3 * len(row)
        sheets.append((name, count, rows, numbers))
    return sheets


def _main() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        sheets = _sheets(sys.stdin.buffer.read())
    except (MemoryError, ImportError):
        raise
    except BaseException as error:  # A panic in Rust is not an `Exception`.
        if "limit exceeded" in str(error):
            raise
        sheets = None
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    _main()
