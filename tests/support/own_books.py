"""Workbooks as other programs write them, with the things that an office's template holds."""

import io
import zipfile

import openpyxl
import xlsxwriter
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image
from pyopenvba import ExcelFile

from support.engines import in_libreoffice

LOADS = [("Span", "Shear"), ("North", 410), ("South", 385), ("North", 90)]
MACRO = 'Sub Stamp()\r\n    Range("A9") = "checked"\r\nEnd Sub\r\n'

_PIVOT_TABLE = """
    sheet = book.Sheets(0)
    tables = sheet.getDataPilotTables()
    pivot = tables.createDataPilotDescriptor()
    pivot.setSourceRange(sheet.getCellRangeByName("A1:B4").RangeAddress)
    pivot.getDataPilotFields().getByIndex(0).Orientation = com.sun.star.sheet.DataPilotFieldOrientation.ROW
    pivot.getDataPilotFields().getByIndex(1).Orientation = com.sun.star.sheet.DataPilotFieldOrientation.DATA
    tables.insertNewByName("Totals", sheet.getCellRangeByName("A20").CellAddress, pivot)
    book.storeToURL("{url}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
"""


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path, parts):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def _logo():
    data = io.BytesIO()
    Image.new("RGB", (40, 20), "navy").save(data, "png")
    return data


def from_xlsxwriter(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Loads")
        sheet.add_table("A1:B4", {"data": LOADS[1:], "columns": [{"header": each} for each in LOADS[0]]})
        sheet.write_formula("B6", "=SUM(B2:B4)", book.add_format({"bold": True}), 885)
        sheet.data_validation("B2:B4", {"validate": "decimal", "criteria": ">", "value": 0, "input_message": "kN\nULS"})
        sheet.conditional_format("B2:B4", {"type": "data_bar", "bar_solid": True})
        sheet.write_comment("B1", "From the frame model")
        sheet.insert_image("D1", "logo.png", {"image_data": _logo()})
        sheet.print_area("A1:K25")
        for place in ("sheet", "chart sheet"):
            chart = book.add_chart({"type": "column"})
            chart.add_series({"values": "=Loads!$B$2:$B$4"})
            if place == "sheet":
                sheet.insert_chart("D4", chart)
            else:
                book.add_chartsheet("Diagram").set_chart(chart)
        book.add_worksheet("Model").write("A1", "Frame model, revision C")
        book.define_name("ss_steel", "=Loads!$B$2")
        book.define_name("STUD_SPACING", "=150")
    return path


def with_macro(path, source=MACRO):
    with ExcelFile(path) as file:
        file.add_vba_project()
        file.vba_project().add_module("Office", source)
        file.save()
    return path


def from_openpyxl(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Loads"
    for row in LOADS:
        sheet.append(row)
    sheet["B6"] = "=SUM(B2:B4)"
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 2, 2, 4))
    sheet.add_chart(chart, "D4")
    sheet.add_image(SheetImage(_logo()), "D1")
    sheet.add_data_validation(DataValidation("decimal", "0", operator="greaterThan", sqref="B2:B4"))
    book.save(path)
    return path


def from_libreoffice(path):
    """The openpyxl workbook, calculated, given a pivot table and saved by LibreOffice."""
    source = from_openpyxl(path.with_name(f"source {path.name}"))
    in_libreoffice(source, _PIVOT_TABLE.format(url=path.as_uri()))
    return path


def with_formulas(path, formulas, names=None):
    """`formulas` maps a cell or an array's range on the sheet Calc to its formula and stored result."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Calc")
        for where, (formula, result) in formulas.items():
            write = sheet.write_dynamic_array_formula if ":" in where else sheet.write_formula
            write(where, formula, None, result)
        for name, formula in (names or {}).items():
            book.define_name(name, formula)
    return path
