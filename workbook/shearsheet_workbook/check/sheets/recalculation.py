"""Recalculates a workbook's own formulas in IronCalc, so that it is judged by the definitions that it holds."""

import re
import tempfile
import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import ironcalc

from shearsheet.expr.cells import Cell, CellError
from shearsheet.expr.formula import literal
from shearsheet.files import new_workbook
from shearsheet_workbook.check.formulas.syntax import UncheckableError
from shearsheet_workbook.read.formula_text import without_addin_path
from shearsheet_workbook.read.places import stored_value
from shearsheet_workbook.read.saved import Place, SavedBook, SavedSheet
from shearsheet_workbook.write.result_worksheet import ResultWorksheet

_NAME = re.compile(r"[\w.\\?]+")


class Recalculation:
    """A copy of a workbook in which only the `live` cells of each sheet keep their formulas.

    Every other cell holds what `given` says, or else what is stored in it. No stored result of a live cell is
    copied. `names` are the copy's defined names.
    """

    def __init__(
        self,
        book: SavedBook,
        names: Mapping[str, str],
        live: Mapping[str, Collection[Place]],
        given: Mapping[str, Mapping[Place, Cell]],
    ) -> None:
        self._numbers = {sheet.title: number for number, sheet in enumerate(book.sheets)}
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            path = Path(folder) / "copy.xlsx"
            try:
                with new_workbook(path) as copy:
                    for sheet in book.sheets:
                        target = copy.add_worksheet(sheet.title, ResultWorksheet)
                        _copy_sheet(
                            sheet, target, copy.formats[0], live.get(sheet.title, ()), given.get(sheet.title, {})
                        )
                    formulas = (sheet.cells[at].formula for sheet in book.sheets for at in live.get(sheet.title, ()))
                    for name, formula in names_used(names, formulas).items():
                        copy.define_name(name, f"={formula}")
                self._model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
                self._model.evaluate()
            except (KeyboardInterrupt, SystemExit):
                raise
            except BaseException as error:  # a panic in IronCalc is not an Exception
                raise UncheckableError(f"the formula engine cannot calculate it ({error})") from error

    def value(self, title: str, place: Place) -> Cell:
        at = (self._numbers[title], *place)
        value: Cell = self._model.get_cell_value(*at)
        return CellError(str(value)) if self._model.get_cell_type(*at) == ironcalc.CellType.ErrorValue else value


def names_used(names: Mapping[str, str], formulas: Iterable[str]) -> dict[str, str]:
    """Those that the formulas may lead to. The time that IronCalc takes to load grows with the square of their size."""
    unused = {name.upper(): name for name in names}
    used: dict[str, str] = {}
    text = "\n".join(formulas)
    while found := unused.keys() & _NAME.findall(text.upper()):
        definitions = {name: names[name] for name in map(unused.pop, sorted(found))}
        used |= definitions
        text = "\n".join(definitions.values())
    return used


def _copy_sheet(
    sheet: SavedSheet, target: ResultWorksheet, look: Any, live: Collection[Place], given: Mapping[Place, Cell]
) -> None:
    arrays = []
    for place, cell in sheet.cells.items():
        at = (place[0] - 1, place[1] - 1)
        if place not in live or not cell.formula:
            _write_value(target, at, given[place] if place in given else stored_value(sheet, place))
        elif cell.last:
            arrays.append(((*at, cell.last[0] - 1, cell.last[1] - 1), cell.formula))
        else:
            target.write_formulas(*at, without_addin_path(cell.formula), look, [0.0])
    for corners, formula in arrays:  # last, so that they replace the results stored in the cells that they fill
        target.write_array_formula(*corners, without_addin_path(formula))


def _write_value(target: Any, at: tuple[int, int], value: Cell) -> None:
    if isinstance(value, CellError) or value == "":
        target.write_formula(*at, f"={literal(value)}")
    elif isinstance(value, str):
        target.write_string(*at, value)
    elif value is not None:
        target.write(*at, value)
