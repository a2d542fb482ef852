"""What makes Excel offer to repair a file. The limits are those of Microsoft's "Excel specifications and limits"."""

import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import openpyxl
import pytest
from oletools.olevba import VBA_Parser
from openpyxl.formula import Tokenizer
from openpyxl.utils.cell import rows_from_range
from openxml_audit import OpenXmlValidator

from shearsheet.design.girder.description import ON_A_LONG_SHEET
from shearsheet.design.stud_layout.entries import MOST_ROOM
from shearsheet.excel.vba import vba_modules
from shearsheet.functions.registry import FUNCTIONS
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.sheets.layout import FORMS, Filled
from shearsheet_workbook.sheets.span import SPAN
from shearsheet_workbook.sheets.stud_layout import STUD_LAYOUT
from shearsheet_workbook.write.book import plan_for
from shearsheet_workbook.write.writer import write_workbook
from support import books
from support.girders import TYPED, on_a_sheet, simple_span
from support.layouts import EUROCODE_BEAM
from support.members import examples
from support.models import beam_ensemble, stud_network

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
EXCEL_2007 = """ABS AND ATAN CHOOSE COLUMN COLUMNS COUNT COUNTA COUNTIF DEGREES EXP FIND IF IFERROR INDEX INT
ISBLANK ISERROR ISLOGICAL ISNUMBER LEFT LEN LN LOG10 MATCH MAX MIN MOD N NA NOT OR RADIANS RANK ROUND ROUNDUP ROW ROWS
SIN SMALL SQRT SUBSTITUTE SUM SUMPRODUCT TAN TANH TEXT TRIM TYPE UPPER"""
VOLATILE = ("NOW", "TODAY", "RAND", "RANDBETWEEN", "OFFSET", "INDIRECT", "INFO", "CELL", "SUMIF", "SHEET", "SHEETS")
NEWER = {f"_xlfn.{name}" for name in ("LAMBDA", "LET", "ISOMITTED", "MAKEARRAY", "SEQUENCE", "HSTACK", "VSTACK")}
LIKE_A_CELL = re.compile(r"[A-Z]{1,3}\d+|R\d*(C\d*)?|C\d*|TRUE|FALSE", re.IGNORECASE)


@pytest.fixture(scope="module", params=[*FORMS, "excel, retrained"])
def written(request, tmp_path_factory):
    form, retrained, _ = request.param.partition(",")
    models = {"uhpc": beam_ensemble(), "stud": stud_network()} if retrained else {}
    # A model changes none of a girder's own cells.
    roles = books.WITHOUT_GIRDERS if retrained else books.EVERY_SHEET
    with books.with_sheets(*roles), pytest.MonkeyPatch.context() as patch:
        for role in roles:  # the other empty rows are copies of these
            patch.setattr(plan_for(role, books.setting_for(form, **models)).sheet, "rows_when_empty", 2)
        path = books.write(tmp_path_factory.mktemp(form), form, examples(), **models)
    return form, path, parts_of(path)


def parts_of(path):
    with zipfile.ZipFile(path) as file:
        return {name: ElementTree.fromstring(file.read(name)) for name in file.namelist() if name.endswith(".xml")}


def elements(parts, tag):
    return [element for part in parts.values() for element in part.iter(MAIN + tag)]


def is_legal_name(name):
    return bool(re.fullmatch(r"[A-Za-z_][\w.]{0,254}", name, re.ASCII)) and not LIKE_A_CELL.fullmatch(name)


def formula_faults(text, callable_names):
    faults, arguments, stored_bytes = set(), [], 0
    for token in Tokenizer(f"={text}").items:
        # An estimate on the high side of the token's size in Excel's binary form.
        stored_bytes += {"TEXT": 2 * len(token.value), "NUMBER": 9, "RANGE": 7, "OPEN": 8, "ARG": 2}.get(
            token.subtype, 1
        )
        if token.subtype == "OPEN" and token.type != "PAREN":
            arguments.append(1)
            if token.type == "FUNC" and token.value[:-1] not in callable_names:
                faults.add(f"unknown function {token.value}")
        elif token.subtype == "CLOSE" and token.type != "PAREN":
            arguments.pop()
        elif token.subtype == "ARG":
            arguments[-1] += 1
        if token.subtype == "TEXT" and len(token.value[1:-1].replace('""', '"')) > 255:
            faults.add("long string")
        if len(arguments) > 64 or max(arguments, default=0) > 253:
            faults.add("too deep or too many arguments")
    if len(text) > 8192 or stored_bytes > 16384 or arguments:
        faults.add("too long or unbalanced")
    return faults


@pytest.mark.parametrize(
    "text", ["LET(a,1,a)", "ABS(" * 65 + "1" + ")" * 65, f'"{"x" * 256}"', "1+" * 4200 + "1", "ABS(1"], ids=len
)
def test_the_formula_check_can_fail(text):
    assert formula_faults(text, EXCEL_2007.split())


def faults_in(form, parts):
    names = elements(parts, "definedName")
    allowed = set(EXCEL_2007.split()) | (set() if form == "plain" else set(FUNCTIONS))
    if form == "excel":
        allowed |= NEWER | {name.get("name") for name in names} | {"_xlpm.f"}
    texts = {each.text for each in [*names, *elements(parts, "f"), *elements(parts, "formula")]}
    texts -= {None}  # a cell that shares the formula of the one above
    # Of formulas that differ only in their row numbers, the longest stands for all.
    texts = {re.sub(r"(?<=[A-Z$])\d+", "", text): text for text in sorted(texts, key=len)}.values()
    assert len(texts) > 500
    return {fault for text in texts for fault in formula_faults(text, allowed)}


def test_formulas_are_short_and_shallow_and_newer_functions_are_prefixed(written):
    form, _, parts = written
    assert faults_in(form, parts) == set()


def test_the_longest_tables_of_zones_keep_within_those_limits_and_are_read_to_their_last_row(tmp_path, only_sheets):
    only_sheets(SPAN, STUD_LAYOUT)
    count = ON_A_LONG_SHEET.zones
    zones = [{"to": 8 * number / count} for number in range(1, count + 1)]
    zones[-1]["s"] = "wide"
    span = on_a_sheet(TYPED | {"supports": [0, 8], "zones": zones}, simple_span(8, 110, 4))
    layout = EUROCODE_BEAM.proposed().but(**{f"plate{MOST_ROOM.plates}_t_f": "thick"}).filled()
    setting = books.setting_for("excel", codes=("NF P18-710:2016", "EN 1994-1-1:2004")).with_long_tables()
    write_workbook(path := tmp_path / "long.xlsx", setting, [span, layout])

    assert faults_in("excel", parts_of(path)) == set()
    span_reason, layout_reason = (finding.message for finding in check_file(path).findings)
    assert "At x = 8 m, case ULS: s must be a number" in span_reason
    assert "plate60_t_f must be a number" in layout_reason


def test_names_are_legal_and_distinct(written):
    form, _, parts = written
    names = {
        each.get("name"): each.text for each in elements(parts, "definedName") if "localSheetId" not in each.attrib
    }
    assert [name for name in names if not is_legal_name(name)] == []
    assert len({name.upper() for name in names}) == len(names)
    formulas = " ".join(each.text or "" for tag in ("f", "definedName") for each in elements(parts, tag))
    wanted = {name for name, function in FUNCTIONS.items() if not function.internal or f"{name}(" in formulas}
    assert set(FUNCTIONS) & set(names) == (wanted if form == "excel" else set())
    for name, text in names.items():
        variables = set(re.findall(r"_xl(?:pm|op)\.([\w.]+)", text))
        assert all(map(is_legal_name, variables)), name
        assert len({variable.upper() for variable in variables}) == len(variables), name
        assert {used for used in re.findall(r"\bss_\w+", text) if used not in names} == set(), name


def test_validation_texts_fit(written):
    rules = elements(written[2], "dataValidation")
    assert len(rules) > 100
    for rule in rules:
        assert max(len(rule.get("promptTitle")), len(rule.get("errorTitle"))) <= 32
        assert max(len(rule.get("prompt")), len(rule.get("error")), sum(len(each.text) for each in rule[:1])) <= 255


def test_merges_do_not_overlap_each_other_or_arrays(written):
    for name, part in written[2].items():
        spans = [
            each.get("ref") for each in [*part.iter(f"{MAIN}mergeCell"), *part.iter(f"{MAIN}f")] if each.get("ref")
        ]
        covered = Counter(cell for span in spans for row in rows_from_range(span) for cell in row)
        assert [cell for cell, times in covered.items() if times > 1] == [], name
    assert max(len(each.text or "") for each in elements(written[2], "t")) <= 32767


def test_inputs_alone_are_unlocked_and_every_shown_formula_has_a_result_that_is_no_error(written):
    form, path, _ = written
    formulas, results = (openpyxl.load_workbook(path, data_only=each) for each in (False, True))
    assert [sheet.title for sheet in formulas if not sheet.protection.sheet or sheet.protection.password] == [
        "Formulas"
    ]
    assert not any(cell.data_type == "f" and not cell.protection.locked for cell in formulas["Beam"]._cells.values())
    ratio = formulas["Beam"].cell(*books.place("uhpc page", "vf", form))
    assert (ratio.protection.locked, ratio.number_format) == (False, "0.00%")
    assert results["Beam"].cell(*books.place("uhpc page", "verdict", form)).value == "PASS"
    for title in ("Beam", "Stud", "Beam schedule", "Self-test"):
        role = {"Beam": "uhpc page", "Stud": "stud page", "Beam schedule": "uhpc schedule"}.get(title, "self-test")
        shown = 1 + sum(map(bool, plan_for(role, books.setting_for(form)).sheet.widths.values()))
        assert [cell for row in results[title].iter_rows(max_col=shown) for cell in row if cell.data_type == "e"] == []


def test_explore_prints_on_one_page_so_that_no_chart_is_torn(written):
    _, _, parts = written
    titles = [each.get("name") for each in elements(parts, "sheet")]
    setup = parts[f"xl/worksheets/sheet{titles.index('Explore') + 1}.xml"].find(f"{MAIN}pageSetup")
    assert setup.get("fitToHeight", "1") == "1"


def test_only_the_xlwings_form_has_macros_and_oletools_reads_them_back(written):
    form, path, _ = written
    found = {name.rsplit(".")[0]: code for _, _, name, code in VBA_Parser(str(path)).extract_macros()}
    assert bool(found) == (form == "xlwings")
    if found:
        assert set(vba_modules()) <= set(found)
        assert all(f"Function {name}(" in "".join(found.values()) for name in FUNCTIONS)


def test_a_users_text_stays_text(tmp_path):
    typed = '=HYPERLINK("x")'
    contents = [
        Filled("uhpc page", inputs={"project": typed, "b": typed}),
        Filled("stud schedule", members=[{"name": typed}]),
    ]
    book = openpyxl.load_workbook(books.write(tmp_path, contents=contents))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value == typed]
    assert [cell.data_type for cell in cells] == ["s"] * 3


def test_no_formula_is_volatile(written):
    _, _, parts = written
    formulas = "\n".join(each.text or "" for tag in ("f", "formula", "definedName") for each in elements(parts, tag))
    called = set(re.findall(r"(\w+)\(", re.sub(r'"[^"]*"', "", formulas)))
    assert ("ISNUMBER" in called, called & set(VOLATILE)) == (True, set())


def test_every_form_follows_the_open_xml_schemas(written):
    result = OpenXmlValidator().validate(written[1])
    # Microsoft's own validator objects to that element too, which is its fault: dotnet/Open-XML-SDK, issue 1877.
    assert [str(each) for each in result.errors if "dispNaAsBlank" not in str(each) + each.path] == []
