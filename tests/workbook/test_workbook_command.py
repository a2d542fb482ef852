"""`shearsheet workbook`: from nothing, from tables, and from an older workbook."""

import datetime
import re
import shutil
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName

from shearsheet.cli import main
from shearsheet.members.store import SHIPPED, write_model
from shearsheet_workbook.read.saved import read_saved
from shearsheet_workbook.sheets import roles_in
from shearsheet_workbook.sheets.common import Setting
from shearsheet_workbook.sheets.layout import Filled, Positions
from shearsheet_workbook.write import writer
from shearsheet_workbook.write.book import plan_for
from support import books
from support.books import entered
from support.checking import Copy, Original
from support.engines import IronCalc
from support.members import examples
from support.models import beam_ensemble

EUROPEAN = ("NF P18-710:2016", "EN 1994-1-1:2004")


def workbook(*arguments):
    return main(["workbook", *map(str, arguments)])


def shown(path, title, role, key, **where):
    sheet = next(each for each in read_saved(path).sheets if each.title == title)
    return sheet.value(*books.place(role, key, **where))


@pytest.fixture(scope="module", autouse=True)
def _pages_and_schedules():
    with books.with_sheets("start", "uhpc page", "stud page", "uhpc schedule", "stud schedule"):
        yield


@pytest.fixture(scope="module")
def default(tmp_path_factory, _pages_and_schedules):
    path = tmp_path_factory.mktemp("default") / "pont à haubans.xlsx"
    assert workbook(path) == 0
    return path


def test_schedules_are_filled_from_tables(tmp_path, capsys):
    beams, studs, out = tmp_path / "beams.csv", tmp_path / "studs.csv", tmp_path / "job.xlsx"
    beams.write_text(
        "Deck beams\nMark;Code;V_Ed;b;h;d;a/d;fc;vf (%);rho_l (%);deck\nB1;test;250;180;500;410;2,7;153,2;2;6,66;none\n"
        "B2;test;250;180;500;see note;2,7;153,2;2;6,66;none\n",
        encoding="utf-8",
    )
    studs.write_text("name,code,V_Ed,d,hsc,fu,fcm,fuk,fck\nS1,ec4,80,19,100,480,33,450,25\n", encoding="utf-8")
    assert workbook(out, "--beams", beams, "--studs", studs) == 0
    assert shown(out, "Beam schedule", "uhpc schedule", "mean") == pytest.approx(866.8, abs=0.05)
    verdicts = [shown(out, "Beam schedule", "uhpc schedule", "verdict", member=row) for row in range(3)]
    assert verdicts == ["PASS", "not evaluated", ""]
    # 0.29 x 19^2 x sqrt(25 x 31476) / 1.25
    assert shown(out, "Stud schedule", "stud schedule", "resistance") == pytest.approx(74.29, abs=0.01)
    assert shown(out, "Stud schedule", "stud schedule", "verdict") == "FAIL"
    assert "d is not a number in row 4" in capsys.readouterr().out
    engine = IronCalc(out).recalculate()
    assert engine.value("Beam schedule", *books.place("uhpc schedule", "mean")) == pytest.approx(866.8, abs=0.05)
    assert engine.value("Stud schedule", *books.place("stud schedule", "verdict")) == "FAIL"


def test_an_unreadable_shear_span_is_not_replaced_by_the_one_from_the_actions(tmp_path):
    rows = "".join(f"test,350,100,180,500,410,{span},153.2,0.02,0.0666\n" for span in ("1107", "1107 tbc"))
    (tmp_path / "beams.csv").write_text("code,V_Ed,M_Ed,b,h,d,a,fc,vf,rho_l\n" + rows, encoding="utf-8")
    assert workbook(tmp_path / "job.xlsx", "--beams", tmp_path / "beams.csv", "--code", "test-based") == 0
    engine = IronCalc(tmp_path / "job.xlsx").recalculate()
    places = [books.place("uhpc schedule", "verdict", member=row, codes=("test-based",)) for row in (0, 1)]
    verdicts = [engine.value("Beam schedule", *place) for place in places]
    assert verdicts == ["FAIL", "not evaluated"]  # a/d = 2.7 gives 0.332 x 866.8 = 288 kN


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["old.xlsx"], "--force"),
        (["old.xlsx", "--from", "old.xlsx", "--force"], "also an input"),
        (["new.xlsx", "--for", "xlwings"], "must end in .xlsm"),
        (["new.xlsx", "--model", "."], "holds a model"),
        (["new.xlsx", "--from", "other.xlsx"], "no shearsheet sheets"),
        (["new.xlsx", "--studs", "studs.csv"], "too many"),
    ],
)
def test_refusals_write_nothing(default, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(writer.MOST_MEMBERS, "excel", 1)
    shutil.copy(default, "old.xlsx")
    openpyxl.Workbook().save("other.xlsx")
    Path("studs.csv").write_text("d,hsc,fu,fcm\n19,100,480,38\n22,100,480,38\n", encoding="utf-8")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert workbook(*arguments) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_inputs_and_title_blocks_are_carried_to_another_model_and_form(tmp_path, capsys):
    block = {"project": "Pont d'Été", "by": "=AB", "date": datetime.datetime(2026, 3, 4)}
    contents = [
        Filled("uhpc page", "G1", examples()[0].inputs | block),
        Filled("uhpc page", "G2", {"b": 90.0, "fc": "tbc"}),
        Filled("uhpc schedule", "Span 1", block, books.varied_members("uhpc", 6, seed=1)),
    ]
    old, new = books.write(tmp_path, contents=contents), tmp_path / "new.xlsm"
    write_model(beam_ensemble(), tmp_path / "model")
    assert workbook(new, "--from", old, "--model", tmp_path / "model", "--for", "xlwings") == 0
    assert repr(entered(new)) == repr(entered(old))
    assert block.items() <= entered(new)["G1"][0].items()
    assert shown(new, "G1", "uhpc page", "mean", form="xlwings") != shown(old, "G1", "uhpc page", "mean")
    printed = capsys.readouterr().out
    assert beam_ensemble().id in printed
    assert "Not carried over" not in printed


def test_whatever_cannot_be_carried_is_named(tmp_path, capsys):
    default = books.write(tmp_path, "plain", [], codes=EUROPEAN)  # which IronCalc loads and saves much faster
    place = partial(books.place, form="plain", codes=EUROPEAN)
    engine = IronCalc(default, also=read_saved(default).names)
    engine.model.add_sheet("Loads")
    engine.model.set_user_input(engine.sheets["Beam"], *place("uhpc page", "V_Ed"), "=1.5*400")
    engine.enter("Beam schedule", *place("uhpc schedule", "verdict", member=1), "PASS by inspection")
    engine.enter("Stud", 300, 3, "see drawing 12")
    engine.model.insert_rows(engine.sheets["Stud"], 4, 2)
    engine.recalculate().model.save_to_xlsx(str(tmp_path / "edited.xlsx"))
    assert workbook(tmp_path / "new.xlsx", "--from", tmp_path / "edited.xlsx") == 0
    named = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Not carried over")]
    assert len([line for line in named if "an altered" not in line]) == 4  # IronCalc moves some brackets
    assert all(any(text in line for line in named) for text in ("Loads", "1.5*400", "by inspection", "drawing 12"))
    assert entered(tmp_path / "new.xlsx")["Beam"][0]["V_Ed"] == 600
    assert entered(tmp_path / "new.xlsx")["Stud"] == entered(default)["Stud"]


def test_the_old_workbooks_model_is_kept_unless_another_is_given(tmp_path, capsys):
    beam = {"name": "B1", "code": "test-based", "V_Ed": 150, "b": 180, "h": 500, "d": 410, "a_d": 2.7, "fc": 153.2}
    contents = [Filled("uhpc schedule", members=[beam | {"vf": 0.02, "rho_l": 0.0666}])]
    old = books.write(tmp_path, contents=contents, codes=("test-based",), uhpc=beam_ensemble())
    assert workbook(tmp_path / "kept.xlsx", "--from", old) == 0
    printed = capsys.readouterr().out
    assert (beam_ensemble().id in printed, "No result has changed" in printed) == (True, True)
    assert workbook(tmp_path / "shipped.xlsx", "--from", old, "--model", SHIPPED) == 0
    assert re.search(r"Result changed: B1 .* V_Rd [\d.]+ -> 288", capsys.readouterr().out)


def test_units_and_codes_are_kept_and_other_units_are_converted_to(tmp_path, capsys):
    stud = {"name": "S1", "V_Ed": 10, "d": 0.75, "hsc": 4, "fuk": 65, "fck": 4}
    old = tmp_path / "us.xlsx"
    setting = Setting("excel", "us", ("AISC 360-22",), **books.setting_for("excel").models)
    writer.write_workbook(old, setting, [Filled("stud schedule", members=[stud])])
    assert workbook(tmp_path / "same.xlsx", "--from", old) == 0
    assert entered(tmp_path / "same.xlsx") == entered(old)
    assert workbook(tmp_path / "si.xlsx", "--from", old, "--units", "si", "--code", "AISC", "--code", "EC4") == 0
    in_si = {
        "name": "S1",
        "code": "AISC 360-22",
        "V_Ed": 44.48,
        "d": 19.05,
        "hsc": 101.6,
        "fuk": 448.16,
        "fck": 27.58,
    }
    (converted,) = entered(tmp_path / "si.xlsx")["Stud schedule"][1]
    assert {key: round(value, 2) if isinstance(value, float) else value for key, value in converted.items()} == in_si
    printed = capsys.readouterr().out
    assert (printed.count("No result has changed"), "Not carried over" in printed) == (2, False)
    assert workbook(tmp_path / "beams.xlsx", "--from", old, "--code", "NF") == 2
    assert "names no code for the members on 'Stud schedule'" in capsys.readouterr().err


def test_comments_on_inputs_are_carried_and_other_annotations_are_named(tmp_path, capsys):
    contents = [Filled("stud schedule", members=[{"name": "S1", "d": 19}, {}, {"name": "S2", "d": 22}])]
    codes = ("EN 1994-1-1:2004",)
    place = partial(books.place, codes=codes)
    book = openpyxl.load_workbook(books.write(tmp_path, contents=contents, codes=codes))
    book["Stud"].cell(*place("stud page", "d")).comment = Comment("From drawing 12", "AB")
    book["Stud schedule"].cell(*place("stud schedule", "d", member=2)).comment = Comment("=To be confirmed", "CD")
    book["Stud"].cell(*place("stud page", "verdict")).comment = Comment("Agreed by phone", "AB")
    book["Stud"].add_chart(BarChart(), "M3")
    book.defined_names["span"] = DefinedName("span", attr_text="30")
    book.save(tmp_path / "noted.xlsx")
    assert workbook(tmp_path / "new.xlsx", "--from", tmp_path / "noted.xlsx") == 0
    named = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Not carried over")]
    assert [sum(text in line for line in named) for text in ("", "by phone", "M3: a chart", "SPAN")] == [3, 1, 1, 1]
    comments = {sheet.title: dict(sheet.comments) for sheet in read_saved(tmp_path / "new.xlsx").sheets}
    assert comments["Stud"] == {place("stud page", "d"): ("From drawing 12", "AB")}
    assert comments["Stud schedule"] == {place("stud schedule", "d", member=1): ("=To be confirmed", "CD")}


def test_edits_to_our_formulas_are_named(default, tmp_path, capsys):
    copy = Copy(Original(default), tmp_path)
    where = copy.alter("stud page", "resistance", lambda formula: f"{formula}*0.8")
    assert workbook(tmp_path / "new.xlsx", "--from", copy.save()) == 0
    assert f"Not carried over: {where}: an altered formula" in capsys.readouterr().out


@pytest.mark.parametrize("in_use", [{}, {"uhpc": beam_ensemble()}], ids=["the same", "another"])
def test_every_xlwings_sheet_warns_when_the_model_in_use_has_changed(tmp_path, in_use):
    """IronCalc evaluates the warning, with named LAMBDAs standing in for the two UDFs that it calls."""
    setting = books.setting_for("xlwings")
    engine = IronCalc(path := books.write(tmp_path, "xlwings"), also=read_saved(path).names)
    for member, model in (setting.models | in_use).items():
        text = model.description.replace('"', '""')
        engine.model.new_defined_name(f"{member.upper()}_MODEL", None, f'LAMBDA("{text}")')
    engine.recalculate()
    for role in roles_in(setting):
        sheet = plan_for(role, setting).sheet
        banner = next(slot for slot in sheet.boxes if slot.row == "banner")
        assert engine.value(sheet.title, *Positions.planned(sheet).of(banner)).startswith("WARNING") == bool(in_use)
