"""Workbooks that release 0.1.0 wrote, in each form. They are fixtures: never regenerate them.

Each holds that release's examples on its two pages, and these schedules. The two that are named "retrained" hold
the made-up models of tests/fixtures/format1.

    B1, B3   pass by the test-based value; B3's a_d comes from its actions     B2   fails
    S1       passes EN 1994                                                    S2   the same, at sl = 1000
    S3       passes AISC, with fck = 21 and no Ec                              S4   lacks fck
"""

import re
from functools import cache

import pytest
from pyopenvba import ExcelFile

from shearsheet.cli import main
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.sheets.layout import HEADER, MEMBER, Slot
from support.books import entered
from support.checking import Copy, Original
from support.engines import in_libreoffice
from support.releases import saved_by

SHIPPED = ("excel.xlsx", "plain.xlsx", "xlwings.xlsm")
RETRAINED = ("retrained-plain.xlsx", "retrained-xlwings.xlsm")
BEAM, STUD, BEAMS, STUDS = "uhpc page", "stud page", "uhpc schedule", "stud schedule"
VERDICT, RESISTANCE = Slot("verdict", "value1"), Slot("resistance", "value1")
ABOUT_THE_DESIGN = (Kind.FAILS, Kind.NOT_EVALUATED, Kind.CHANGED, Kind.COMPANION, Kind.INCOMPLETE)


@pytest.fixture(scope="module")
def old():
    return cache(lambda name: Original(saved_by("0.1.0", name)))


@pytest.fixture(scope="module")
def checked(old):
    return cache(lambda name: check_file(old(name).path))


def about_the_file(report):
    return {(each.kind, each.where) for each in report.findings if each.kind not in ABOUT_THE_DESIGN}


def step_that_holds(copy, role, text, member=0):
    """The slot of the first hidden step whose formula has this text."""
    sheet = copy.original.sheets[role]
    steps = (place for place in sorted(sheet.saved.cells) if place[1] in sheet.step_columns)
    return sheet.slot_at(next(place for place in steps if text in sheet.saved.cells[place].formula))


@pytest.mark.parametrize("name", [*SHIPPED, *RETRAINED])
def test_a_sound_workbook_is_neither_altered_nor_stale_nor_unchecked(checked, name):
    report = checked(name)
    assert about_the_file(report) == set()
    assert (report.release, report.results_compared > 300) == ("0.1.0", True)
    verdicts = {member.name: member.verdict for member in report.members}
    assert verdicts.items() >= {"B1": "PASS", "B2": "FAIL", "S2": "PASS", "S4": "not evaluated"}.items()
    assert any("by their results" in note for note in report.notes) == (name in RETRAINED)


@pytest.mark.parametrize("name", ["excel.xlsx", "xlwings.xlsm", "retrained-plain.xlsx"])
def test_edits_and_stale_results_are_found_at_their_cells(old, tmp_path, name):
    copy = Copy(old(name), tmp_path)
    stale = copy.get(STUDS, "resistance", 1)
    planted = {
        (Kind.TYPED_OVER, copy.put(BEAMS, "verdict", "PASS", 1)),
        (Kind.TYPED_OVER, copy.put(STUD, VERDICT, "PASS")),
        (Kind.WRONG_RESULT, copy.put(STUDS, "resistance", stale._replace(value=stale.value * 1.000001), 1)),
        (Kind.ALTERED_FORMULA, copy.alter(BEAMS, "companion", lambda text: text.replace("0.9*", "0.90001*"), 2)),
        (Kind.ALTERED_FORMULA, copy.alter(STUDS, "verdict", lambda _: copy.get(STUDS, "verdict").formula, 1)),
        (Kind.ALTERED_LABEL, copy.put(BEAMS, Slot(HEADER, "in:V_Ed"), "V_Ed\nkip")),
    }
    report = check_file(copy.save())
    spoiled_counts = {
        (Kind.WRONG_RESULT, copy.original.where(BEAMS, Slot(f"title_{row}", "utilisation")))
        for row in ("project", "by")
    }
    assert about_the_file(report) == planted | spoiled_counts
    assert any(each.kind is Kind.FAILS and each.message.startswith("B2") for each in report.findings)


def test_a_member_that_passed_then_and_fails_now_is_reported_with_both_verdicts_and_the_reason(checked):
    report = checked("excel.xlsx")
    changed = {each.message.partition(":")[0]: each.message for each in report.findings if each.kind is Kind.CHANGED}
    assert re.search(
        r"PASS in 0\.1\.0, FAIL now\. Fails .*pitch.* 1000 against .*800 mm", changed["S2"]
    )  # EN 1994-1-1 6.6.5.5
    # AISC 360 Eq. I8-1, with Ec = 145^1.5 sqrt(3.046) ksi = 21,010 MPa: 0.5 x 283.5 x sqrt(21 x 21,010) = 94.2 kN
    assert re.search(r"V_Rd was 95\.69\d* in 0\.1\.0 and is 94\.[12]", changed["S3"])
    assert report.heading(Kind.CHANGED) == "changed since 0.1.0"


def test_a_member_that_only_became_incomplete_is_a_finding_too(checked):
    report = checked("excel.xlsx")
    (finding,) = (each for each in report.findings if each.sheet == "Beam")
    assert (finding.kind, "PASS in 0.1.0, INCOMPLETE now" in finding.message) == (Kind.CHANGED, True)


def test_a_changed_coefficient_is_named_in_a_lambda_and_on_the_model_sheet(old, tmp_path):
    copy = Copy(old("excel.xlsx"), tmp_path)
    copy.alter_name("ss_STUD_EC4_1", lambda formula: formula.replace("1.25", "1"))
    coefficient = copy.put("model", Slot("ss_uhpc_beta_fibres", "c1"), 3.19)
    found = about_the_file(check_file(copy.save()))
    causes = {(kind, where) for kind, where in found if kind is not Kind.WRONG_RESULT}
    assert causes == {(Kind.ALTERED_DEFINITION, "SS_STUD_EC4_1"), (Kind.ALTERED_MODEL, coefficient)}
    assert (Kind.WRONG_RESULT, copy.original.where(STUDS, "resistance")) in found


@pytest.mark.parametrize("name", ["plain.xlsx", "retrained-plain.xlsx"])
def test_a_changed_coefficient_is_named_in_a_hidden_step(old, tmp_path, name):
    copy = Copy(old(name), tmp_path)
    planted = {
        copy.alter(role, step_that_holds(copy, role, "0.29*"), lambda formula: formula.replace("0.29*", "0.39*"))
        for role in (STUD, STUDS)
    }
    assert {where for kind, where in about_the_file(check_file(copy.save())) if kind is Kind.ALTERED_FORMULA} == planted


def test_a_retrained_models_results_are_held_against_the_model_file(old, tmp_path):
    copy = Copy(old("retrained-xlwings.xlsm"), tmp_path)
    copy.put(BEAMS, "fc", 120.0, 2)
    in_that_row = [each.message for each in check_file(copy.save()).findings if each.message.startswith("B3")]
    assert any(re.search(r"was [\d.]+ in 0.1.0 and is [\d.]+ now", message) for message in in_that_row)


def test_edited_macros_are_found(old, tmp_path):
    path = Copy(old("xlwings.xlsm"), tmp_path).save()
    with ExcelFile(path) as file:
        source = file.get_module("ShearsheetFunctions")
        file.set_module("ShearsheetFunctions", source.replace("    STUD_VD = ", "    STUD_VD = 2 * "))
        file.save()
    assert about_the_file(check_file(path)) == {(Kind.ALTERED_DEFINITION, "VBA ShearsheetFunctions")}


_EDITS = """
    For Each sheet In book.Sheets
        sheet.unprotect("")
    Next
    book.Sheets.getByName("Beam").Rows.insertByIndex(14, 2)
    book.Sheets.getByName("Beam").Columns.insertByIndex(2, 1)
    book.Sheets.getByName("Beam").Name = "G1 d'appui"
    book.Sheets.getByName("Model").Rows.insertByIndex(3, 1)
    book.Sheets.getByName("Model").Name = "Modèles 2"
    book.Sheets.copyByName("Stud", "Stud (2)", 3)
    beams = book.Sheets.getByName("Beam schedule")
    beams.Rows.insertByIndex({first} + 1, 1)
    beams.copyRange(beams.getCellByPosition(0, {first} + 1).CellAddress, beams.Rows.getByIndex({first}).RangeAddress)
    beams.copyRange(beams.getCellByPosition(0, {first} + 40).CellAddress, beams.Rows.getByIndex({first}).RangeAddress)
    beams.Columns.insertByIndex(4, 1)
    Dim byName(0) As New com.sun.star.table.TableSortField
    byName(0).Field = 1
    byName(0).IsAscending = False
    studs = book.Sheets.getByName("Stud schedule").getCellRangeByPosition(0, {first}, 1000, {first} + 3)
    studs.sort(Array(Setting("SortFields", byName()), Setting("ContainsHeader", False)))
    book.calculateAll()
    book.storeToURL("{edited}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
"""


def test_ordinary_editing_in_libreoffice_is_not_tampering(old, tmp_path):
    source, edited = old("plain.xlsx"), tmp_path / "edited.xlsx"
    first = source.sheets[BEAMS].positions.rows[MEMBER] - 1
    in_libreoffice(source.path, _EDITS.format(first=first, edited=edited.as_uri()))
    report = check_file(edited)
    assert about_the_file(report) == set()
    assert [member.name for member in report.members][3:] == ["B1", "B1", "B2", "B3", "B1", "S4", "S3", "S2", "S1"]


def test_every_input_is_carried_into_todays_workbook(old, tmp_path, capsys):
    source, new = old("xlwings.xlsm").path, tmp_path / "new.xlsx"
    assert main(["workbook", str(new), "--from", str(source), "--for", "excel"]) == 0
    assert "Not carried over" not in capsys.readouterr().out
    before, after = entered(source), entered(new)
    assert (before["Stud"][0]["V_Ed"], after["Stud"], after["Beam"]) == (55, ({}, []), ({}, [])), "the examples go"
    assert all(after[title] == before[title] for title in before.keys() - {"Beam", "Stud"})
