"""What a sheet shows must be what it computes with, and a heading or a total is no member."""

import datetime

import openpyxl
import pytest
import xlsxwriter

from shearsheet_workbook.check.findings.number_formats import UNITS_OF, format_fault
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import SavedCell
from shearsheet_workbook.sheets.layout import HEADER, Filled
from support import books
from support.checking import Copy, Original, found
from support.engines import IronCalc

STUDS = "stud schedule"
STUD = {"code": "EN 1994-1-1:2004", "V_Ed": 40, "d": 19, "hsc": 100, "fu": 500, "fcm": 38, "fuk": 450, "fck": 30}
DECK = {"deck": "across", "hp": 58, "b_rib": 81.5, "nr": 1, "t_sheet": 0.9, "welding": "through"}


@pytest.fixture(scope="module")
def studs(tmp_path_factory):
    members = [STUD | DECK | {"name": "S1"}, STUD | {"name": "S2"}, STUD | {"name": "S3", "V_Ed": 500}]
    with books.with_sheets("start", "stud page", STUDS):
        contents = [Filled(STUDS, members=members)]
        return Original(books.write(tmp_path_factory.mktemp("studs"), contents=contents, codes=(STUD["code"],)))


@pytest.fixture(scope="module")
def untouched(studs):
    return found(studs.path)


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (70.0, '0"0"'), (81.7, '"1"0.0'), (81.7, r"\10.0"), (81.7, "10.0"), (70.0, '0"."0'), (70.0, 'General"0"'),
        (70000.0, "0.0,"), (70.0, ";;;"), (70.0, '"OK"'), (70.0, '[>50]"45";General'), (-70.0, "0;0"),
        (70.0, '0 "kips"'), (0.02, '0.00"%"'), (70.0, "h:mm"), (datetime.datetime(1900, 3, 10), "yyyy-mm-dd"),
        ("FAIL", '0;0;0;"PASS"'), ("FAIL", ";;;"), ("PASS", '"not "@'),
    ],
)  # fmt: skip
def test_a_format_that_shows_something_else_is_misleading(value, number_format):
    assert format_fault(value, number_format, UNITS_OF["si"])


@pytest.mark.parametrize(
    "number_format",
    [
        "General", "0", "#,##0.0", "0.00%", "0.00E+00", '0.0 "kN"', r"0\ \k\N", '0" mm2"', "[Red]0.0", "[$-409]0.0",
        "@", "#,##0.00;(#,##0.00)", "0.0;[Red]0.0", '_(* #,##0.00_);_(* \\(#,##0.00\\);_(* "-"??_);_(@_)', "# ?/16",
        'General" kN"',
    ],
)  # fmt: skip
def test_an_ordinary_format_is_not(number_format):
    assert [format_fault(value, number_format, UNITS_OF["si"]) for value in (81.7, -81.7, 0.0, "PASS")] == [""] * 4


def test_formats_and_merges_are_found_at_their_cells(studs, untouched, tmp_path):
    book = openpyxl.load_workbook(studs.path)
    sheet = book["Stud schedule"]
    sheet.cell(*studs.place(STUDS, "V_Ed")).number_format = '0"0"'
    for key in (*DECK, "name"):
        sheet.merge_cells(":".join(cell_name(studs.place(STUDS, key, member)) for member in (0, 1)))
    book.save(tmp_path / "edited.xlsx")
    merged = {(Kind.MERGED, studs.where(STUDS, key, 1)) for key in DECK}
    assert found(tmp_path / "edited.xlsx") - untouched == {
        (Kind.MISLEADING_FORMAT, studs.where(STUDS, "V_Ed")),
        *merged,
    }


def test_a_format_is_found_on_a_result_and_on_an_input_of_an_authors_own_formula(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "own.xlsx") as book:
        sheet, shifted = book.add_worksheet("Calc"), book.add_format({"num_format": '"1"0.0'})
        sheet.write_row("A1", [1000, None, 5])
        sheet.write_formula("B1", "=STUD_COUNT(A1,100)", None, 10)
        sheet.conditional_format("A1:C1", {"type": "cell", "criteria": ">", "value": 0, "format": shifted})
    assert found(path) == {(Kind.MISLEADING_FORMAT, "Calc!A1"), (Kind.MISLEADING_FORMAT, "Calc!B1")}


def test_a_member_moved_above_the_header_is_still_judged(studs, tmp_path):
    engine, sheet = IronCalc(studs.path), studs.sheets[STUDS]
    row = sheet.positions.rows[HEADER]
    engine.model.delete_rows(engine.sheets["Stud schedule"], studs.place(STUDS, "name", 2)[0], 1)
    engine.model.insert_rows(engine.sheets["Stud schedule"], row, 1)
    for key, value in (STUD | {"name": "S3", "V_Ed": 500, "verdict": "PASS"}).items():
        engine.enter("Stud schedule", row, studs.place(STUDS, key)[1], value)
    engine.recalculate().model.save_to_xlsx(str(tmp_path / "moved.xlsx"))
    findings = [each for each in check_file(tmp_path / "moved.xlsx").findings if each.message.startswith("S3")]
    assert {each.kind for each in findings} >= {Kind.FAILS, Kind.TYPED_OVER, Kind.OUT_OF_PLACE}
    assert {each.at[0] for each in findings} == {row}


def test_headings_and_totals_are_not_members_and_a_stale_total_is_found(studs, tmp_path):
    engine, last = IronCalc(studs.path), studs.sheets[STUDS].member_rows[-1]
    engine.recalculate().model.save_to_xlsx(str(resaved := tmp_path / "resaved.xlsx"))  # which moves some brackets
    number = engine.sheets["Stud schedule"]
    first, _ = studs.place(STUDS, "name")

    def total(function, key, row):
        column = studs.place(STUDS, key)[1]
        cells = f"{cell_name((first, column))}:{cell_name((first + 2, column))}"
        engine.model.set_user_input(number, row, column, f"={function}{cells})")

    for row, name in ((first + 4, "Span 2"), (first + 5, "Worst"), (last + 2, "Total")):
        engine.enter("Stud schedule", row, studs.place(STUDS, "name")[1], name)
    engine.enter("Stud schedule", last + 1, studs.place(STUDS, "verdict")[1], "Summary of span 1")
    total("MAX(", "utilisation", first + 5)
    total("SUM(", "V_Ed", last + 2)
    total("SUBTOTAL(104,", "resistance", last + 2)
    engine.recalculate().model.save_to_xlsx(str(tmp_path / "totals.xlsx"))

    expected = found(resaved)
    assert found(tmp_path / "totals.xlsx") == expected
    copy = Copy(Original(tmp_path / "totals.xlsx"), tmp_path)
    worst = copy.get(STUDS, "utilisation", 5)
    where = copy.put(STUDS, "utilisation", SavedCell(0.5, worst.formula), 5)
    assert found(copy.save()) == expected | {(Kind.WRONG_RESULT, where)}
