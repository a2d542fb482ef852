"""One path checks the files of 0.2.0, of this release, and of this release once a later one is installed."""

from functools import cache
from importlib import import_module

import pytest

from shearsheet.cli import main
from shearsheet.design.girder.description import described
from shearsheet.design.member import assessment
from shearsheet_workbook.check import run
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.description import SEAL_ROLE
from shearsheet_workbook.sheets.layout import Filled, Slot
from shearsheet_workbook.sheets.span import SPAN
from shearsheet_workbook.sheets.stud_layout import STUD_LAYOUT
from shearsheet_workbook.write import book, seal, worksheet, writer
from support import books
from support.checking import Copy, Original
from support.girders import TYPED, on_a_sheet, simple_span
from support.layouts import EUROCODE_BEAM
from support.members import GIRDER, STUD
from support.releases import saved_by

EUROPEAN = ("NF P18-710:2016", "EN 1994-1-1:2004")
STUDS = "stud schedule"
ABOUT_THE_DESIGN = {Kind.FAILS, Kind.CHANGED, Kind.INCOMPLETE, Kind.OUT_OF_DOMAIN}


@pytest.fixture
def later_release(monkeypatch):
    """Its formulas differ too, so that it must recalculate the file's own."""

    def install():
        monkeypatch.setattr(run, "__version__", "9.0.0")
        monkeypatch.setattr(run, "describe", lambda *given, **named: seal.describe(*given, **named)._replace(steps=[]))

    return install


def summary(report):
    return [(each.where, each.verdict) for each in report.members], [tuple(each) for each in report.findings]


@pytest.mark.parametrize("form", ["excel", "xlwings", "plain"])
def test_a_later_release_gives_the_same_verdicts_and_findings(form, tmp_path, only_sheets, later_release):
    contents = [
        Filled("uhpc page", inputs=GIRDER),
        Filled("stud page", inputs=STUD),
        Filled("uhpc schedule", members=[GIRDER | {"V_Ed": 5000}]),
        Filled(STUDS, members=[STUD | {"sl": None}]),
        on_a_sheet(TYPED | {"supports": [0, 8]}, simple_span(8, 110, 4)),
        EUROCODE_BEAM.but(sl=450).filled(),
    ]
    only_sheets(*(each.role for each in contents))
    path = books.write(tmp_path, form, contents, codes=EUROPEAN)
    now = summary(check_file(path))
    assert [verdict for _, verdict in now[0]] == ["PASS", "PASS", "FAIL", "INCOMPLETE", "PASS", "FAIL"]
    later_release()
    assert summary(check_file(path)) == now


def test_an_altered_formula_under_a_renewed_seal_is_not_sound(tmp_path, only_sheets, later_release, monkeypatch):
    """The forger's formula gives a stud twice its strength, and the seal and stored results agree with it."""
    resistance = import_module("shearsheet.codes.stud.en1994_2004.resistance")

    only_sheets(STUDS)
    with monkeypatch.context() as forgery:
        forgery.setattr(resistance, "_deck_factor", lambda _calc, _ribs: 2)
        # In place of the definitions that other tests have made already.
        forgery.setattr(assessment, "method_function", cache(assessment.method_function.__wrapped__))
        forgery.setattr(seal, "_describe", seal._describe.__wrapped__)
        forged_plan_for = cache(book.plan_for.__wrapped__)
        for module in (book, seal, worksheet, writer):
            forgery.setattr(module, "plan_for", forged_plan_for)
        path = books.write(tmp_path, "plain", [Filled(STUDS, members=[STUD | {"V_Ed": 120}])], codes=EUROPEAN[1:])
    assert SEAL_ROLE in Original(path).sheets
    assert Kind.ALTERED_FORMULA in {each.kind for each in check_file(path).findings}
    later_release()
    (finding,) = check_file(path).findings
    assert (finding.kind, "PASS in 0.3.0, FAIL now" in finding.message) == (Kind.CHANGED, True)


SAVED = {
    "excel.xlsx": ["PASS", "FAIL", "PASS"],
    "plain.xlsx": ["PASS", "FAIL", "PASS"],
    "xlwings.xlsm": ["PASS", "FAIL", "PASS"],
    "span-row-steel.xlsx": ["PASS"],
    "layout-proposed.xlsx": ["PASS"],
    "layout-failing.xlsx": ["FAIL"],
    "adjusted.xlsx": ["PASS"],
    "added.xlsx": [],
}


@pytest.mark.parametrize("name", SAVED)
def test_the_files_of_0_2_0_are_checked_in_full(name, every_sheet):
    report = check_file(saved_by("0.2.0", name))
    assert ([each.verdict for each in report.members], report.release) == (SAVED[name], "0.2.0")
    assert {each.kind for each in report.findings} <= ABOUT_THE_DESIGN
    assert (report.findings == []) == (name in ("layout-proposed.xlsx", "added.xlsx"))
    assert report.results_compared > (50 if name == "adjusted.xlsx" else 100) or report.own_formulas == 2


def test_a_changed_constant_in_a_file_of_0_2_0_is_altered(tmp_path, every_sheet):
    copy = Copy(Original(saved_by("0.2.0", "layout-failing.xlsx")), tmp_path)
    where = copy.alter(STUD_LAYOUT, Slot("zone1", "provided"), lambda formula: formula.replace('""', "12", 1))
    assert (Kind.ALTERED_FORMULA, where) in {(each.kind, each.where) for each in check_file(copy.save()).findings}


def _carried(name, tmp_path, capsys):
    assert main(["workbook", str(tmp_path / "new.xlsx"), "--from", str(saved_by("0.2.0", name))]) == 0
    assert "not an input" not in capsys.readouterr().out
    return books.entered(tmp_path / "new.xlsx")


def test_a_layout_is_carried_with_its_proposed_pitches_typed_in(tmp_path, capsys, only_sheets):
    only_sheets(STUD_LAYOUT)
    page, stations = _carried("layout-proposed.xlsx", tmp_path, capsys)["Stud layout"]
    assert [(page[f"end{at}"], page[f"pitch{at}"]) for at in (1, 2, 3)] == [(24, 11), (96, 14), (120, 10)]
    assert stations == books.entered(saved_by("0.2.0", "layout-proposed.xlsx"))["Stud layout"][1]


def test_a_span_is_carried_with_its_steel_as_zones(tmp_path, capsys, only_sheets):
    only_sheets(SPAN)
    old_page, old_rows = books.entered(saved_by("0.2.0", "span-row-steel.xlsx"))["Span"]
    page, rows = _carried("span-row-steel.xlsx", tmp_path, capsys)["Span"]
    assert old_page.items() <= page.items()
    assert rows == [{key: row[key] for key in ("x", "case", "V_Ed", "M_Ed")} for row in old_rows]
    assert described(page)[1].zones == [{"to": 9.5, "fps": 200}, {"to": 22.5}, {"to": 60, "s": 12}]


def test_rows_of_0_2_0_that_describe_two_girders_get_a_sheet_each():
    rows = [{"x": 1.0, "case": "A", "V_Ed": 9.0, "s": 100.0}, {"x": 1.0, "case": "B", "V_Ed": 8.0, "s": 300.0}]
    old = Filled(SPAN, "Span", dict(TYPED), rows)
    sheets = books.EVERY_SHEET[SPAN].migrate(old, "0.2.0", books.setting_for("plain", "si", EUROPEAN))
    found = [(each.title, each.inputs["zone1_s"], [row["case"] for row in each.members if row]) for each in sheets]
    assert found == [("Span", 100, ["A"]), ("Span (part 2)", 300, ["B"])]
