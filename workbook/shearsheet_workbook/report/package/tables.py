"""Tables of figures, which one template prints."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shearsheet.calculation.verdicts import FAIL, PASS
from shearsheet.design.result import CheckResult, number_in
from shearsheet.expr.cells import Cell, CellError
from shearsheet.expr.ops import show_number

_MOST_TYPED = 8  # characters of a number
_DIGITS = 4  # of the largest figure in a column


class Marked(NamedTuple):
    text: str
    style: str = ""  # classes of the style sheet


class Column(NamedTuple):
    heading: str
    cells: Sequence[Marked]
    unit: str = ""
    style: str = ""


class Table:
    """A column with nothing in it is left out."""

    def __init__(self, name: str, title: str, columns: Sequence[Column], note: str = "") -> None:
        self.name, self.title, self.note = name, title, note
        self.columns = [column for column in columns if any(cell.text for cell in column.cells)]
        self.rows = list(zip(*(column.cells for column in self.columns), strict=True))


def cell_text(cell: Cell) -> str:
    """A number keeps every digit that was typed."""
    if isinstance(cell, CellError):
        return cell.code
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return "" if cell is None else str(cell)


def input_text(cell: Cell) -> str:
    """One with more digits than anyone types was derived, and is shown as a result is."""
    return figure(cell) if len(cell_text(cell).strip("-0.")) > _MOST_TYPED else cell_text(cell)


def figure(cell: Cell, places: int | None = None) -> str:
    """A result: to five digits, or to a number of decimal places."""
    if (value := number_in(cell)) is None:
        return cell_text(cell)
    return show_number(value) if places is None else f"{value:z.{places}f}"


def utilisation_text(cell: Cell) -> str:
    """Never 1.000 for a check that just fails."""
    return "1.001" if 1 + 1e-9 < (number_in(cell) or 0.0) < 1.001 else figure(cell, 3)


def style_of(verdict: str) -> str:
    """Of a verdict, or of a check's status."""
    return {PASS: "good", FAIL: "bad"}.get(verdict.upper(), "open")


def words(heading: str, texts: Sequence[str]) -> Column:
    return Column(heading, [Marked(text) for text in texts])


def verdicts(heading: str, found: Sequence[str]) -> Column:
    return Column(heading, [Marked(each, style_of(each)) for each in found], style="status")


def numbers(heading: str, cells: Sequence[Cell], unit: str = "") -> Column:
    """Each to five digits, with no trailing zeros, as suits what was typed."""
    return Column(heading, [Marked(figure(cell)) for cell in cells], unit, "number")


def figures(heading: str, cells: Sequence[Cell], unit: str = "") -> Column:
    """Results, all to the same decimal place."""
    largest = max((abs(number_in(cell) or 0.0) for cell in cells), default=0.0)
    places = max(_DIGITS - 1 - math.floor(math.log10(largest)), 0) if largest > 1e-9 else 0
    return Column(heading, [Marked(figure(cell, places)) for cell in cells], unit, "number")


def utilisations(heading: str, values: Sequence[float | None]) -> Column:
    return Column(heading, [Marked(utilisation_text(value)) for value in values], style="number")


def numbered(count: int) -> Column:
    return Column("", [Marked(str(number)) for number in range(1, count + 1)])


def as_typed(heading: str, cells: Sequence[Cell], unit: str = "") -> Column:
    is_text = any(isinstance(cell, str) for cell in cells)
    return Column(heading, [Marked(cell_text(cell)) for cell in cells], unit, "" if is_text else "number")


def outcomes(heading: str, checks: Sequence[CheckResult | None]) -> Column:
    """The utilisation of one check at each station, or else why it has none."""

    def marked(check: CheckResult | None) -> Marked:
        if check is None or check.status == "not applicable":
            return Marked("")
        return Marked(
            utilisation_text(check.utilisation) or check.status,
            "" if check.status == "pass" else style_of(check.status),
        )

    return Column(heading, list(map(marked, checks)), style="number outcome")
