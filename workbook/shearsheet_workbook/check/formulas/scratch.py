"""Evaluates ordinary formula text in IronCalc, with blocks of values in place of its references."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import ironcalc

from shearsheet.expr.cells import Cell, CellError, is_error
from shearsheet.expr.formula import literal
from shearsheet.tables.files.xlsx.records import column_letters
from shearsheet_workbook.check.formulas.syntax import UncheckableError

Rows = list[list[Cell]]

_FAILURES = ("#NAME?", "#ERROR!", "#N/IMPL!", "#N/IMPL", "#CIRC!", "#SPILL!")
_MOST_KEPT = 16


def is_single(rows: Rows) -> bool:
    return len(rows) == len(rows[0]) == 1


def element(rows: Rows, down: int, across: int) -> Cell:
    """One cell of an array that is stretched over a larger one: a single row or column repeats, the rest is #N/A."""
    down, across = down * (len(rows) > 1), across * (len(rows[0]) > 1)
    return rows[down][across] if down < len(rows) and across < len(rows[0]) else CellError("#N/A")


def shape(arrays: Sequence[Rows]) -> tuple[int, int]:
    return max(map(len, arrays), default=1), max((len(rows[0]) for rows in arrays), default=1)


@lru_cache(maxsize=1024)
def is_built_in(name: str) -> bool:
    """Asked first, since ISERROR would hide the engine's answer to a function that it does not know."""
    return name.replace(".", "").isalnum() and repr(_run(_new_model(), f"={name}()")[0][0]) != "#NAME?"


def _new_model() -> Any:
    model = ironcalc.create("scratch", "en", "UTC")
    model.add_sheet("given")
    return model


def _fill(model: Any, top: int, rows: Rows) -> None:
    for row, cells in enumerate(rows, top):
        for column, cell in enumerate(cells, 1):
            if cell is None:
                model.clear_cell_contents(1, row, column)
            elif isinstance(cell, str) and cell:
                model.update_cell_with_text(1, row, column, cell)
            elif type(cell) is float and not is_error(cell):
                model.update_cell_with_number(1, row, column, cell)
            else:
                model.update_cell_with_formula(1, row, column, f"={literal(cell)}")


def _run(model: Any, formula: str) -> Rows:
    try:
        model.set_user_input(0, 1, 1, formula)
        model.evaluate()
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in IronCalc is not an Exception
        raise UncheckableError("the formula engine cannot evaluate it") from error
    _, last_row, _, last_column = model.get_sheet_dimensions(0)

    def result(row: int, column: int) -> Cell:
        value = model.get_cell_value(0, row, column)
        return CellError(str(value)) if model.get_cell_type(0, row, column) == ironcalc.CellType.ErrorValue else value

    return [[result(row, column) for column in range(1, last_column + 1)] for row in range(1, last_row + 1)]


class Scratch:
    """Keeps its last few models, so that a look-up table is not entered again for each row that reads it."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Any, dict[int, Rows]]] = {}

    def evaluate(self, pieces: Sequence[str | Rows]) -> Rows:
        formula, blocks, top = "=", {}, 1
        for piece in pieces:
            if isinstance(piece, str):
                formula += piece
                continue
            far = "" if is_single(piece) else f":{column_letters(len(piece[0]))}{top + len(piece) - 1}"
            formula += f"given!A{top}{far}"
            blocks[top] = piece
            top += len(piece)
        model, entered = self._kept.pop(formula) if formula in self._kept else (_new_model(), {})
        try:
            for top, rows in blocks.items():
                if entered.get(top) is not rows:
                    _fill(model, top, rows)
        except ironcalc.WorkbookError as error:
            raise UncheckableError("the formula engine cannot hold its values") from error
        results = _run(model, formula)
        if any(isinstance(cell, CellError) and cell.code in _FAILURES for row in results for cell in row):
            raise UncheckableError("it has a form that the formula engine does not know")
        if is_single(results):
            self._kept[formula] = model, blocks
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return results
