"""What a filled workbook of any release hands on to a new one, and what it cannot."""

from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any

from shearsheet.calculation.units import size_of
from shearsheet.design.girder.description import unit_of
from shearsheet.design.member.methods import CHOSEN
from shearsheet.errors import InputError
from shearsheet.expr.cells import Cell, is_number
from shearsheet.models.model import Model
from shearsheet_workbook.commands.room import with_room_for
from shearsheet_workbook.read.choices import Choices
from shearsheet_workbook.read.description import SEAL_ROLE
from shearsheet_workbook.read.digests import digest_of
from shearsheet_workbook.read.filled import MODEL_ROLE, NAME, TITLE_BLOCK, Located, model_sheet_of, our_sheets
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import Place, read_saved
from shearsheet_workbook.sheets import SHEETS, member_of, roles_in
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.formulas import FORMULAS
from shearsheet_workbook.sheets.layout import HEADER, MEMBER, Filled, InputComment, Sheet
from shearsheet_workbook.write.book import plan_for

_LONGEST_QUOTATION = 80
# The digests of the example members that release 0.1.0 put into every workbook.
_EXAMPLES = ("4257694ed5", "6d205cfafc", "22234784b9", "abd8069a21", "6f0410947d", "b656c1dd0b", "2991fd6820")


class OldWorkbook:
    """A workbook to carry inputs from."""

    def __init__(self, path: Path) -> None:
        self.path, self.book = path, read_saved(path)
        self.sheets = our_sheets(self.book)
        if not self.sheets:
            raise InputError(
                f"{path} has no shearsheet sheets to carry over. For a plain table, use --beams or --studs."
            )
        self.model_sheet = model_sheet_of(self.sheets)
        self.release = str(self.model_sheet.record("release")) if self.model_sheet else ""
        self.choices = Choices.of(self.sheets)
        if not self.choices.are_known:
            raise InputError(f"The Model sheet of {path} records a form, units or a code that this release lacks.")

    def model(self, member: str) -> Model:
        """The model that it holds. If that is lost or damaged, the user must say which one to use."""
        advice = "Choose the models for the new workbook with --model."
        if self.model_sheet is None:
            raise InputError(f"{self.path} has lost its Model sheet. {advice}")
        try:
            return self.model_sheet.model(member)
        except InputError as error:
            raise InputError(f"{self.path}: {error} {advice}") from None

    def contents(self, setting: Setting) -> list[Filled]:
        """What was entered on each sheet, with the comments on it, for a new workbook of this setting."""
        contents = []
        for sheet in (sheet for sheet in self.sheets if sheet.role in SHEETS and sheet.role != MODEL_ROLE):
            filled = _entered_on(sheet)
            if sheet.role in roles_in(setting):
                _drop_examples(filled)
                for each in SHEETS[sheet.role].migrate(filled, self.release, self.choices.setting(setting.models)):
                    each.members = list(filter(None, each.members))
                    self._name_the_code(each, setting)
                    new_sheet = plan_for(sheet.role, with_room_for([each], setting)).sheet
                    _convert(each, new_sheet, self.choices.units, setting.units)
                    contents.append(each)
            elif member_of(sheet.role) and any(map(_describes_a_member, (filled.inputs, *filled.members))):
                raise InputError(f"--code names no code for the members on {filled.title!r} in {self.path}. Add one.")
        return contents

    def _name_the_code(self, filled: Filled, setting: Setting) -> None:
        """A blank `code` stood for the old workbook's only code, and must not come to mean another."""
        member = member_of(filled.role)
        code = self.choices.only_code(member) if member and setting.codes != self.choices.codes else None
        for inputs in (filled.inputs, *filled.members):
            if code and CHOSEN in inputs and inputs[CHOSEN] in (None, "") and _describes_a_member(inputs):
                inputs[CHOSEN] = code

    def _formulas_examples(self, setting: Setting) -> Mapping[str, Cell]:
        return plan_for(FORMULAS, self.choices.setting(setting.models)).sheet.defaults

    def left_behind(self, setting: Setting, our_cells: Mapping[str, Container[Place]]) -> Iterator[str]:
        """A line for each thing of the user's that a new workbook will lack. `our_cells` are those that we wrote."""
        ours = {sheet.saved.title for sheet in self.sheets}
        for saved in (saved for saved in self.book.sheets if saved.title not in ours):
            yield f"the sheet {saved.title!r}, which is not one of ours"
        for sheet in (sheet for sheet in self.sheets if sheet.role != SEAL_ROLE):
            if sheet.role not in roles_in(setting):
                yield f"the sheet {sheet.saved.title!r}, which the new workbook does not have"
                continue
            new_sheet = plan_for(sheet.role, setting).sheet
            examples = self._formulas_examples(setting) if sheet.role == FORMULAS else {}
            yield from _cells_left(sheet, new_sheet, our_cells[sheet.saved.title], examples)
            yield from _annotations_left(sheet, new_sheet)
        names = {*self.book.names, *(name for saved in self.book.sheets for name in saved.names)}
        for name in sorted(name for name in names if not name.startswith(("_XL", "SS_", "UHPC_", "STUD_"))):
            yield f"the defined name {name}"


def _describes_a_member(inputs: Mapping[str, Any]) -> bool:
    return any(value not in (None, "") for key, value in inputs.items() if key not in (NAME, *TITLE_BLOCK))


def _drop_examples(filled: Filled) -> None:
    """One that has been changed in any way, even in its name, is the user's own."""

    def is_example(inputs: Mapping[str, Any]) -> bool:
        typed = sorted((key, cell) for key, cell in inputs.items() if key not in TITLE_BLOCK and cell is not None)
        return digest_of(repr(typed)) in _EXAMPLES

    if is_example(filled.inputs):
        filled.inputs = {key: cell for key, cell in filled.inputs.items() if key in TITLE_BLOCK}
    if not filled.comments:
        filled.members = [row for row in filled.members if not is_example(row)]


def _convert(filled: Filled, new_sheet: Sheet, old_units: str, new_units: str) -> None:
    """Restates each number of `filled` in the new units, to the 15 digits that a spreadsheet keeps."""
    if old_units == new_units:
        return
    items = {box.input_key: box.input for box in new_sheet.boxes.values() if box.input and box.input_key}
    for inputs in (filled.inputs, *filled.members):
        for key in (key for key in inputs if is_number(inputs[key])):
            unit = unit_of(key, inputs, items)
            inputs[key] = float(f"{inputs[key] * size_of(unit, old_units) / size_of(unit, new_units):.15g}")


def _value_entered(sheet: Located, place: Place) -> Any:
    """A formula gives its stored result, and a cell that is merged downwards the value that it shows."""
    first = sheet.covered.get(place, place)
    if place in sheet.totals:
        return None
    if first[1] == place[1] and place[0] not in sheet.memberless_rows:
        return sheet.saved.value(*first)
    return sheet.saved.value(*place)


def _rows_carried(sheet: Located) -> list[int]:
    """Those of members, and of headings that stand in the column of names."""
    name_column = sheet.member_inputs.get(NAME, 0)
    rows_of_totals = {row for row, _ in sheet.totals}

    def is_heading(row: int) -> bool:
        return sheet.saved.value(row, name_column) is not None and row not in rows_of_totals

    return [row for row in sheet.member_rows if row not in sheet.memberless_rows or is_heading(row)]


def _inputs_carried(sheet: Located) -> dict[Place, tuple[str, int | None]]:
    """The key of each input cell that is carried, and the number of its member on the new sheet."""
    carried: dict[Place, tuple[str, int | None]] = {place: (key, None) for key, place in sheet.inputs.items()}
    for number, row in enumerate(_rows_carried(sheet)):
        for key, column in sheet.member_inputs.items():
            if key == NAME or row not in sheet.memberless_rows:
                carried[row, column] = (key, number)
    return carried


def _entered_on(sheet: Located) -> Filled:
    filled = Filled(sheet.role, sheet.saved.title, members=[{} for _ in _rows_carried(sheet)], shown=sheet.shown)
    for place, (key, member) in _inputs_carried(sheet).items():
        inputs = filled.inputs if member is None else filled.members[member]
        inputs[key] = _value_entered(sheet, place)
        if comment := sheet.saved.comments.get(place):
            filled.comments.append(InputComment(key, member, comment.text, comment.author))
    return filled


def _input_keys(sheet: Sheet) -> set[str | None]:
    return {box.input_key for box in sheet.boxes.values()}


def _cells_left(
    sheet: Located, new_sheet: Sheet, our_cells: Container[Place], examples: Mapping[str, Cell]
) -> Iterator[str]:
    if MEMBER in new_sheet.heights and HEADER not in sheet.positions.rows:
        yield f"the members of {sheet.saved.title!r}, whose header row has been deleted"
        return
    new_inputs, carried = _input_keys(new_sheet), _inputs_carried(sheet)
    for place, cell in sorted(sheet.saved.cells.items()):
        where = f"{sheet.saved.title}!{cell_name(place)}"
        key = carried[place][0] if place in carried else None
        if key and key in examples and not cell.formula and cell.value == examples[key]:
            continue
        if key and key not in new_inputs:
            yield f"{where}: {key} = {cell.value}, which is not an input of the new sheet"
        elif key and cell.formula and cell.value is None:
            yield f"{where}: the formula {cell.formula} has no stored result, so {key} is blank"
        elif key and cell.formula:
            yield f"{where}: the formula {cell.formula} (its value was carried)"
        elif key and cell.struck:
            yield f"{where}: the line through {key} (its value was carried)"
        elif not (key or place in our_cells or 1 in place):
            yield f"{where}: {cell.formula or cell.value!r}, which is not in an input cell"


def _quoted(text: str) -> str:
    words = " ".join(text.split())
    return repr(words if len(words) <= _LONGEST_QUOTATION else f"{words[:_LONGEST_QUOTATION]}...")


def _annotations_left(sheet: Located, new_sheet: Sheet) -> Iterator[str]:
    title, new_inputs = sheet.saved.title, _input_keys(new_sheet)
    carried = {place for place, (key, _) in _inputs_carried(sheet).items() if key in new_inputs}
    for place, comment in sorted(sheet.saved.comments.items()):
        if place not in carried:
            yield f"{title}!{cell_name(place)}: the comment {_quoted(comment.text)}, which is not on an input"
    charts = [drawing for drawing in sheet.saved.drawings if drawing.kind == "chart"]
    our_charts = charts[: len(new_sheet.charts)]  # the user's own come after them in the file
    sketch_row = sheet.positions.rows.get("sketch")
    pictures = [each for each in sheet.saved.drawings if each.kind == "picture" and each.place[0] == sketch_row]
    ours = [*our_charts, *pictures[:1]]
    for drawing in (drawing for drawing in sheet.saved.drawings if drawing not in ours):
        saying = f" that says {_quoted(drawing.text)}" if drawing.text else ""
        yield f"{title}!{cell_name(drawing.place)}: a {drawing.kind}{saying}"
