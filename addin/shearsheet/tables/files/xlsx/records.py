"""A workbook as it was saved: each cell's formula, stored result and appearance."""

import re
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from shearsheet.tables.files.xlsx.cells import Cells

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
GENERAL = "General"

Place = tuple[int, int]  # row and column, from 1

_CORNER = re.compile(r"\$?([A-Z]{1,3})?\$?(\d+)?")


class Area(NamedTuple):
    """A rectangle of cells, edges included."""

    top: int
    left: int
    bottom: int
    right: int

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right


class Run(NamedTuple):
    """A stretch of a cell's text in one font."""

    text: str
    raised: bool = False
    struck: bool = False


class SavedCell(NamedTuple):
    value: Any = None  # a cell value or a date; None for a blank, or a formula with no stored result
    formula: str = ""
    last: Place | None = None  # the far corner of an array formula
    number_format: str = GENERAL
    struck: bool = False  # all of the cell is struck through
    runs: tuple[Run, ...] = ()  # the whole text, given only where part of it is raised or struck through


BLANK = SavedCell()


class SavedTable(NamedTuple):
    """The data rows of an Excel table, and the number of each column by its upper-case name."""

    top: int
    bottom: int
    columns: dict[str, int]


class Comment(NamedTuple):
    text: str
    author: str = ""


class Drawing(NamedTuple):
    """Something that floats over the cells."""

    kind: Literal["text box", "picture", "chart", "shape"]
    place: Place  # the cell under its top left corner
    text: str = ""


class ConditionalFormat(NamedTuple):
    """A number format that a conditional formatting rule can put in place of the cells' own."""

    area: Area
    number_format: str


class SavedSheet(NamedTuple):
    title: str
    cells: "Cells"
    hidden_rows: frozenset[int]
    hidden_columns: frozenset[int]
    is_hidden: bool
    names: dict[str, str]  # by upper-case name
    tables: dict[str, SavedTable]  # likewise
    merged: tuple[Area, ...] = ()
    comments: Mapping[Place, Comment] = MappingProxyType({})
    drawings: tuple[Drawing, ...] = ()
    conditional_formats: tuple[ConditionalFormat, ...] = ()

    def value(self, row: int, column: int) -> Any:
        return self.cells.get((row, column), BLANK).value

    @property
    def in_shown_columns(self) -> list[Place]:
        return [place for place in self.cells.single if place[1] not in self.hidden_columns]


class SavedBook(NamedTuple):
    sheets: list[SavedSheet]
    names: dict[str, str]
    has_macros: bool
    precision_as_displayed: bool = False
    recalculates_on_opening: bool = False  # set by libraries that write formulas but cannot calculate them


@cache
def column_number(letters: str) -> int:
    """1 for "A", 27 for "AA"."""
    if not (letters.isascii() and letters.isalpha() and letters.isupper()):
        raise ValueError(f"{letters!r} is not a column")
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


@cache
def column_letters(number: int) -> str:
    """The inverse of `column_number`."""
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def cell_name(row: int, column: int) -> str:
    """Such as "B7"."""
    return f"{column_letters(column)}{row}"


def area_of(reference: str) -> Area:
    """The cells of a reference such as "B7", "B7:C9" or "B:C"."""
    corners = reference.split(":")
    first, last = _CORNER.fullmatch(corners[0]), _CORNER.fullmatch(corners[-1])
    if not (reference and first and last):
        raise ValueError(f"{reference!r} is not a range")
    return Area(
        top=int(first[2] or 1),
        left=column_number(first[1] or "A"),
        bottom=int(last[2] or LAST_ROW),
        right=column_number(last[1]) if last[1] else LAST_COLUMN,
    )
