"""The Span sheet: from tables, in spreadsheet engines, under a designer's edits, and in `check` and its package."""

import json
import random
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from shearsheet.cli import main
from shearsheet.design.girder.description import Description, described
from shearsheet.errors import InputError
from shearsheet_workbook.check.against import compare_revisions
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.filled import our_sheets
from shearsheet_workbook.read.saved import read_saved
from shearsheet_workbook.report.output import as_json
from shearsheet_workbook.report.package.document import as_html
from shearsheet_workbook.sheets.layout import HEADER, INPUT, MEMBER, Positions, Slot
from shearsheet_workbook.sheets.span import SPAN, SPAN_RESULTS, envelope_slot
from shearsheet_workbook.write.book import plan_for
from support import books
from support.checking import Original
from support.engines import IronCalc, LibreOffice, in_libreoffice
from support.girders import (
    FIXTURES,
    TYPED,
    WORKED,
    envelope,
    forces,
    on_a_sheet,
    simple_span,
    span_of,
    two_spans,
    without_signs,
)
from support.typeset import of_class, parse, text_of

NF, AASHTO = ("NF P18-710:2016",), ("AASHTO UHPC guide",)
GIRDER = TYPED | {"name": "G1", "supports": [0, 8], "zones": [{"to": 1, "s": 400}, {"to": 8}]}
# Out of order. V_Rd is 1309.9 kN, or 1174.3 at s = 400.
ROWS = [*simple_span(8, 110, 8, "light"), *simple_span(8, 220, 8, "heavy")][::-1]


@pytest.fixture(scope="module", autouse=True)
def only_spans():
    with books.with_sheets(SPAN):
        yield


def positions(form="plain", **setting):
    return Positions.planned(plan_for(SPAN, books.setting_for(form, **{"codes": NF} | setting)).sheet)


@pytest.fixture(scope="module")
def passing(tmp_path_factory, only_spans):
    return books.write(tmp_path_factory.mktemp("span"), "plain", [on_a_sheet(GIRDER, ROWS)], codes=NF)


DUCTED = {"A_ps": 3, "fpu": 270, "fpe": 160, "duct": 2, "profile": [(0, 30), (70, 55), (140, 20)]}
EVERY_FEATURE = WORKED | {
    "supports": [0, 70, 140], "fc": 24, "vf": 0.02, "fsv": 66, "fyl": 60,
    "tendons": [*WORKED["tendons"], DUCTED],
    "bars": [{"A_s": 9, "y": 66, "start": 40, "end": 100}],
    "zones": [{"to": 3, "s": 4}, {"to": 60, "b": 6, "fck": 20}, {"to": 140.75, "s_vf": 6, "h": 72}],
}  # fmt: skip
EDITS = {"zone2_to": 50.0, "zone1_s": 3.0, "strand2_debond": 20.0, "strand3_harp": 30.0}


@pytest.mark.parametrize(("engine", "form"), [(LibreOffice, "plain"), (IronCalc, "excel")])
def test_engines_agree_with_python_after_edits(engine, form, tmp_path):
    odd = [{"x": 9, "V_Ed": "?", "case": 7}, {}, {"V_Ed": 5}, {"x": 200, "V_Ed": 5, "M_Ed": 5}]
    contents = [on_a_sheet(EVERY_FEATURE, two_spans(70, 6, steps=4))]
    contents += [on_a_sheet(WORKED | {"tendons": WORKED["tendons"][:1]}, odd, "Odd")] * (engine is LibreOffice)
    path, setting = (
        books.write(tmp_path, form, contents, units="us", codes=AASHTO),
        books.setting_for(form, "us", AASHTO),
    )
    edited = books.with_edits(path, SPAN, EDITS)
    book = engine(edited)
    if engine is not LibreOffice:
        book.recalculate()
    written = {sheet.saved.title: len(sheet.member_rows) for sheet in our_sheets(read_saved(path))}
    contents = [
        replace(each, members=[*each.members, *[{}] * (written[each.title] - len(each.members))]) for each in contents
    ]
    contents[0].inputs |= EDITS
    found, compared = books.disagreements(book, setting, contents)
    assert (found, compared > 1000) == ([], True)
    assert book.value("Span", *positions(form, units="us", codes=AASHTO).of(SPAN_RESULTS["utilisation"])) > 0.5


@pytest.mark.parametrize(("engine", "form"), [(LibreOffice, "plain"), (IronCalc, "excel")])
@pytest.mark.parametrize("has_signs", [True, False])
def test_engines_agree_with_python_between_stations(engine, form, has_signs, tmp_path):
    stations = (0, 3, 6.5, 10, 13, 16)
    rows = [row | {"case": "A"} for row in forces(stations, even=20, point=500, at=4.75)]
    rows += [row | {"case": "B"} for row in envelope(stations, moving=400, point=200, at=11)[: len(stations)]]
    two_sides = forces((*stations, 6.5), point=600, at=6.5)
    two_sides[-1]["V_Ed"] -= 600
    rows += [row | {"case": "C"} for row in reversed(two_sides)]
    girder = TYPED | {"supports": [0, 16], "Vp": 40, "zones": [{"to": end} for end in (2, 5.5, 7, 12, 16)]}
    filled = on_a_sheet(girder, rows if has_signs else without_signs(rows))
    path = books.write(tmp_path, form, [filled], codes=NF)
    book = engine(path)
    if engine is not LibreOffice:
        book.recalculate()
    (sheet,) = (each for each in our_sheets(read_saved(path)) if each.role == SPAN)
    filled.members += [{}] * (len(sheet.member_rows) - len(rows))
    found, compared = books.disagreements(book, books.setting_for(form, codes=NF), [filled])
    assert (found, compared > 1000) == ([], True)


def test_python_the_sheet_the_json_and_the_package_agree_on_random_spans(tmp_path):
    rng = random.Random(3)

    def random_rows():
        rows = [row for case in "ABC" for row in simple_span(8, rng.uniform(60, 300), 4, case)]
        return [row | {key: round(row[key] * rng.uniform(0.7, 1.2)) for key in ("V_Ed", "M_Ed")} for row in rows]

    girders = {f"G{number}": random_rows() for number in range(2)}
    contents = [on_a_sheet(GIRDER | {"name": name}, rows, name) for name, rows in girders.items()]
    engine, at = LibreOffice(books.write(tmp_path, "plain", contents, codes=NF)), positions()
    report = check_file(engine.path)
    in_json = json.loads(as_json([report], {}))["checked"][0]["verdicts"]
    tables = of_class(parse(as_html([report], {})), "envelope")
    assert {each.kind for each in report.findings} == {Kind.FAILS}
    for (name, rows), checked, table in zip(girders.items(), in_json, tables, strict=True):
        span = span_of(rows, GIRDER | {"code": "NF"})
        governing = {"check": span.governing.name, "x": span.governing.x, "case": span.governing.case}
        on_sheet = [engine.value(name, *at.of(SPAN_RESULTS[key])) for key in ("governing", "x", "case")]
        assert on_sheet == list(governing.values()) == list(checked["today"]["governing"].values())
        row, column = at.of(envelope_slot("V_Ed"))
        shears = pytest.approx(list(span.envelope["V_Ed"]), abs=0.6)
        assert [engine.value(name, row + below, column) for below in range(len(span.envelope))] == shears
        assert [station["V_Ed"] for station in checked["today"]["envelope"]] == shears
        assert [abs(float(text_of(line[3]))) for line in table.findall("tr")] == shears


def test_check_records_the_girder_and_finds_nothing(passing):
    report = check_file(passing)
    (girder,) = report.members
    assert (report.findings, girder.verdict) == ([], "PASS")
    assert girder.result.governing_part.inputs["b"] == 120
    assert max(each.utilisation for each in girder.result.checks if each.name == "shear strength") == pytest.approx(
        880 / 1174.3, rel=1e-4
    )


def test_a_span_that_would_be_too_large_to_check_is_refused_before_it_is_written(tmp_path):
    rows = [row for case in range(100) for row in simple_span(140, 5, 4, f"ULS {case}")]
    with pytest.raises(InputError, match=r"rows, to check each case .* the plain form takes 2,000"):
        books.write(tmp_path, "plain", [on_a_sheet(WORKED, rows)], units="us", codes=AASHTO)
    assert not list(tmp_path.iterdir())


def test_a_failing_span_is_one_finding(tmp_path):
    weak = on_a_sheet(GIRDER | {"A_ps": 300, "sigma_p": 2}, ROWS)
    (finding,) = check_file(books.write(tmp_path, "excel", [weak], codes=NF)).findings
    assert finding.kind is Kind.FAILS
    assert "case heavy: Fails tension tie: 2444.4 kN" in finding.message  # 220 x 64 / 8 / 0.72


@pytest.mark.parametrize(("key", "cell"), [("s", "zone2_s"), ("b", "zone2_other1")])
def test_a_fault_in_a_zone_is_found_at_the_zones_cell(key, cell, tmp_path):
    girder = GIRDER | {"zones": [{"to": 3}, {"to": 5, key: "30 in"}, {"to": 8}]}
    path = books.write(tmp_path, "excel", [on_a_sheet(girder, ROWS)], codes=NF)
    (sheet,) = (each for each in our_sheets(read_saved(path)) if each.role == SPAN)
    (finding,) = (each for each in check_file(path).findings if f"{key} " in each.message)
    assert finding.at == sheet.inputs[cell]


def test_shears_typed_on_the_sheet_ten_times_too_small_do_not_pass(tmp_path):
    rows = [row | {"V_Ed": row["V_Ed"] / 10} for row in ROWS]
    path = books.write(tmp_path, "excel", [on_a_sheet(GIRDER, rows)], codes=NF)
    book, at = IronCalc(path), positions("excel")
    book.recalculate()
    assert book.value("Span", *at.of(SPAN_RESULTS["verdict"])) == "INCOMPLETE"
    assert any("cannot belong together" in each.message for each in check_file(path).findings)


_EDITS = """
    sheet = book.Sheets.getByName("Span")
    sheet.unprotect("")
    Dim keys(0) As New com.sun.star.table.TableSortField
    keys(0).Field = 1
    keys(0).IsAscending = True
    sheet.getCellRangeByPosition(0, {first}, {width}, {last}).sort(Array(Setting("SortFields", keys())))
    sheet.Rows.insertByIndex({first} + 2, 2)
    source = sheet.getCellRangeByPosition(0, {first}, {width}, {first}).RangeAddress
    sheet.copyRange(sheet.getCellByPosition(0, {first} + 2).CellAddress, source)
    sheet.getCellByPosition(1, {first} + 2).Value = 0.1
    sheet.getCellByPosition(3, {first} + 2).Value = 1150
    book.calculateAll()
    book.storeToURL("{copied}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))
    sheet.getCellByPosition(3, {first} + 3).Value = 5000
    book.calculateAll()
    Print #1, sheet.getCellByPosition({verdict_column}, {verdict_row}).String
    sheet.Rows.removeByIndex({first} + 3, 1)
    sheet.Rows.removeByIndex({last} + 3, {spare})
    book.calculateAll()
    Print #1, sheet.getCellByPosition({verdict_column}, {verdict_row}).String
    sheet.Rows.insertByIndex({first} - 1, 1)
    sheet.getCellByPosition(3, {first} - 1).Value = 5000
    book.calculateAll()
    Print #1, sheet.getCellByPosition({verdict_column}, {verdict_row}).String
    Close #1
"""


def test_rows_that_are_sorted_copied_bare_too_few_or_above_the_header(passing, tmp_path):
    at, copied, verdicts = positions(), tmp_path / "copied.xlsx", tmp_path / "verdicts.txt"
    first, (row, column) = at.rows[MEMBER] - 1, at.of(SPAN_RESULTS["verdict"])
    spare = len(Original(passing).sheets[SPAN].member_rows) - len(ROWS) - 2
    places = {"first": first, "last": first + len(ROWS) - 1, "width": len(at.columns), "spare": spare}
    edits = _EDITS.format(**places, copied=copied.as_uri(), verdict_row=row - 1, verdict_column=column - 1)
    in_libreoffice(passing, f'Open "{verdicts}" For Output As #1\n{edits}')

    sheet = next(each for each in read_saved(copied).sheets if each.title == "Span")
    assert [sheet.value(*at.of(SPAN_RESULTS[key])) for key in ("verdict", "x")] == ["PASS", 0.1]
    assert check_file(copied).findings == []
    assert verdicts.read_text().splitlines() == ["not evaluated", "INCOMPLETE", "not evaluated"]


def test_a_typed_verdict_and_a_typed_envelope_are_found(passing, tmp_path):
    at, book = positions(), openpyxl.load_workbook(passing)
    book["Span"].cell(*at.of(Slot(MEMBER, f"{INPUT}V_Ed")), 5000)
    book["Span"].cell(*at.of(SPAN_RESULTS["verdict"]), "PASS")
    row, column = at.of(envelope_slot("V_Rd"))
    book["Span"].cell(row + len(ROWS), column, "=MAX(G1:G9)")
    book.save(tmp_path / "edited.xlsx")
    kinds = [finding.kind for finding in check_file(tmp_path / "edited.xlsx").findings]
    assert {Kind.FAILS, Kind.TYPED_OVER, Kind.ALTERED_FORMULA} <= set(kinds)
    assert at.rows[HEADER] > at.rows["zone40"], "pasted forces cannot reach the zones"


def test_a_changed_zone_and_a_changed_force_are_one_line_each(passing, tmp_path):
    zones = [{"to": 0.5, "s": 100}, *GIRDER["zones"]]
    rows = [row | {"V_Ed": 5000} if (row["x"], row["case"]) == (2, "heavy") else row for row in ROWS[::-1]]
    new = books.write(tmp_path, "excel", [on_a_sheet(GIRDER | {"zones": zones}, rows)], codes=NF)
    (span,) = compare_revisions(check_file(passing), check_file(new)).changed
    assert span.inputs == [("zone to 0.5", None, "s = 100"), ("V_Ed at x = 2, heavy", 440, 5000)]
    assert ("verdict", "PASS", "FAIL") in span.results


# The command

BEAMS = """name,supports,b,h,d,fck,sigma_f,A_s,fyl
G/1,0; 2,120,900,800,150,9,4000,500
G2,,150,900,800,150,9,4000,500
B3,,99,,,,,,
"""
FORCES = "name,x,case,V_Ed,M_Ed,Torsion,d\nG/1,0,A,300,0,12,\nG/1,2,A,200,500,12,750\nG2,0,A,310,0,0,\n"


def _workbook(folder, name, *options, **tables):
    for option, text in tables.items():
        (folder / f"{option}.csv").write_text(text, encoding="utf-8")
        options += (f"--{option}", folder / f"{option}.csv")
    return main(
        ["workbook", str(folder / name), *(() if "--code" in options else ("--code", "NF")), *map(str, options)]
    )


def test_each_named_girder_gets_a_sheet_which_new_tables_bring_up_to_date(tmp_path, capsys, only_sheets):
    only_sheets(SPAN, "uhpc schedule")
    assert _workbook(tmp_path, "job.xlsx", "--concurrent", beams=BEAMS, forces=FORCES) == 0
    assert "'d'" not in capsys.readouterr().out
    sheets = books.entered(tmp_path / "job.xlsx")
    page, rows = sheets["Span G 1"]
    assert (page["name"], page["b"], sheets["Span G2"][0]["b"]) == ("G/1", 120, 150)
    assert described(page)[1] == Description([0, 2], [], [], [], [{"to": 1}, {"to": 2, "d": 750}])
    assert ("torsion" in page["unchecked"], "end at x = 1, 2" in page["reading"]) == (True, True)
    assert rows[1] == {"x": 2, "case": "A", "V_Ed": 200, "M_Ed": 500}
    assert [row["name"] for row in sheets["Beam schedule"][1]] == ["B3"]

    tables = {"beams": BEAMS.replace("G2,,150", "G2,,160"), "forces": "name,x,V_Ed\nG2,1,9999\n"}
    assert _workbook(tmp_path, "new.xlsx", "--from", tmp_path / "job.xlsx", **tables) == 0
    assert "Result changed: G2" in capsys.readouterr().out
    renewed = books.entered(tmp_path / "new.xlsx")
    assert renewed.keys() == sheets.keys()
    page, rows = renewed["Span G2"]
    assert (page["b"], "concurrent" in page, rows) == (160, False, [{"x": 1, "V_Ed": 9999}])
    assert (renewed["Span G 1"], renewed["Beam schedule"]) == (sheets["Span G 1"], sheets["Beam schedule"])


def test_new_forces_never_change_the_steel(tmp_path):
    section, first, second = (FIXTURES / f"girders/{name}.csv" for name in ("us-section", "revision-a", "revision-b"))
    assert (
        _workbook(tmp_path, "a.xlsx", "--code", "AASHTO", "--units", "us", "--beams", section, "--forces", first) == 0
    )
    assert _workbook(tmp_path, "b.xlsx", "--code", "AASHTO", "--from", tmp_path / "a.xlsx", "--forces", second) == 0
    (a,), (b,) = (check_file(tmp_path / name).members for name in ("a.xlsx", "b.xlsx"))
    assert (a.verdict, b.verdict, b.result.utilisation > a.result.utilisation) == ("FAIL", "FAIL", True)
    assert described(a.entered.inputs)[1] == described(b.entered.inputs)[1]


def test_steel_at_every_station_gets_a_sheet_with_room_for_it(tmp_path):
    rows = pd.DataFrame(simple_span(2, 100, 50)).assign(name="G/1", d=range(700, 751))
    assert _workbook(tmp_path, "job.xlsx", beams=BEAMS, forces=rows.to_csv(index=False)) == 0
    report = check_file(tmp_path / "job.xlsx")
    assert len(described(report.members[0].entered.inputs)[1].zones) == 51
    assert {each.kind for each in report.findings} <= {Kind.OUT_OF_SCOPE, Kind.INCOMPLETE}


def test_a_name_of_emoji_and_a_long_case_fit_a_sheet(tmp_path):
    forces = f"name,x,case,V_Ed\n{'🌉' * 20},0,{'long ' * 400},1\nG2,0,A,1\n"
    assert _workbook(tmp_path, "job.xlsx", forces=forces) == 0
    sheet = openpyxl.load_workbook(tmp_path / "job.xlsx").worksheets[0]
    assert len(sheet.title.encode("utf-16-le")) <= 62
    assert max(row.height or 0 for row in sheet.row_dimensions.values()) == pytest.approx(409, abs=0.5)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"forces": "name,x,V_Ed\nG9,0,100\n"}, "'G9', which is not a member of --beams"),
        ({"forces": "x,V_Ed\n0,100\n"}, "Give each row a name"),
        ({"forces": "name,x,V_Ed,ft_loc\nG2,0,100,8\n"}, "ft_loc"),
        ({"forces": "name,x,V_Ed\n" + "G2,0,100\n" * 5001}, "takes 5,000"),
        ({"forces": "name,x,V_Ed,M_Ed\nG/1,0,100,0\nG/1,1,0,-50\nG/1,2,-100,0\n"}, '--moments "hogging positive"'),
        ({"zones": "name,to,s\nG2,5,-\n"}, "could mean none or no change"),
        ({"zones": "name,to,s\n" + "G2,5,100\n" * 301}, "301 zones, and a Span sheet takes 300"),
        ({"tendons": "name,A_ps,profile_x,profile_y\nG2,900,0; 5; 9,100; 200\n"}, "3 stations in its profile"),
    ],
    ids=["unknown name", "no name", "another code's input", "too long", "upside down", "dash", "zones", "profile"],
)
def test_tables_that_fit_no_sheet_are_refused(tables, message, tmp_path, capsys):
    assert _workbook(tmp_path, "job.xlsx", beams=BEAMS, **tables) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "job.xlsx").exists()
