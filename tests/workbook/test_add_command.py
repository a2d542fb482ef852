"""`shearsheet add`, on workbooks that other programs wrote."""

import dataclasses
import re
from pathlib import Path
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import openpyxl
import pytest
import xlsxwriter

from shearsheet.cli import main
from shearsheet.functions.registry import FUNCTIONS
from shearsheet.members import store
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.saved import read_saved
from shearsheet_workbook.write.add import model_sheet
from shearsheet_workbook.write.add.model_sheet import TITLE
from support import own_books
from support.engines import IronCalc, libreoffice
from support.own_books import parts_of, with_formulas, write_parts

WORKBOOK, LINKS, TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
FIRST_SHEET, OUR_SHEET = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"
LINK_TYPE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BEAM = "180,500,410,2.7,153.2,0.02,0.0666"
MEAN = pytest.approx(866.8, abs=0.05)  # Eq. 12 by hand


@pytest.fixture
def add(tmp_path, capsys):
    def run(source, *options):
        out = tmp_path / f"new {source.name}"
        status = main(["add", str(source), "--out", str(out), *map(str, options)])
        assert out.exists() == (status == 0)
        return SimpleNamespace(status=status, said="".join(capsys.readouterr()), out=out)

    return run


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    """A workbook that has the functions, and formulas that use them."""
    folder = tmp_path_factory.mktemp("added")
    formulas = {
        "A1": (f"=UHPC_VU_LOWER({BEAM})", "#NAME?"),
        "A2": ('=IF(A1>300,"enough","too <little>")', "#NAME?"),
        "A3": ("=STUD_COUNT(100,30)", 0),
        "A4": ("=1+1", 99),
        "A5": (f"=UHPC_VU({BEAM})", 0),
        "C1:D1": (f"=UHPC_VU_INTERVAL({BEAM})", 0),
    }
    assert main(["add", str(with_formulas(folder / "mine.xlsx", formulas)), "--out", str(folder / "added.xlsx")]) == 0
    return folder / "added.xlsx"


def weaker(folder):
    """The shipped beam model with a quarter of its lower bounds."""
    shipped = store.shipped_model("uhpc")
    scatter = {
        group: each._replace(lower=each.lower / 4, band_low=each.band_low / 4)
        for group, each in shipped.scatter.items()
    }
    return store.write_model(dataclasses.replace(shipped, scatter=scatter), folder)


def edited(path, target, *replacements, **new_parts):
    parts = parts_of(path)
    for part, old, new in replacements:
        parts[part], count = re.subn(old.encode(), new.encode(), parts[part])
        assert count, old
    return write_parts(target, parts | new_parts)


def shown(path, *cells):
    sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    return [sheet[cell].value for cell in cells]


def listed(said):
    return sorted(re.findall(r"^  Calc!(\w+):", said, re.MULTILINE))


@pytest.mark.parametrize(
    ("write", "holds"),
    [
        (lambda folder: own_books.with_macro(own_books.from_xlsxwriter(folder / "a.xlsm")), "vbaProject chartsheet"),
        (lambda folder: own_books.from_openpyxl(folder / "a.xlsx"), ""),
        (lambda folder: own_books.from_libreoffice(folder / "a.xlsx"), "pivotTable"),
    ],
    ids=["XlsxWriter", "openpyxl", "LibreOffice"],
)
@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_everything_of_the_users_survives_and_the_functions_work(tmp_path, add, write, holds):
    mine = write(tmp_path)
    original, before = mine.read_bytes(), parts_of(mine)
    assert all(any(kind in name for name in before) for kind in ["chart", "media", *holds.split()])
    assert b"<dataValidation " in before[FIRST_SHEET]
    result = add(mine)
    after = parts_of(result.out)
    assert mine.read_bytes() == original
    assert {name for name in before if before[name] != after[name]} == {WORKBOOK, LINKS, TYPES}
    assert len(after) == len(before) + 1

    old, new = read_saved(mine), read_saved(result.out)
    assert new.sheets[:-1] == old.sheets
    assert old.names.items() <= new.names.items()
    assert TITLE in openpyxl.load_workbook(result.out)[TITLE].print_area
    assert check_file(result.out).findings == []
    engine = IronCalc(result.out, also=["UHPC_VU"])
    engine.model.set_user_input(engine.sheets["Loads"], 9, 1, f"=UHPC_VU({BEAM})")
    assert engine.recalculate().value("Loads", 9, 1) == MEAN


def test_a_workbook_with_prefixed_tags_and_no_list_of_names(tmp_path, add):
    """As the Open XML SDK writes them."""
    parts = parts_of(with_formulas(tmp_path / "a.xlsx", {"A1": ("=STUD_COUNT(100,30)", 0)}))
    for name in (WORKBOOK, FIRST_SHEET):
        text = re.sub(rb'<calcPr[^>]*>| r="A?1"', b"", parts[name]).replace(b"xmlns=", b"xmlns:x=")
        parts[name] = b"\xef\xbb\xbf" + re.sub(rb"<(/?)(?=\w)", rb"<\1x:", text)
    out = add(write_parts(tmp_path / "a.xlsx", parts)).out
    root = fromstring(parts_of(out)[WORKBOOK])
    assert [child.tag.partition("}")[2] for child in root][-3:] == ["sheets", "definedNames", "calcPr"]
    assert all("spreadsheetml" in each.tag for each in root.iter())
    assert read_saved(out).sheets[0].value(1, 1) == 4


def test_results_that_depend_on_the_functions_are_renewed_and_no_others(added):
    assert shown(added, "A2", "A3", "A4", "A5") == ["enough", 4, 99, MEAN]
    low, high = shown(added, "C1", "D1")
    assert low < 866.8 < high
    assert check_file(added).findings == []


def test_a_second_run_changes_nothing(added, add):
    result = add(added)
    assert parts_of(result.out) == parts_of(added)
    assert "No result changes in the 5 formulas" in result.said


def test_another_model_lists_what_changes_and_is_kept_by_the_next_run(added, add, tmp_path):
    model = weaker(tmp_path / "weaker")
    result = add(added, "--model", tmp_path / "weaker")
    assert listed(result.said) == ["A1", "A2", "C1"]
    assert '"enough" becomes "too <little>"' in result.said
    assert shown(result.out, "A1", "A2") == [pytest.approx(shown(added, "A1")[0] / 4), "too <little>"]
    assert IronCalc(result.out).recalculate().value("Calc", 1, 1) == pytest.approx(shown(result.out, "A1")[0])
    assert check_file(result.out).findings == []
    again = add(result.out)
    assert parts_of(again.out) == parts_of(result.out)
    assert f"kept: {model.description}" in again.said


def test_changes_are_listed_where_the_file_stores_no_results(added, add, tmp_path):
    openpyxl.load_workbook(added).save(tmp_path / "bare.xlsx")
    weaker(tmp_path / "weaker")
    assert listed(add(tmp_path / "bare.xlsx", "--model", tmp_path / "weaker").said) == ["A1", "A2", "C1"]


def test_a_workbook_that_a_program_without_lambda_has_saved_is_mended(added, add, tmp_path):
    (spoiled,) = libreoffice([added], tmp_path / "saved")
    mended = add(spoiled).out
    assert read_saved(mended).names == read_saved(added).names
    assert shown(mended, "A2", "A3", "A5") == ["enough", 4, MEAN]
    assert check_file(mended).findings == []


def test_an_upgrade_replaces_the_shipped_model_and_the_names_of_an_earlier_release(added, add, tmp_path, monkeypatch):
    old_model, names_of = weaker(tmp_path / "old"), model_sheet.defined_names
    with monkeypatch.context() as earlier:
        earlier.setattr(model_sheet, "shipped_model", {"uhpc": old_model, "stud": store.shipped_model("stud")}.get)
        earlier.setattr(model_sheet, "defined_names", lambda *at: names_of(*at) | {"ss_gone": "1", "STUD_COUNT": "2"})
        old = add(added, "--model", tmp_path / "old").out
    chain = f'<Relationship Id="chain" Type="{LINK_TYPE}/calcChain" Target="calcChain.xml"/></Relationships>'
    edited(
        old,
        old,
        (LINKS, "</Relationships>", chain),
        (TYPES, "</Types>", '<Override PartName="/xl/calcChain.xml" ContentType="chain"/></Types>'),
        (WORKBOOK, ' fullCalcOnLoad="1"', ""),
        (OUR_SHEET, "<sheetPr>", '<sheetPr codeName="Sheet9">'),
        (WORKBOOK, TITLE, "Ann's models"),
        (WORKBOOK, "'Ann's models'", "'Ann''s models'"),
        **{"xl/calcChain.xml": b"<calcChain/>"},
    )
    result = add(old)
    new = read_saved(result.out)
    assert listed(result.said) == ["A1", "A2", "C1"]
    assert [sheet.title for sheet in new.sheets] == ["Calc", "Ann's models"]
    assert (set(new.names), new.recalculates_on_opening) == (set(read_saved(added).names), True)
    assert b'codeName="Sheet9"' in parts_of(result.out)[OUR_SHEET]
    assert not any(b"calcChain" in data for data in parts_of(result.out).values())
    assert check_file(result.out).findings == []


def test_a_result_that_cannot_be_recomputed_is_emptied_with_all_that_follows_from_it(tmp_path, add):
    formulas = {
        "A1": ("=STUD_COUNT(100,30)", 7),
        "A2": ("=OfficeFactor(A1)", 14),
        "A3": ('=IFERROR(IF(A2>10,"PASS","FAIL"),"PASS")', "PASS"),
        "A4": ('=INDIRECT("A1")', 7),
        "A5": ("=A4+1", 8),
        "A6": ("=SUM(picked)", 7),
        "A7": ("=OfficeFactor(3)", 6),
        "C1:C2": ("=STUD_COUNT({1;2;3},1)", 5),
    }
    result = add(with_formulas(tmp_path / "a.xlsx", formulas, {"picked": '=INDIRECT("Calc!A1")'}))
    emptied = ["A2", "A3", "A4", "A5", "A6", "C1", "C2"]
    assert listed(result.said) == ["A1", *emptied]
    assert shown(result.out, "A1", "A7", *emptied) == [4, 6, *[None] * len(emptied)]


def linked_to(path, target):
    """As Excel saves a workbook whose formulas call the file `target` as [1]."""
    link = f'<Relationship Id="link" Type="{LINK_TYPE}/externalLink" Target="externalLinks/externalLink1.xml"/>'
    to_file = f'<Relationship Id="r" Type="{LINK_TYPE}/externalLinkPath" Target="{target}" TargetMode="External"/>'
    return edited(
        path,
        path,
        (WORKBOOK, "</sheets>", '</sheets><externalReferences><externalReference r:id="link"/></externalReferences>'),
        (LINKS, "</Relationships>", f"{link}</Relationships>"),
        **{
            "xl/externalLinks/externalLink1.xml": "<externalLink/>",
            "xl/externalLinks/_rels/externalLink1.xml.rels": f"<Relationships>{to_file}</Relationships>",
        },
    )


def test_calls_of_the_add_in_become_calls_of_the_workbooks_own_functions(tmp_path, add):
    formulas = {
        "A1": ('=[1]!STUD_COUNT(100,30)&"<[1]!STUD_COUNT("', 0),
        "A2": (r"='C:\Ann''s\XLSTART\shearsheet.xlam'!STUD_COUNT(100,50)+studs", 0),
        "A3": ("=_xludf.STUD_COUNT(100,20)", "#NAME?"),
    }
    mine = with_formulas(tmp_path / "a.xlsx", formulas, {"studs": "=[1]!STUD_COUNT(1,1)"})
    result = add(linked_to(mine, r"file:///C:\Users\ann\XLSTART\shearsheet.xlam"))
    book = read_saved(result.out)
    assert [(cell.formula, cell.value) for cell in book.sheets[0].cells.values()] == [
        ('=STUD_COUNT(100,30)&"<[1]!STUD_COUNT("', "4<[1]!STUD_COUNT("),
        ("=STUD_COUNT(100,50)+studs", 3),
        ("=STUD_COUNT(100,20)", 5),
    ]
    assert book.names["STUDS"] == "STUD_COUNT(1,1)"
    assert "Break Link" in result.said


def simple(path, change):
    with xlsxwriter.Workbook(path) as book:
        change(book, book.add_worksheet("Calc"))
    return path


def with_name(name):
    return lambda folder: simple(folder / "a.xlsx", lambda book, _: book.define_name(name, "=1"))


def with_edit(old, new):
    return lambda folder: edited(with_formulas(folder / "a.xlsx", {}), folder / "a.xlsx", (WORKBOOK, old, new))


REFUSALS = {
    "the name UHPC_VU": with_name("uhpc_vu"),
    "the name ss_rows": with_name("ss_rows"),
    "the name STUD_VU on the sheet 'Calc'": with_name("Calc!STUD_VU"),
    "the table STUD_COUNT": lambda folder: simple(
        folder / "a.xlsx", lambda _, sheet: sheet.add_table("A1:B3", {"name": "Stud_Count"})
    ),
    "the sheet 'SHEARSHEET MODEL'": lambda folder: simple(
        folder / "a.xlsx", lambda book, _: book.add_worksheet(TITLE.upper())
    ),
    "the VBA function Stud_Count": lambda folder: own_books.with_macro(
        with_formulas(folder / "a.xlsm", {}), "Function Stud_Count(n)\r\nEnd Function\r\n"
    ),
    "calls STUD_COUNT in office.xlam": lambda folder: linked_to(
        with_formulas(folder / "a.xlsx", {"A1": ("=[1]!STUD_COUNT(3)", 3)}), "office.xlam"
    ),
    "structure is protected": with_edit("<bookViews>", '<workbookProtection lockStructure="1"/><bookViews>'),
    "Strict": with_edit("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    "damaged": with_edit("</workbook>", ""),
    "not an .xlsx or .xlsm": lambda folder: folder / "a.xls",
    "--from": lambda _: Path(__file__).parents[1] / "fixtures" / "format1" / "filled.xlsx",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(tmp_path, add, cause):
    result = add(REFUSALS[cause](tmp_path))
    assert result.status == 2
    assert cause in result.said


@pytest.mark.parametrize(
    ("sheet", "cell", "content", "cause"),
    [("Calc", "F1", f"='{TITLE}'!C12", "Calc!F1"), (TITLE, "Z3", "Ask Ann", "Z3")],
)
def test_an_upgrade_neither_moves_what_a_formula_reads_nor_drops_a_note(
    added, add, tmp_path, sheet, cell, content, cause
):
    book = openpyxl.load_workbook(added)
    book[sheet][cell] = content
    book.save(tmp_path / "a.xlsx")
    weaker(tmp_path / "weaker")
    result = add(tmp_path / "a.xlsx", "--model", tmp_path / "weaker")
    assert result.status == 2
    assert cause in result.said


def test_no_file_is_overwritten_unasked_and_the_input_never(tmp_path):
    mine, out = with_formulas(tmp_path / "a.xlsx", {}), tmp_path / "b.xlsx"
    original = mine.read_bytes()
    out.write_bytes(b"precious")
    assert main(["add", str(mine), "--out", str(out)]) == 2
    assert main(["add", str(mine), "--out", str(mine), "--force"]) == 2
    assert main(["add", str(mine), "--out", str(tmp_path / "b.xlsm")]) == 2
    assert (mine.read_bytes(), out.read_bytes()) == (original, b"precious")
    assert main(["add", str(mine), "--out", str(out), "--force"]) == 0
    assert {name for name, function in FUNCTIONS.items() if not function.internal} <= set(read_saved(out).names)


@pytest.mark.parametrize(
    ("alteration", "where"),
    [
        ((WORKBOOK, r'(name="STUD_COUNT"[^>]*>)', r"\g<1>2*"), "STUD_COUNT"),
        ((WORKBOOK, r'<definedName name="ss_pick"[^>]*>[^<]*</definedName>', ""), "ss_pick"),
        ((OUR_SHEET, r"(ss_uhpc_lower_all</t></is></c><c [^>]*><v>)", r"\g<1>1"), TITLE),
    ],
)
def test_check_finds_an_altered_definition_and_add_restores_it(added, add, tmp_path, alteration, where):
    altered = edited(added, tmp_path / "a.xlsx", alteration)
    assert any(where.upper() in finding.where.upper() for finding in check_file(altered).findings)
    assert check_file(add(altered).out).findings == []


@pytest.mark.parametrize("name", ["normal-style-date.xlsx", "old-module-sheet.xlsx"])
def test_our_sheet_depends_on_no_default_style_and_no_old_module(name, tmp_path):
    source, out = Path(__file__).parents[1] / "fixtures" / "workbooks" / name, tmp_path / name
    assert main(["add", str(source), "--out", str(out)]) == 0
    assert check_file(out).findings == []
    book = fromstring(parts_of(out)["xl/workbook.xml"])
    titles = [each.get("name") for each in book.iterfind("{*}sheets/*")]
    (area,) = (each for each in book.iterfind("{*}definedNames/*") if TITLE in each.text and each.get("localSheetId"))
    assert titles[int(area.get("localSheetId"))] == TITLE
