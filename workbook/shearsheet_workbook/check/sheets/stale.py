"""Is a workbook stale? Recalculates the formulas of its own sheets, and compares their stored results."""

from collections.abc import Container, Iterable, Iterator, Sequence

from shearsheet.expr.cells import Cell
from shearsheet.expr.formula import literal
from shearsheet.functions.registry import FUNCTIONS
from shearsheet_workbook.check.findings.report import Kind, Report
from shearsheet_workbook.check.findings.results import compare_result
from shearsheet_workbook.check.formulas.engine import Engine
from shearsheet_workbook.check.formulas.references import Address, filled_by
from shearsheet_workbook.check.formulas.syntax import UncheckableError, words
from shearsheet_workbook.check.sheets.recalculation import Recalculation
from shearsheet_workbook.check.sheets.rows import label_of
from shearsheet_workbook.read.description import Description
from shearsheet_workbook.read.filled import TITLE_BLOCK, Located
from shearsheet_workbook.read.places import stored_value
from shearsheet_workbook.read.saved import BLANK, Place, SavedSheet
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import Filled
from shearsheet_workbook.write.book import plan_for

Values = dict[Place, Cell]


class StaleCheck:
    """`sheets` are ours, each after any that it follows. `engine.known` is given their results."""

    def __init__(self, report: Report, engine: Engine, sheets: Sequence[Located]) -> None:
        self.report, self.engine, self.sheets = report, engine, sheets
        for sheet in sheets:
            saved, ours = sheet.saved, report.our_cells[sheet.saved.title]
            results = (place for place in saved.in_shown_columns if place in ours and place not in sheet.input_places)
            engine.known[saved.title] = {place: stored_value(saved, place) for place in results}

    def entered_on(self, sheet: Located) -> Filled:
        """An input that is a formula is recomputed, with whatever feeds it. A title block is left as it is."""
        as_stored = {place for key, place in sheet.inputs.items() if key in TITLE_BLOCK}

        def value(row: int, column: int) -> Cell:
            if (row, column) in as_stored:
                return stored_value(sheet.saved, (row, column))
            return self.engine.cell(sheet.saved, (row, column))

        return sheet.filled(value)

    def in_python(self, description: Description, setting: Setting) -> None:
        """For formulas that are today's. Python evaluates those far sooner than a spreadsheet engine does."""
        for sheet in self.sheets:
            plan, filled = plan_for(sheet.role, setting), self.entered_on(sheet)
            for slot, box in plan.sheet.boxes.items():
                if box.link and box.input_key and (place := sheet.place_of(slot)):
                    filled.inputs[box.input_key] = self.engine.cell(sheet.saved, place)
            above = len(sheet.rows_above_header)  # the sheet's totals see nothing there
            filled.members, filled.bare = filled.members[above:], frozenset(number - above for number in filled.bare)
            page, rows = plan.visible_values(filled)
            values: Values = {}
            for row, results in [(None, page), *zip(sheet.member_rows[above:], rows, strict=True)]:
                values |= {place: cell for slot, cell in results.items() if (place := sheet.place_of(slot, row))}
            self._compare(sheet, values, description)

    def in_ironcalc(self, description: Description, own_formulas: Sequence[Address]) -> dict[Address, Cell]:
        """By the definitions that the workbook holds. Returns what the author's own formulas give by them."""
        engine, book = self.engine, self.engine.references.book
        given = {
            sheet.saved.title: {
                at: engine.cell(sheet.saved, at) for at in sheet.input_places if at in sheet.saved.cells
            }
            for sheet in self.sheets
        }
        own = {(title, place) for title, place in own_formulas if place not in given.get(title, ())}
        live = {sheet.title: set(self._live_cells(sheet, description, own)) for sheet in book.sheets}
        try:
            fresh = Recalculation(book, self._names(description), live, given)
        except UncheckableError as error:
            self.report.add(Kind.NOT_CHECKED, "", "", f"Its stored results were not checked: {error}.")
            return {}

        def results_of(title: str, formulas: Iterable[Place]) -> Values:
            areas = (filled_by(engine.references.sheets[title], first) for first in formulas if first in live[title])
            return {place: fresh.value(title, place) for area in areas for place in area.places()}

        for sheet in self.sheets:
            self._compare(sheet, results_of(sheet.saved.title, live[sheet.saved.title]), description)
        return {(title, at): cell for title, first in own for at, cell in results_of(title, [first]).items()}

    def _live_cells(self, sheet: SavedSheet, description: Description, own: Container[Address]) -> Iterator[Place]:
        """A manifest has no LAMBDA that can stand in for the add-in's functions of a retrained model."""
        retrained = description.gaps.retrained if description.functions else ()
        of_models = (each for each in FUNCTIONS.values() if each.uses_model and each.arguments)
        lacking = {each.name for each in of_models if each.member in retrained}
        ours = self.report.our_cells.get(sheet.title, ())
        for place, cell in sheet.cells.items():
            is_wanted = cell.formula and (place in ours or (sheet.title, place) in own)
            if is_wanted and not (lacking and lacking & words(cell.formula)):
                yield place

    def _names(self, description: Description) -> dict[str, str]:
        """The workbook's own. In the xlwings form, its release's LAMBDAs stand in for the add-in's functions."""
        defined = self.engine.references.book.names
        names = {name: formula for name, formula in defined.items() if not name.startswith("_XL")}
        for member, model in self.engine.models.items() if description.functions else ():
            names[f"{member.upper()}_MODEL"] = f"_xlfn.LAMBDA({literal(model.description)})"
        return description.functions | names

    def _compare(self, sheet: Located, values: Values, description: Description) -> None:
        """Our cells that show a result. One that has lost its formula is reported as altered."""
        saved, ours = sheet.saved, self.report.our_cells[sheet.saved.title]
        values = {place: cell for place, cell in values.items() if place in ours}
        self.engine.known[saved.title] = {**self.engine.known[saved.title], **values}
        hidden = {*map(sheet.positions.columns.get, description.sheets[sheet.role].hidden_columns), *sheet.step_columns}
        for place in sorted(place for place in values if place[1] not in hidden):
            if saved.cells.get(self.engine.anchor(saved, place), BLANK).formula:
                kind = Kind.OTHER_MODEL if sheet.row_keys[place[0]] == "banner" else Kind.WRONG_RESULT
                compare_result(self.report, saved, place, values[place], kind, label_of(sheet, place[0]))
