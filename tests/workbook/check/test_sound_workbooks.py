"""What users ordinarily do to a sound workbook gives no finding, and hides no later fault."""

import re
from dataclasses import replace

import openpyxl
import pytest

from shearsheet.calculation.verdicts import VERDICTS
from shearsheet.members import MEMBERS as MEMBER_KINDS
from shearsheet.members.store import write_model
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.formula_text import same_formula
from shearsheet_workbook.sheets.layout import FORMS, Filled
from support import books
from support.checking import Original, found
from support.engines import IronCalc, in_libreoffice, libreoffice, rewrite_parts
from support.members import STUD, examples
from support.models import beam_ensemble, stud_network

MEMBERS = 8
EUROPEAN = ("NF P18-710:2016", "EN 1994-1-1:2004", "test-based")  # fewer codes make a quicker test
ABOUT_THE_FILE = (Kind.WRONG_RESULT, Kind.ALTERED_FORMULA, Kind.ALTERED_LABEL, Kind.MISLEADING_FORMAT, Kind.NOT_CHECKED)
_EDITS = """
    book.storeToURL("{resaved}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
    For Each sheet In book.Sheets
        sheet.unprotect("")
    Next
    book.Sheets.getByName("Beam").Rows.insertByIndex(3, 2)
    book.Sheets.getByName("Beam").Name = "G1 d'appui"
    book.Sheets.getByName("Model").Name = "Modèles 2"
    book.Sheets.copyByName("Stud", "Stud (2)", 3)
    beams = book.Sheets.getByName("Beam schedule")
    beams.Rows.insertByIndex({first} + 1, 1)
    beams.copyRange(beams.getCellByPosition(0, {first} + 1).CellAddress, beams.Rows.getByIndex({first}).RangeAddress)
    beams.Rows.insertByIndex({first} + 1, 2)
    beams.Columns.insertByIndex(4, 1)
    Dim byName(0) As New com.sun.star.table.TableSortField
    byName(0).Field = 1
    byName(0).IsAscending = True
    studs = book.Sheets.getByName("Stud schedule").getCellRangeByPosition(0, {stud}, 1000, {stud} + 2)
    studs.sort(Array(Setting("SortFields", byName()), Setting("ContainsHeader", False)))
    book.calculateAll()
    book.storeToURL("{edited}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
"""


def without_brackets(formula):
    """Nor the @ that IronCalc puts before some functions of a name."""
    return re.sub("[()]", "", re.sub(r"(?<=\w)\(", ",", formula.upper().replace("_XLFN.SINGLE", "")))


def names_in(report):
    return [member.name for member in report.members]


@pytest.mark.parametrize("form", FORMS)
def test_the_default_workbook(original, check, form):
    path = original(form).path
    before = path.read_bytes()
    status, output, errors = check(path)
    assert (status, errors, path.read_bytes()) == (0, [], before)
    assert f"{MEMBERS} members ({MEMBERS} PASS)" in output


def test_a_workbook_is_checked_with_the_models_that_it_holds(tmp_path):
    models = {"uhpc": beam_ensemble(), "stud": stud_network()}
    contents = [replace(each, members=[each.members[0] | {"V_Ed": 30}]) for each in examples() if each.members]
    report = check_file(books.write(tmp_path, contents=contents, **models))
    assert report.findings == []
    assert report.models == {member: model.description for member, model in models.items()}


def test_the_plain_form_saved_and_edited_in_libreoffice(original, tmp_path):
    source, resaved, edited = original("plain"), tmp_path / "resaved.xlsx", tmp_path / "edited.xlsx"
    first, stud = (source.place(f"{member} schedule", "name")[0] - 1 for member in ("uhpc", "stud"))
    edits = _EDITS.format(first=first, stud=stud, resaved=resaved.as_uri(), edited=edited.as_uri())
    in_libreoffice(source.path, edits)
    untouched, after = check_file(resaved), check_file(edited)
    assert untouched.findings == after.findings == []
    assert min(untouched.results_compared, after.results_compared) > 300
    assert len(after.members) == MEMBERS + 2
    assert names_in(after)[-3:] == sorted(names_in(untouched)[-3:]) != names_in(untouched)[-3:]

    moved = Original(edited)
    row, column = moved.place("uhpc page", "verdict")
    assert row == source.place("uhpc page", "verdict")[0] + 2
    book = openpyxl.load_workbook(edited)
    book["G1 d'appui"].cell(row, column).value = "PASS"
    book.save(edited)
    assert found(edited) == {(Kind.TYPED_OVER, moved.where("uhpc page", "verdict"))}


def test_libreoffice_makes_no_result_stale_whatever_the_verdicts(tmp_path):
    contents = [
        Filled(f"{member} page", f"{member} {number}", inputs)
        for member in MEMBER_KINDS
        for number, inputs in enumerate(books.varied_members(member, 3, seed=3))
    ]
    contents += [Filled(f"{member} schedule", members=books.varied_members(member, 25)) for member in MEMBER_KINDS]
    contents[-1].members.append(STUD | {"sl": None})
    path = books.write(tmp_path, "plain", contents)
    (resaved,) = libreoffice([path], tmp_path / "office")
    report = check_file(resaved)
    assert {member.verdict for member in report.members} == set(VERDICTS)
    assert [each for each in report.findings if each.kind in ABOUT_THE_FILE] == []


def test_the_excel_form_edited_and_saved_in_ironcalc(tmp_path, only_sheets):
    only_sheets("start", "uhpc page", "stud page", "uhpc schedule", "stud schedule")
    source = Original(books.write(tmp_path, contents=examples()[:2] + examples()[3:], codes=EUROPEAN))
    engine = IronCalc(source.path)
    engine.enter("Stud", *source.place("stud page", "fck"), 35)
    engine.model.insert_rows(engine.sheets["Stud schedule"], source.place("stud schedule", "name", 1)[0], 3)
    engine.model.insert_rows(engine.sheets["Beam"], 3, 1)
    engine.model.rename_sheet(engine.sheets["Beam"], "Girder 1")
    engine.recalculate().model.save_to_xlsx(str(tmp_path / "edited.xlsx"))
    report = check_file(tmp_path / "edited.xlsx")
    assert len(report.members) == 5
    edited = Original(tmp_path / "edited.xlsx")
    assert {"STUD_SHEET_EC4", "UHPC_SHEET_NFP18710"} <= edited.book.names.keys()
    for finding in report.findings:  # IronCalc adds and drops brackets, and nothing else may be reported
        if finding.kind is Kind.HIDDEN:
            continue  # of a moved bracket on an unused sheet
        if finding.kind is Kind.ALTERED_DEFINITION:
            if finding.at not in edited.book.names:
                continue  # no cell calls it, so it was not loaded
            saved, written = (each.book.names[finding.at] for each in (edited, source))
        else:
            assert finding.kind is Kind.ALTERED_FORMULA
            sheet = next(each for each in edited.sheets.values() if each.saved.title == finding.sheet)
            formulas = sheet.saved.cells[finding.at].formula, source.formula(sheet.role, sheet.slot_at(finding.at))
            saved, written = (
                re.sub(r"(?<=[A-Z$])\d+", "", each.upper()) for each in formulas
            )  # rows have been inserted
        assert same_formula(without_brackets(saved), without_brackets(written))


def test_calls_that_excel_has_prefixed_with_the_add_in(original, tmp_path):
    def prefixed(name, text):
        def in_formula(formula):
            return re.sub(r'("[^"]*")|\b(?=(?:UHPC|STUD)_\w+\()', lambda m: m[1] or "[1]!", formula[0])

        return re.sub(r"<f[ >].*?</f>", in_formula, text) if "worksheets/" in name else text

    path = rewrite_parts(original("xlwings").path, tmp_path / "linked.xlsm", prefixed)
    assert any(
        "[1]!STUD_SHEET_EC4(" in cell.formula for cell in Original(path).sheets["stud page"].saved.cells.values()
    )
    assert found(path) == set()


def test_a_file_with_no_stored_results_is_recomputed_and_says_so(original, check, tmp_path):
    source, path = original("excel"), tmp_path / "stripped.xlsx"
    book = openpyxl.load_workbook(source.path)
    book.save(path)
    status, output, _ = check(path)
    assert status == 0
    assert "compared 0 stored results" in output
    assert "No result is stored" in output

    book = openpyxl.load_workbook(source.path)  # one with pictures cannot be saved twice
    book["Stud"].cell(*source.place("stud page", "V_Ed")).value = 500
    book.save(path)
    assert (Kind.FAILS, source.where("stud page", "verdict")) in found(path)


def test_another_model_shows_the_verdicts_and_results_that_it_would_change(original, check, tmp_path):
    source, model = original("excel"), books.setting_for("excel").models["uhpc"]
    halved = replace(model, coefficients={name: value / 2 for name, value in model.coefficients.items()})
    write_model(halved, tmp_path)
    status, output, _ = check(source.path, "--model", tmp_path)
    assert status == 0
    assert f'{source.where("uhpc schedule", "verdict")}: Reinforced beam: verdict "PASS" -> "FAIL"' in output
    changes = check_file(source.path, {"uhpc": halved}).changes
    assert {change.sheet for change in changes} == {"Beam", "Beam schedule"}
    assert sum("verdict" in change.what for change in changes) == 1  # the others are to a code


def test_in_a_workbook_of_one_code_a_member_with_no_force_is_a_finding(tmp_path):
    unloaded = {key: value for key, value in STUD.items() if key in ("name", "d", "hsc", "fuk", "fck")}
    contents = [Filled("stud schedule", members=[unloaded])]
    report = check_file(books.write(tmp_path, contents=contents, codes=("EN 1994-1-1:2004",)))
    assert [finding.kind for finding in report.findings] == [Kind.NOT_EVALUATED]
