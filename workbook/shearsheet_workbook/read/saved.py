"""A workbook as it was saved, within the size limits of the commands that read whole workbooks."""

from pathlib import Path

from shearsheet.tables.files.xlsx.book import read_book
from shearsheet.tables.files.xlsx.cells import Cells
from shearsheet.tables.files.xlsx.guard import MEGABYTE
from shearsheet.tables.files.xlsx.records import (
    BLANK,
    LAST_COLUMN,
    LAST_ROW,
    Place,
    SavedBook,
    SavedCell,
    SavedSheet,
    SavedTable,
)

__all__ = [
    "BLANK", "LAST_COLUMN", "LAST_ROW", "Cells", "Place", "SavedBook", "SavedCell", "SavedSheet", "SavedTable",
    "read_saved",
]  # fmt: skip

# LibreOffice saves the formulas of every row in full, which makes our longest plain workbook nearly this large.
LARGEST_FILE = 100 * MEGABYTE
LARGEST_UNPACKED = 700 * MEGABYTE


def read_saved(path: Path) -> SavedBook:
    """Every sheet of the file, with each cell's formula and stored result. Nothing in it is run."""
    return read_book(path, max_bytes=LARGEST_FILE, max_unpacked_bytes=LARGEST_UNPACKED)
