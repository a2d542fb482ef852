"""The description that a workbook carries, with its seal. It is made from the plans, so no input has a part in it."""

from functools import lru_cache
from typing import Any

from shearsheet import __version__
from shearsheet.expr.cells import CellError, to_cell
from shearsheet.expr.formula import literal
from shearsheet_workbook.read.description import SEAL_ROLE, Description, SheetDescription
from shearsheet_workbook.read.digests import BookDigests, SheetDigests, vba_digest
from shearsheet_workbook.read.filled import MODEL_ROLE, Located, locate
from shearsheet_workbook.read.saved import Cells, Place, SavedCell, SavedSheet
from shearsheet_workbook.sheets import SHEETS, roles_in
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import MARK, MEMBER, Box, Positions, Slot
from shearsheet_workbook.sheets.model import VALUE_COLUMN, in_pieces
from shearsheet_workbook.write.book import defined_names, lambdas_for, link_formula, plan_for
from shearsheet_workbook.write.plan import THIS_ROW

TITLE = "shearsheet Seal"


def _as_written(role: str, setting: Setting) -> Located:
    """The sheet as it is read back from a file, with one member row and nothing entered. Its title is its role."""
    plan = plan_for(role, setting)
    sheet, positions, formulas = plan.sheet, Positions.planned(plan.sheet), plan.formulas_for(1)

    def cell(slot: Slot, box: Box) -> SavedCell:
        if box.link:
            return SavedCell(formula=link_formula(box.link, box.link.role, setting))
        if slot in formulas:
            last = positions.of(plan.blocks[slot].last) if slot in plan.blocks else None
            return SavedCell(None, formulas[slot].replace(THIS_ROW, str(positions.rows[slot.row])), last)
        if slot in plan.spilled:
            return SavedCell()
        value = to_cell(sheet.defaults.get(box.input_key) if box.input_key else box.content)
        return SavedCell(formula=literal(value)) if isinstance(value, CellError) else SavedCell(value)

    cells: dict[Place, SavedCell] = {(1, column): SavedCell(key) for key, column in positions.columns.items()}
    cells |= {(positions.rows[key], 1): SavedCell(label) for key, label in sheet.row_labels().items() if key != MEMBER}
    written = ((positions.of(slot), cell(slot, box)) for slot, box in sheet.boxes.items())
    cells |= {place: each for place, each in written if each.formula or each.value is not None}
    return locate(role, SavedSheet(role, Cells(cells), frozenset(), frozenset(), False, {}, {}))


def _sheet_description(digests: SheetDigests, setting: Setting) -> SheetDescription:
    located = digests.sheet
    kind, sheet = SHEETS[located.role], plan_for(located.role, setting).sheet
    others = (key for column, key in located.column_keys.items() if column not in located.step_columns)
    return SheetDescription(
        digests=digests.by_slot,
        results={result: slot.key for result, slot in kind.results.items()},
        row_results={result: slot.key for result, slot in kind.row_results.items()},
        hidden_columns=[key for key in others if not sheet.widths[key]],
        is_locked=sheet.is_locked,
    )


def _macros() -> dict[str, str]:
    from shearsheet.excel.vba import vba_modules

    return {name: vba_digest(source) for name, source in vba_modules().items()}


def describe(setting: Setting, *, only_functions: bool = False) -> Description:
    """Of the workbook that this release writes, or of what `add` puts into another."""
    return _describe(setting, (MODEL_ROLE,) if only_functions else tuple(roles_in(setting)))._replace(
        release=__version__
    )


@lru_cache(maxsize=16)
def _describe(setting: Setting, roles: tuple[str, ...]) -> Description:
    located = [_as_written(role, setting) for role in roles]
    names = defined_names(setting, MODEL_ROLE, Positions.planned(plan_for(MODEL_ROLE, setting).sheet), roles)
    book = BookDigests(located, names, setting.models)
    calls_addin = setting.form == "xlwings"
    return Description(
        release=__version__,
        sheets={each.sheet.role: _sheet_description(each, setting) for each in book.sheets},
        steps=sorted({digest for each in book.sheets for digest in each.of_steps}),
        names=book.names,
        macros=_macros() if calls_addin else {},
        functions=lambdas_for(setting, roles) if calls_addin else {},
    )


def seal_records(description: Description) -> dict[str, str]:
    """The text of each hidden row, by its key."""
    return in_pieces(SEAL_ROLE, description.as_text())


def add_seal(book: Any, setting: Setting) -> None:
    """As the last sheet of an XlsxWriter workbook."""
    worksheet = book.add_worksheet(TITLE)
    rows = [(MARK + SEAL_ROLE, VALUE_COLUMN), *seal_records(describe(setting)).items()]
    for number, row in enumerate(rows):
        worksheet.write_row(number, 0, row)
    worksheet.protect()
    worksheet.very_hidden()
