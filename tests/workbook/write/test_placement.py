"""An input cell is cut and pasted, in LibreOffice itself. The sheet must stop saying PASS."""

from shearsheet_workbook.check.findings.report import Kind
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.saved import read_saved
from shearsheet_workbook.sheets.layout import Filled, Positions, Slot
from shearsheet_workbook.sheets.page import RESULTS
from shearsheet_workbook.write.book import plan_for
from support import books
from support.engines import in_libreoffice
from support.members import IN_UHPC

SETTING = books.setting_for("plain", "si", ("test-based",))
PAGES = ("aside", "to another page", "onto an input", "untouched", "row inserted")


def place(role, key, member=0):
    sheet = plan_for(role, SETTING).sheet
    homes = {box.input_key: slot for slot, box in sheet.boxes.items()}
    slot = homes.get(key) or (Slot("member", key) if "schedule" in role else RESULTS[key])
    row, column = Positions.planned(sheet).of(slot)
    return row + member, column


def move(title, source, target, to=None):
    (row, column), (to_row, to_column) = source, target
    origin = f'book.Sheets.getByName("{title}")'
    destination = f'book.Sheets.getByName("{to or title}").getCellByPosition({to_column - 1}, {to_row - 1})'
    cut = f"{origin}.getCellByPosition({column - 1}, {row - 1}).RangeAddress"
    return f"{origin}.moveRange({destination}.CellAddress, {cut})"


def test_a_moved_input_is_noticed_and_an_inserted_row_or_column_is_not(tmp_path):
    contents = [Filled("stud page", title, IN_UHPC) for title in (*PAGES, "target")]
    contents.append(Filled("stud schedule", "Rows", members=[IN_UHPC] * 5))
    path, edited = books.write(tmp_path, "plain", contents, codes=SETTING.codes), tmp_path / "edited.xlsx"
    shear, spacing = place("stud page", "V_Ed"), place("stud page", "st")

    def in_row(key, member):
        return place("stud schedule", key, member)

    statements = [
        *(f'book.Sheets.getByName("{each.title}").unprotect("")' for each in contents),
        move("aside", shear, (shear[0], 200)),
        move("to another page", shear, shear, to="target"),
        move("onto an input", spacing, place("stud page", "sl")),
        f'book.Sheets.getByName("row inserted").Rows.insertByIndex({shear[0] - 1}, 2)',
        move("Rows", in_row("V_Ed", 0), in_row("V_Ed", 8)),
        move("Rows", in_row("st", 1), in_row("sl", 1)),
        move("Rows", in_row("V_Ed", 2), in_row("V_Ed", 2), to="target"),
        f'book.Sheets.getByName("Rows").Columns.insertByIndex({in_row("hsc", 0)[1] - 1}, 1)',
        f'book.storeToURL("{edited.as_uri()}", Array(Setting("FilterName", "Calc MS Excel 2007 XML")))',
    ]
    in_libreoffice(path, "\n".join(statements))

    sheets = {sheet.title: sheet for sheet in read_saved(edited).sheets}
    on_pages = [sheets[title].value(*place("stud page", "verdict")) for title in PAGES]
    assert on_pages == ["not evaluated", "PASS", "not evaluated", "PASS", "PASS"]
    assert [sheets["Rows"].value(*in_row("verdict", row)) for row in range(5)] == ["not evaluated"] * 2 + ["PASS"] * 3
    # No formula can see a move to the same address on another sheet without being volatile. `check` does.
    altered = {each.sheet for each in check_file(edited).findings if each.kind is Kind.ALTERED_FORMULA}
    assert {"to another page", "Rows"} <= altered
    assert "cut and pasted" in sheets["aside"].value(*place("stud page", "note"))
