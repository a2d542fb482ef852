"""The cells of one worksheet, read in a single pass that keeps both formulas and results."""

import datetime
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from shearsheet.errors import InputError
from shearsheet.expr.cells import CellError, to_cell
from shearsheet.tables.files.xlsx.cells import Cells, Fill, FilledColumn, FilledRow
from shearsheet.tables.files.xlsx.filled import FilledFormula
from shearsheet.tables.files.xlsx.guard import MEGABYTE
from shearsheet.tables.files.xlsx.parts import Text, is_true, text_in, unescaped
from shearsheet.tables.files.xlsx.records import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    ConditionalFormat,
    Place,
    Run,
    SavedCell,
    area_of,
    column_number,
)
from shearsheet.tables.files.xlsx.styles import Style, Styles

_LEGIBLE_HEIGHT = 3  # points
_LEGIBLE_WIDTH = 0.5  # characters
# Spreadsheets disagree about the days before March 1900, and have none after 9999. Those stay numbers.
_FIRST_DAY, _LAST_DAY = 61, 2_957_003
_NO_STYLE = Style()
_CHUNK = 2**16  # bytes

_Copy = tuple[int, str, str]  # of a shared formula: its column, its group and its style


class Shared(NamedTuple):
    """What every sheet of a workbook draws on."""

    file_name: str
    strings: list[Text]
    styles: Styles
    day_zero: datetime.datetime
    max_formula_text: int  # characters in one sheet


def _is_hidden(line: Element, size: str, legible: float) -> bool:
    return is_true(line.get("hidden")) or float(line.get(size, legible)) < legible


def _rows_in(source: IO[bytes], parser: XMLParser, document: Element) -> Iterator[Element]:
    """Each is taken out of `document` once it is complete. That takes half the time of an event for each element."""
    while chunk := source.read(_CHUNK):
        parser.feed(chunk)
        for rows in document.iterfind("*/{*}sheetData"):
            yield from rows[:-1]
            del rows[:-1]
    parser.close()
    yield from document.iterfind("*/{*}sheetData/*")


class Grid:
    """Call `read` once; the attributes then hold what the sheet's own part says."""

    def __init__(self, shared: Shared) -> None:
        self.cells = Cells({})
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.merged: list[Area] = []
        self.conditional_formats: list[ConditionalFormat] = []
        self._shared = shared
        self._row = 0
        self._filled_rows = 0
        self._formula_text = 0
        self._shared_formulas: dict[str, FilledFormula] = {}
        self._fills: dict[tuple[_Copy, ...], Fill] = {}

    def read(self, source: IO[bytes], max_rows: int) -> None:
        """Stops, leaving the rest of the sheet unread, once `max_rows` rows have something in them."""
        builder = TreeBuilder()
        document = builder.start("document", {})  # by which to reach the sheet while it is still being parsed
        for number, row in enumerate(_rows_in(source, XMLParser(target=builder), document)):
            for span in document.iterfind("*/{*}cols/{*}col") if number == 0 else ():
                self._read_columns(span)
            self._read_row(row)
            if self._filled_rows >= max_rows:
                return
        self.merged = [area_of(merge.attrib["ref"]) for merge in document.iterfind("*/{*}mergeCells/*")]
        for rules in document.iterfind("*/{*}conditionalFormatting"):
            self._read_rules(rules)

    def _read_columns(self, span: Element) -> None:
        if _is_hidden(span, "width", _LEGIBLE_WIDTH):
            first, last = max(int(span.attrib["min"]), 1), min(int(span.attrib["max"]), LAST_COLUMN)
            self.hidden_columns.update(range(first, last + 1))

    def _read_rules(self, rules: Element) -> None:
        for rule in rules:
            if number_format := self._shared.styles.conditional.get(rule.get("dxfId", "")):
                areas = map(area_of, rules.attrib["sqref"].split())
                self.conditional_formats += [ConditionalFormat(area, number_format) for area in areas]

    def _read_row(self, element: Element) -> None:
        row = self._row = int(element.get("r", self._row + 1))
        if _is_hidden(element, "ht", _LEGIBLE_HEIGHT):
            self.hidden_rows.add(row)
        column, filled = 0, False
        copies: list[_Copy] = []
        results = []
        digits = str(row)
        for child in element:
            reference = child.get("r", "")
            letters = reference.removesuffix(digits)
            if not reference:
                column += 1
            elif letters.isalpha() and letters != reference:
                column = column_number(letters)
            else:  # its row does not say which it is
                row, column = area_of(reference)[:2]
            if not len(child):
                continue
            if not (0 < row <= LAST_ROW and column <= LAST_COLUMN):
                raise ValueError("a cell lies outside the sheet")
            first = child[0]
            if first.text is None and column in self.hidden_columns and (group := first.get("si")):
                style = child.get("s", "0")
                copies.append((column, group, style))
                results.append(self._value(child[-1].text, child.get("t", "n"), style))
            elif cell := self._cell(child, row, column):
                self.cells.single[row, column] = cell
                filled = filled or cell.value != ""
        if copies:
            fill = self._fill(tuple(copies), row)
            self.cells.filled[row] = FilledRow(fill, results)
            self._count_formula_text(fill.formula_text)
        self._filled_rows += filled

    def _fill(self, copies: tuple[_Copy, ...], row: int) -> Fill:
        if copies not in self._fills:
            columns = {
                column: FilledColumn(place, self._shared_formulas[group], self._style(style))
                for place, (column, group, style) in enumerate(copies)
            }
            formula_text = sum(len(each.formula.at(row, column)) for column, each in columns.items())
            self._fills[copies] = Fill(columns, formula_text)
        return self._fills[copies]

    def _style(self, number: str) -> Style:
        return self._shared.styles.of_cells.get(number, _NO_STYLE)

    def _cell(self, element: Element, row: int, column: int) -> SavedCell | None:
        stored, inline, formula = None, None, ""
        last: Place | None = None
        for child in element:
            tag = child.tag
            if tag.endswith("}v"):
                stored = child.text
            elif tag.endswith("}f"):
                formula = self._formula(child, row, column)
                if child.get("t") == "array":
                    area = area_of(child.attrib["ref"])
                    last = area.bottom, area.right
            elif tag.endswith("}is"):
                inline = text_in(child)

        style = self._style(element.get("s", "0"))
        kind = element.get("t", "n")
        runs: tuple[Run, ...] = ()
        if inline is not None:
            value, runs = inline
        elif kind == "s" and stored:
            value, runs = self._shared.strings[int(stored)]
        else:
            value = self._value(stored, kind, element.get("s", "0"))
        if value is None and not formula:
            return None
        # Runs have fonts of their own, and the cell's font holds for text before the first change.
        if runs and style.struck:
            runs = (runs[0]._replace(struck=True), *runs[1:])
        struck = all(run.struck for run in runs if run.text.strip()) if runs else style.struck
        return SavedCell(value, formula, last, style.number_format, struck, runs)

    def _value(self, stored: str | None, kind: str, style: str) -> Any:
        if kind == "str":
            return unescaped(stored or "")
        if not stored:
            return None
        if kind == "n":
            number = float(stored)
            if _FIRST_DAY <= number <= _LAST_DAY and self._style(style).is_date:
                return self._shared.day_zero + datetime.timedelta(milliseconds=round(number * 86_400_000))
            return to_cell(number)
        if kind == "b":
            return is_true(stored)
        if kind == "e":
            return CellError(stored)
        if kind == "d":
            return _iso_moment(stored)
        raise ValueError(f"{kind!r} is not a type of cell")

    def _formula(self, element: Element, row: int, column: int) -> str:
        """Empty for the cells that a volatile array formula fills, which Excel marks with an empty formula."""
        kind = element.get("t")
        formula = f"={element.text}" if element.text else ""
        if kind == "dataTable":
            return "=TABLE()"
        if kind == "shared":
            formula = self._shared_formula(element.attrib["si"], formula, row, column)
        self._count_formula_text(len(formula))
        return formula

    def _count_formula_text(self, characters: int) -> None:
        self._formula_text += characters
        if self._formula_text > self._shared.max_formula_text:  # a shared formula is stored only once
            limit = self._shared.max_formula_text / MEGABYTE
            raise InputError(f"{self._shared.file_name} has over {limit:g} MB of formulas, which is the limit.")

    def _shared_formula(self, group: str, formula: str, row: int, column: int) -> str:
        """Excel stores a filled formula in its first cell only. The others get it with their references moved."""
        if formula:
            self._shared_formulas[group] = FilledFormula(formula, row, column)
        return formula or self._shared_formulas[group].at(row, column)


def _iso_moment(text: str) -> datetime.datetime | float:
    """A date as Strict Open XML stores it. A time alone is a fraction of a day, as in other files."""
    if "-" in text:
        return datetime.datetime.fromisoformat(text).replace(tzinfo=None)
    time = datetime.time.fromisoformat(text)
    return (time.hour * 3600 + time.minute * 60 + time.second + time.microsecond / 1e6) / 86_400
