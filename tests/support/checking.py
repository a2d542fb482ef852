"""Edits saved workbooks as a user or a careless program would, and runs the checker on them."""

import re
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

from shearsheet.expr.cells import CellError
from shearsheet_workbook.check.run import check_file
from shearsheet_workbook.read.filled import our_sheets
from shearsheet_workbook.read.places import cell_name
from shearsheet_workbook.read.saved import BLANK, SavedCell, read_saved
from shearsheet_workbook.sheets.layout import INPUT, MEMBER, Slot
from shearsheet_workbook.sheets.page import RESULTS
from support.engines import rewrite_parts


def found(path, **options):
    """The kind and place of each finding."""
    return {(finding.kind, finding.where) for finding in check_file(path, **options).findings}


def _cell_xml(place, cell):
    formula = f"<f>{escape(cell.formula[1:])}</f>" if cell.formula else ""
    if cell.last:
        formula = formula.replace("<f>", f'<f t="array" ref="{cell_name(place)}:{cell_name(cell.last)}">')
    if cell.value is None:
        return f'<c r="{cell_name(place)}">{formula}</c>'
    kind = {str: "str", bool: "b", CellError: "e"}.get(type(cell.value), "n")
    text = cell.value if kind == "str" else repr(int(cell.value) if kind == "b" else cell.value)
    return f'<c r="{cell_name(place)}" t="{kind}">{formula}<v>{escape(text)}</v></c>'


class Original:
    """A workbook that shearsheet wrote, read once."""

    def __init__(self, path):
        self.path, self.book = path, read_saved(path)
        self.sheets = {sheet.role: sheet for sheet in our_sheets(self.book)}

    def place(self, role, key, member=0):
        """Of an input or a result, by its key, or of any slot."""
        sheet = self.sheets[role]
        if isinstance(key, Slot):
            return sheet.positions.of(key)
        if sheet.member_rows:
            columns = sheet.positions.columns
            return sheet.positions.rows[MEMBER] + member, columns[key if key in columns else INPUT + key]
        return sheet.inputs.get(key) or sheet.positions.of(RESULTS[key])

    def formula(self, role, key):
        return self.sheets[role].saved.cells[self.place(role, key)].formula

    def where(self, role, key, member=0):
        return f"{self.sheets[role].saved.title}!{cell_name(self.place(role, key, member))}"


class Copy:
    """Edits to an original, made in its XML, so that nothing is recalculated and nothing else changes."""

    def __init__(self, original, folder):
        self.original, self.path, self._edits = original, folder / f"edited {original.path.name}", []

    def part(self, role):
        titles = [sheet.title for sheet in self.original.book.sheets]
        return f"xl/worksheets/sheet{titles.index(self.original.sheets[role].saved.title) + 1}.xml"

    def replace(self, part, pattern, new, count=1):
        self._edits.append((part, pattern, new if callable(new) else lambda _: new, count))

    def get(self, role, key, member=0):
        return self.original.sheets[role].saved.cells.get(self.original.place(role, key, member), BLANK)

    def put(self, role, key, content, member=0):
        """Types a value, or sets a SavedCell. Returns where."""
        self.put_at(role, self.original.place(role, key, member), content)
        return self.original.where(role, key, member)

    def put_at(self, role, place, content):
        xml = _cell_xml(place, content if isinstance(content, SavedCell) else SavedCell(content))
        old = re.compile(rf'<c r="{cell_name(place)}"(?:[^>]*/>|.*?</c>)', re.DOTALL)
        row = rf'(?s)(<row r="{place[0]}"[^>]*>)(.*?)</row>|</sheetData>'

        def with_cell(match):
            if match[1] is None:
                return f'<row r="{place[0]}">{xml}</row></sheetData>'
            return f"{match[1]}{old.sub('', match[2])}{xml}</row>"

        self.replace(self.part(role), row, with_cell)

    def alter(self, role, key, change, member=0):
        """Changes a formula's text, and keeps its stored result."""
        cell = self.get(role, key, member)
        assert change(cell.formula) != cell.formula
        return self.put(role, key, cell._replace(formula=change(cell.formula)), member)

    def hide_row(self, role, row):
        self.replace(self.part(role), rf'<row r="{row}"', f'<row r="{row}" hidden="1"')

    def alter_name(self, name, change):
        pattern = rf'(<definedName name="{name}"[^>]*>)([^<]*)'
        self.replace("xl/workbook.xml", pattern, lambda match: match[1] + change(match[2]))

    def save(self):
        def edit(name, text):
            for _, pattern, new, count in (each for each in self._edits if each[0] == name):
                text, made = re.subn(pattern, new, text, count=count)
                assert made, pattern
            return text

        return rewrite_parts(self.original.path, self.path, edit)


def with_part(source, target, name, data):
    """A copy with one part replaced or added, or with None left out."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for each, content in ({part: old.read(part) for part in old.namelist()} | {name: data}).items():
            if content is not None:
                new.writestr(each, content)
    return target


def own_workbook(path, sheets, names=None, dress=None):
    """Someone's own workbook. A cell is a value or (formula, stored result); a range is (formula, *stored results)."""
    with xlsxwriter.Workbook(path) as book:
        for title, cells in sheets.items():
            sheet = book.add_worksheet(title)
            for address, content in cells.items():
                if ":" in address:
                    (top, left), (_, right) = map(xlsxwriter.utility.xl_cell_to_rowcol, address.split(":"))
                    sheet.write_array_formula(address, content[0], None, content[1])
                    for number, value in enumerate(content[2:], 1):
                        sheet.write(top + number // (right - left + 1), left + number % (right - left + 1), value)
                elif isinstance(content, tuple):
                    sheet.write_formula(address, content[0], None, content[1])
                else:
                    (sheet.write_string if isinstance(content, str) else sheet.write)(address, content)
            if dress:
                dress(sheet)
        for name, formula in (names or {}).items():
            book.define_name(name, formula)
    return path
