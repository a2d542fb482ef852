"""An empty sheet in IronCalc, with some of our named LAMBDAs. A whole workbook takes seconds to load."""

import xlsxwriter

from shearsheet_workbook.check.sheets.recalculation import names_used
from shearsheet_workbook.sheets.layout import Positions
from shearsheet_workbook.write.book import defined_names, plan_for
from support.books import setting_for
from support.engines import IronCalc


def scratch_sheet(folder, function_names, **models):
    """The engine, whose sheet "Mine" can call these functions."""
    setting, path = setting_for("excel", **models), folder / "scratch.xlsx"
    sheet = plan_for("model", setting).sheet
    positions = Positions.planned(sheet)
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Mine")
        model_sheet = book.add_worksheet("Model")
        for slot, box in sheet.boxes.items():
            if isinstance(box.content, int | float):
                row, column = positions.of(slot)
                model_sheet.write_number(row - 1, column - 1, box.content)
        for name, formula in names_used(defined_names(setting, "Model", positions), function_names).items():
            book.define_name(name, f"={formula}")
    return IronCalc(path, also=function_names)
