"""Anyone's own workbook that calls our functions."""

import math

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from shearsheet.errors import InputError
from shearsheet_workbook.check.findings.report import Kind, Report
from shearsheet_workbook.check.formulas.calls import check_calls
from shearsheet_workbook.check.formulas.engine import Engine
from shearsheet_workbook.check.formulas.fills import check_fills
from shearsheet_workbook.check.formulas.scan import formulas_to_check
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.saved import Cells, SavedBook, SavedCell, SavedSheet
from support import books
from support.checking import found, own_workbook
from support.engines import rewrite_parts


def eurocode(d):
    """EN 1994-1-1, Eq. 6.19, in kN, for hsc/d > 4, fck = 25 and Ecm = 31,000. It governs over the shank."""
    return 0.29 * d**2 * math.sqrt(25 * 31000) / 1.25 / 1000


PRD = eurocode(19)
INPUTS = {"A1": 19, "B1": 100, "C1": 450, "D1": 25, "E1": 31000, "A2": 22, "A3": 16}
NAMES = {"dia": "=Calc!$A$1", "grade": "=25", "per_stud": "=STUD_EC4(Calc!$A$1,100,450,25,31000)"}
OTHER_SHEET = {"A1": "C25", "B1": 25, "A2": "C30", "B2": 30}
CALL = "STUD_EC4(A1,B1,C1,D1,E1)"
OF_D = "_xlfn.LAMBDA(_xlpm.d,STUD_EC4(_xlpm.d,B1,C1,D1,E1))"
ALL_THREE = PRD + eurocode(22) + eurocode(16)
FORMULAS = {
    f"={CALL}": PRD,
    f"={CALL.lower()}": PRD,
    f"=ROUND(2*{CALL}+1,1)": round(2 * PRD + 1, 1),
    f"=IF(A1>0,MIN({CALL},STUD_EC4(A2,B1,C1,D1,E1)),0)": PRD,
    f"=IFERROR({CALL},0)": PRD,
    f"=STUD_COUNT(1000,{CALL})": math.ceil(1000 / PRD),
    f"=_xludf.{CALL}": PRD,
    f"='C:\\Add ins\\shearsheet.xlam'!{CALL}": PRD,
    f"=[1]!{CALL}": PRD,
    "=STUD_EC4(dia,100,450,grade,31*1000)": PRD,
    "=3*per_stud": 3 * PRD,
    "=STUD_EC4($A$1,B$1,$C1,'Mix''s data'!B1,E1,,)": PRD,
    "=STUD_EC4(A1,B1,C1,VLOOKUP(\"C25\",'Mix''s data'!A:B,2,FALSE),E1)": PRD,
    "=_xlfn.LET(_xlpm.d,A1,STUD_EC4(_xlpm.d,B1,C1,D1,E1))": PRD,
    "=SUM(STUD_EC4(A1:A2,B1,C1,D1,E1))": PRD + eurocode(22),
    "=SUM(STUD_EC4(_xlfn._TRO_TRAILING(A1:A99),B1,C1,D1,E1))": ALL_THREE,
    "=SUM(STUD_EC4(_xlfn.TRIMRANGE(A:A,2),B1,C1,D1,E1))": ALL_THREE,
    f"=SUM(_xlfn.MAP(A1:A3,{OF_D}))": ALL_THREE,
    f"=_xlfn.LET(_xlpm.f,{OF_D},_xlpm.f(22)+MIN(_xlfn.BYROW(A1:A3,_xlpm.f)))": eurocode(22) + eurocode(16),
    "=_xlfn.REDUCE(0,A1:A3,_xlfn.LAMBDA(_xlpm.s,_xlpm.d,_xlpm.s+STUD_EC4(_xlpm.d,B1,C1,D1,E1)))": ALL_THREE,
    "=MAX(_xlfn.SCAN(0,STUD_EC4(A1:A3,B1,C1,D1,E1),_xleta.SUM))": ALL_THREE,
}


@pytest.fixture
def book(tmp_path):
    def write(cells, dress=None):
        sheets = {"Calc": INPUTS | cells, "Mix's data": OTHER_SHEET}
        return own_workbook(tmp_path / "own.xlsx", sheets, NAMES, dress)

    return write


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_call_is_recomputed_however_it_is_written(book, formula):
    report = check_file(book({"G1": (formula, FORMULAS[formula]), "G5": (formula, FORMULAS[formula] * 1.001)}))
    assert [(each.kind, each.where) for each in report.findings] == [(Kind.WRONG_RESULT, "Calc!G5")]
    assert report.results_compared == 2


def test_an_implicit_intersection_takes_the_cell_in_its_own_row(book):
    formula = "=STUD_EC4(_xlfn.SINGLE($A$1:$A$3),100,450,25,31000)"
    assert found(book({"G2": (formula, eurocode(22)), "I3": (formula, PRD)})) == {(Kind.WRONG_RESULT, "Calc!I3")}


def test_precision_as_displayed_is_named_and_is_not_called_stale(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "own.xlsx") as own:
        sheet, whole = own.add_worksheet("Calc"), own.add_format({"num_format": "0"})
        sheet.write_formula("A1", "=STUD_EC4(19,100,450,25,31000)", whole, round(PRD))
        sheet.write_formula("B5", "=100*A1", whole, 100 * round(PRD))
    rounding = rewrite_parts(
        tmp_path / "own.xlsx",
        tmp_path / "set.xlsx",
        lambda _, xml: xml.replace("<calcPr ", '<calcPr fullPrecision="0" '),
    )
    report = check_file(rounding)
    assert [(each.kind, each.where) for each in report.findings] == [(Kind.ROUNDED, "Calc!B5")]
    assert any("precision as displayed" in note for note in report.notes)


def test_each_cell_of_an_array_formula(book):
    cells = {"G1:G3": ("{=STUD_EC4(A1:A3,B1,C1,D1,E1)}", PRD, eurocode(22), 60.0)}
    assert found(book(cells)) == {(Kind.WRONG_RESULT, "Calc!G3")}


def test_each_cell_of_a_shared_formula(book, tmp_path):
    first = "STUD_EC4(A1,$B$1,$C$1,$D$1,$E$1)"
    path = book({"G1": (first, PRD), "G2": ("COPY", PRD), "G3": ("COPY", eurocode(16))})

    def share(_, text):
        text = text.replace(f"<f>{first}", f'<f t="shared" ref="G1:G3" si="0">{first}')
        return text.replace("<f>COPY</f>", '<f t="shared" si="0"/>')

    assert found(rewrite_parts(path, tmp_path / "shared.xlsx", share)) == {(Kind.WRONG_RESULT, "Calc!G2")}


def test_calls_in_an_excel_table(book):
    formula = "=STUD_EC4(Studs[[#This Row],[d]],100,450,25,31000)"

    def with_table(sheet):
        if sheet.name == "Calc":
            sheet.add_table("G11:H13", {"name": "Studs", "columns": [{"header": "d"}, {"header": "PRd"}]})

    cells = {"G12": 19, "H12": (formula, PRD), "G13": 22, "H13": (formula, PRD)}
    assert found(book(cells, with_table)) == {(Kind.WRONG_RESULT, "Calc!H13")}


def test_a_stale_input_is_not_trusted_and_the_verdict_that_follows_is_recomputed(book):
    cells = {
        "F1": ("=A3", 19),
        "G1": ("=STUD_EC4(F1,B1,C1,D1,E1)", PRD),
        "H1": ('=IF(60<=G1,"OK","FAIL")', "OK"),
    }
    assert eurocode(16) < 60 < PRD
    expected = {(Kind.WRONG_RESULT, "Calc!G1"), (Kind.WRONG_RESULT, "Calc!H1"), (Kind.FAILS, "Calc!H1")}
    assert found(book(cells)) == expected


def test_odd_cells_among_copies_of_a_formula(book):
    rows = range(11, 18)
    cells = {f"A{row}": 19 for row in rows} | {f"G{row}": (f"=STUD_EC4(A{row},100,450,25,31000)", PRD) for row in rows}
    assert found(book(cells)) == set()
    cells |= {"G13": 90.0, "G15": ("=1.1*STUD_EC4(A15,100,450,25,31000)", 1.1 * PRD)}
    assert found(book(cells)) == {(Kind.TYPED_OVER, "Calc!G13"), (Kind.ALTERED_FORMULA, "Calc!G15")}


@pytest.mark.parametrize(
    ("formula", "kind"),
    [
        ("=STUD_EC4(30,150,450,25)", Kind.OUT_OF_SCOPE),
        ("=UHPC_VU(100,1400,1250,3,160,2%,2%)", Kind.OUT_OF_DOMAIN),
        ("=IFERROR(UHPC_VD(180,500,410,2.7,153,2,6%),999)", Kind.UNIT_SLIP),
        ('=IFERROR(STUD_VU(19,"tall",450,38),999)', Kind.NOT_EVALUATED),
    ],
)
def test_suspect_inputs_are_reported_and_so_is_hiding_them(book, formula, kind):
    path = book({"G7": (formula, "")}, lambda sheet: sheet.set_row(6, options={"hidden": True}))
    assert found(path) >= {(kind, "Calc!G7"), (Kind.HIDDEN, "Calc!G7")}


@pytest.mark.parametrize(
    "argument", ['INDIRECT("A1")', "[2]Loads!A1", "SomeMacro(A1)", "no_such_name", "G1", "Calc:Last!A1", "(A1"]
)
def test_what_cannot_be_recomputed_is_listed_as_not_checked(book, check, argument):
    path = book({"G1": (f"=STUD_EC4({argument},B1,C1,D1,E1)", PRD)})
    assert (Kind.NOT_CHECKED, "Calc!G1") in found(path)
    assert check(path)[0] == 1


def test_our_names_inside_text_are_not_calls(book):
    with pytest.raises(InputError, match="no formula that calls"):
        check_file(book({"G1": ('="see STUD_EC4(19)"', "see STUD_EC4(19)"), "G2": "=STUD_EC4(19)"}))


_PIECES = st.sampled_from([
    "STUD_EC4(", "UHPC_VU_INTERVAL(", "STUD_EXPLAIN(", "IF(", "SUM(", "LET(", "CHOOSE(", "ROUND(", "IFERROR(", "(", ")",
    ")", ",", ",", "A1", "A1:A3", "G1", "B:B", "19", "1e999", "-", "+", "%", "&", ":", " ", '"', '"x"', "'", "!",
    "#N/A", "#REF!", "#", "{", "}", ";", "[", "]", "TRUE", "dia", "@", "$", "é", "XFE1", "A0",
    "MAP(", "LAMBDA(", "SINGLE(", "TRIMRANGE(", "REDUCE(", "SUBTOTAL(", "x",
])  # fmt: skip


@settings(max_examples=400)
@given(st.lists(_PIECES, max_size=10), st.sampled_from(["={}", "=STUD_VU({})", "=STUD_EC4(19,100,450,25)+{}"]))
def test_any_formula_that_names_a_function_is_recomputed_or_given_a_reason(pieces, frame):
    formula = frame.format("".join(pieces))
    cells = {(1, 1): SavedCell(19.0), (2, 1): SavedCell("x"), (1, 7): SavedCell(1.0, formula)}
    sheet = SavedSheet("Calc", Cells(cells), frozenset(), frozenset(), False, {}, {})
    engine = Engine(SavedBook([sheet], {"DIA": "Calc!$A$1"}, False), books.setting_for("excel").models)
    report, formulas = Report("", ""), formulas_to_check(engine.references, {})
    check_calls(report, engine, formulas, None)
    check_fills(report, engine, formulas)
    if frame != "={}":
        assert report.results_compared or engine.outcomes["Calc", (1, 7)].reason
