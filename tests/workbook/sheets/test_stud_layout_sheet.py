"""The Stud layout and Push tests sheets: written from tables, recalculated by spreadsheet programs, and checked."""

import openpyxl
import pandas
import pytest

from shearsheet.cli import main
from shearsheet_workbook.check.against import compare_revisions
from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.report.package.document import as_html
from shearsheet_workbook.sheets import roles_in
from shearsheet_workbook.sheets.layout import Filled, Positions
from shearsheet_workbook.sheets.push_tests import PUSH_TESTS
from shearsheet_workbook.sheets.stud_layout import LAYOUT_RESULTS, STUD_LAYOUT
from shearsheet_workbook.write.book import plan_for
from support import books
from support.engines import IronCalc, LibreOffice
from support.layouts import AASHTO_BRIDGE, AISC_BEAM, EUROCODE_BEAM, eurocode_bridge
from support.typeset import of_class, parse, text_of

EC4, AASHTO = ("EN 1994-1-1:2004",), ("AASHTO LRFD 10th",)
PLATES = {"to": 60, "t_f": 30, "h_web": 1500, "t_w": 16, "b_fb": 700, "t_fb": 40}
BRIDGE = (
    eurocode_bridge(steps=5)
    .at(1, Q_I=None)
    .but(n_mod=6.2, t_f=None, A_a=None, **{f"plate1_{key}": size for key, size in PLATES.items()})
)
LOADED = AISC_BEAM.marked((0, "support"), (10, "load"), (15, "peak"), (30, "support"))


@pytest.fixture(autouse=True)
def only_layouts(only_sheets):
    only_sheets(STUD_LAYOUT, PUSH_TESTS)


def _contents(girders):
    return [girder.filled(f"Layout {number}") for number, girder in enumerate(girders)]


def _verdict_at(*setting):
    return Positions.planned(plan_for(STUD_LAYOUT, books.setting_for(*setting)).sheet).of(LAYOUT_RESULTS["verdict"])


def test_ironcalc_agrees_with_python_after_edits(tmp_path):
    contents = _contents([LOADED.proposed(gaps=[(20, 22)])])
    edits = {"pitch1": 6.0, "end1": 9.0}
    path = books.with_edits(books.write(tmp_path, "excel", contents, units="us"), STUD_LAYOUT, edits)
    contents[0].inputs |= edits
    engine = IronCalc(path).recalculate()
    found, compared = books.disagreements(engine, books.setting_for("excel", "us"), contents)
    assert (found, compared > 500) == ([], True)
    assert [engine.value(each.title, *_verdict_at("excel", "us")) for each in contents] == ["FAIL"]


def test_libreoffice_agrees_with_python_after_edits_and_its_file_is_checked(tmp_path):
    contents = _contents([BRIDGE.proposed(), EUROCODE_BEAM.proposed().at(2, Q_I="text")])
    contents.append(
        Filled(PUSH_TESTS, "Push tests", {f"P_{at}": load for at, load in enumerate([70, 73, 68, 71, 69, 55], 1)})
    )
    edits = {"pitch1": 500.0, "n_row1": 2.0, "plate1_t_w": 20.0}
    engine = LibreOffice(books.with_edits(books.write(tmp_path, "plain", contents, codes=EC4), STUD_LAYOUT, edits))
    contents[0].inputs |= edits
    assert books.disagreements(engine, books.setting_for("plain", "si", EC4), contents)[0] == []

    report = check_file(engine.path)
    assert [each.verdict for each in report.members] == ["FAIL", "not evaluated"]
    assert [each.kind for each in report.findings] == [Kind.FAILS, Kind.NOT_EVALUATED]


def _workbook(name, *options, **tables):
    for option, rows in tables.items():
        pandas.DataFrame(rows).to_csv(f"{option}.csv", index=False)
        options += (f"--{option.replace('_', '-')}", f"{option}.csv")
    return main(["workbook", name, *map(str, options)])


def _three_spans(span, **actions):
    points = {0: "support", 5: "peak"}
    shares = (1 - 0.6 * (1 - abs(at % 10 - 5) / 5) for at in range(31))
    return [
        {"x": span * at / 10, "point": points.get(at % 10), **{key: share * peak for key, peak in actions.items()}}
        for at, share in enumerate(shares)
    ]


def _package(name):
    return parse(as_html([check_file(name)], {}))


def test_a_bridge_goes_from_plates_and_shears_to_callouts(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    stud = {key: value for key, value in AASHTO_BRIDGE.page.items() if key != "A_a"} | {"n_mod": 8}
    field, pier = ({"t_f": 0.75, "t_w": 0.5, "b_fb": 16, "t_fb": depth} for depth in (1, 2))
    plates = [field | {"to": 96}, pier | {"to": 264}, field | {"to": 360}]
    tables = {"studs": [stud], "stud_forces": _three_spans(120, shear_range=52), "plates": plates}
    assert _workbook("job.xlsx", "--units", "us", "--code", *AASHTO, "--gap", 95, 97, **tables) == 0
    said = capsys.readouterr().out
    assert all(words in said for words in ("proposed, and typed in", "95 to 97 ft: no studs", "It is PASS"))

    package = _package(tmp_path / "job.xlsx")
    ((zones,), (stations,), (worst,)) = (of_class(package, name) for name in ("zones", "stations", "worst"))
    assert "spaces at" in text_of(zones)
    assert len(stations.findall("tr")) == 31
    assert all(name in text_of(worst) for name in ("fatigue", "edge distance", "shear connection"))
    assert "In the slab at x = 120 ft" in text_of(package)

    raised = _three_spans(120, shear_range=78)
    assert _workbook("new.xlsx", "--from", "job.xlsx", stud_forces=raised) == 0
    old, new = (check_file(tmp_path / name).members[0] for name in ("job.xlsx", "new.xlsx"))
    assert (old.verdict, new.verdict, new.result.studs) == ("PASS", "FAIL", old.result.studs)


def test_every_zone_of_a_long_table_is_converted_to_other_units(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zones = [{"to": 9 * number / 31, "pitch": 4} for number in range(1, 32)]
    tables = {
        "studs": [AISC_BEAM.page],
        "stud_forces": AISC_BEAM.stations,
        "stud_zones": [*zones, {"to": 30, "pitch": 5}],
    }
    assert _workbook("us.xlsx", "--units", "us", "--code", "AISC", **tables) == 0
    assert _workbook("si.xlsx", "--from", "us.xlsx", "--units", "si") == 0
    inputs, _ = books.entered(tmp_path / "si.xlsx")["Stud layout"]
    assert [inputs[key] for key in ("end31", "pitch31", "pitch32")] == pytest.approx([2.7432, 101.6, 127])


def test_a_eurocode_bridge_from_plates_and_typed_zones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stud = {key: value for key, value in BRIDGE.page.items() if key[:2] not in ("pl", "A_", "fy")}
    stud |= {"design": "elastic", "sigma_range": 20}
    stations = _three_spans(20, shear=1500, shear_sls=1100, shear_range=250)
    zones = [{"to": 5, "pitch": 125, "n_row": 2}, {"to": 60}]
    assert (
        _workbook("job.xlsx", "--code", "EC4", studs=[stud], stud_forces=stations, plates=[PLATES], stud_zones=zones)
        == 0
    )
    (design,) = check_file(tmp_path / "job.xlsx").members
    assert (design.verdict, design.result.code) == ("PASS", "EN 1994-2:2005")
    assert design.result.zones[0].callout == "40 spaces at 125 mm, 2 a row"


def test_six_loads_give_a_layout_that_prints_on_one_page(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    stud = {
        "structure": "building", "d": 13, "hsc": 35, "fuk": 450, "fck": 130, "concrete": "UHPC", "n_row": 1,
        "h_slab": 60, "b_f": 200, "fut": 480, "slip": 6.5, "b_eff": 1500, "A_a": 4000, "fy": 355,
    }  # fmt: skip
    tables = {"studs": [stud], "stud_forces": EUROCODE_BEAM.stations}
    assert _workbook("few.xlsx", "--code", "EC4", "--push-tests", 70, 73, **tables) == 2
    assert "1 more test is needed" in capsys.readouterr().err
    assert _workbook("job.xlsx", "--code", "EC4", "--push-tests", 70, 73, 68, 71, 69, 72, **tables) == 0
    report = check_file(tmp_path / "job.xlsx")
    assert (report.findings, report.members[0].result.resistance) == ([], pytest.approx(45.9))
    assert report.members[0].result.stations[0].required == pytest.approx(4000 / 31)
    printed = text_of(_package(tmp_path / "job.xlsx"))
    assert all(words in printed for words in ("rests on push-out tests", "Push-out tests", "= 73 kN"))
    sheet = openpyxl.load_workbook(tmp_path / "job.xlsx")["Stud layout"]
    assert (sheet.page_setup.fitToHeight, sheet._charts, "," in sheet.print_area) == (None, [], False)

    overstated = check_file(books.with_edits(tmp_path / "job.xlsx", STUD_LAYOUT, {"P_Rk": 68}))
    assert any("is above the 61.2 kN" in each.message for each in overstated.findings)


def test_a_revision_names_the_change_in_the_number_of_studs(tmp_path_factory):
    def checked(girder):
        folder = tmp_path_factory.mktemp("revision")
        return check_file(books.write(folder, contents=_contents([girder]), units="us", codes=AASHTO))

    (layout,) = compare_revisions(checked(AASHTO_BRIDGE.but(sl=9)), checked(AASHTO_BRIDGE.but(sl=8))).changed
    assert layout.inputs == [("sl", 9, 8)]
    assert ("studs on the girder", 3 * 321, 3 * 361) in layout.results


def test_a_workbook_with_no_code_for_a_layout_has_no_such_sheet():
    assert STUD_LAYOUT not in roles_in(books.setting_for("plain", "si", ("GB 50017-2017",)))
    assert STUD_LAYOUT not in roles_in(books.setting_for("plain", "si", ("NF P18-710:2016",)))
