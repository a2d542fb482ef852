"""Reads a whole workbook into the records of records.py."""

import datetime
import zipfile
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from shearsheet.tables.files.xlsx.attachments import read_drawings, read_excel_table, read_notes, read_threads
from shearsheet.tables.files.xlsx.grid import Grid, Shared
from shearsheet.tables.files.xlsx.guard import WORKBOOK_PART, open_checked, refusing_damage
from shearsheet.tables.files.xlsx.parts import (
    Link,
    Text,
    is_true,
    links_from,
    local_name,
    read_part,
    text_in,
    unescaped,
)
from shearsheet.tables.files.xlsx.records import LAST_ROW, Comment, Place, SavedBook, SavedSheet, SavedTable
from shearsheet.tables.files.xlsx.styles import read_styles

_DAY_ZERO = datetime.datetime(1899, 12, 30)
_DAY_ZERO_1904 = datetime.datetime(1904, 1, 1)


def read_book(
    path: Path, *, max_bytes: int, max_unpacked_bytes: int, only: str | None = None, max_rows: int = LAST_ROW + 1
) -> SavedBook:
    """The worksheets of an .xlsx or .xlsm file, or an InputError that says why it cannot be read.

    `only` is the title of the one sheet wanted. A sheet is cut short after `max_rows` filled rows, and then
    lacks its merged ranges and conditional formats, which are stored after the rows.
    """
    checked = open_checked(path, max_bytes=max_bytes, max_unpacked_bytes=max_unpacked_bytes)
    with checked as archive, refusing_damage(path):
        root = read_part(archive, WORKBOOK_PART)
        links = links_from(archive, WORKBOOK_PART)
        is_1904 = is_true(_setting(root, "workbookPr", "date1904"))
        shared = Shared(
            file_name=str(path),
            strings=_shared_strings(archive, links),
            styles=read_styles(next(iter(_parts(archive, links, "styles")), Element("styleSheet"))),
            day_zero=_DAY_ZERO_1904 if is_1904 else _DAY_ZERO,
            max_formula_text=max_unpacked_bytes,
        )
        sheets = []
        for number, entry in enumerate(root.iterfind("{*}sheets/{*}sheet")):
            link = _link_to_sheet(archive, entry, links)
            if link and link.kind != "chartsheet" and only in (None, unescaped(entry.attrib["name"])):
                sheets.append(_sheet(archive, entry, link.part, shared, _names(root, str(number)), max_rows))
        return SavedBook(
            sheets,
            _names(root, None),
            has_macros=any(name.endswith("vbaProject.bin") for name in archive.namelist()),
            precision_as_displayed=_setting(root, "calcPr", "fullPrecision") in ("0", "false"),
            recalculates_on_opening=is_true(_setting(root, "calcPr", "fullCalcOnLoad")),
        )


def _setting(root: Element, group: str, name: str) -> str | None:
    settings = root.find("{*}" + group)
    return None if settings is None else settings.get(name)


def _parts(archive: zipfile.ZipFile, links: dict[str, Link], kind: str) -> list[Element]:
    return [read_part(archive, link.part) for link in links.values() if link.kind == kind]


def _shared_strings(archive: zipfile.ZipFile, links: dict[str, Link]) -> list[Text]:
    strings = []
    for link in links.values():
        if link.kind == "sharedStrings" and link.part in archive.namelist():
            with archive.open(link.part) as source:
                for _, element in iterparse(source):
                    if element.tag.endswith("}si"):
                        strings.append(text_in(element))
                        element.clear()
    return strings


def _names(root: Element, sheet_number: str | None) -> dict[str, str]:
    """The defined names of one sheet, or of the workbook, without Excel's own such as the print area."""
    return {
        name.attrib["name"].upper(): name.text or ""
        for name in root.iterfind("{*}definedNames/{*}definedName")
        if name.get("localSheetId") == sheet_number and not name.attrib["name"].startswith("_xlnm.")
    }


def _link_to_sheet(archive: zipfile.ZipFile, entry: Element, links: dict[str, Link]) -> Link | None:
    """None for a VBA module of Excel 95, which is listed among the sheets and has no part."""
    for attribute, value in entry.attrib.items():
        if local_name(attribute) == "id" and not value:
            return None
        if local_name(attribute) == "id" and value in links and links[value].part in archive.namelist():
            return links[value]
    raise ValueError(f"the sheet {entry.attrib['name']!r} is missing")


def _sheet(
    archive: zipfile.ZipFile, entry: Element, part: str, shared: Shared, names: dict[str, str], max_rows: int
) -> SavedSheet:
    grid = Grid(shared)
    with archive.open(part) as source:
        grid.read(source, max_rows)

    links = links_from(archive, part)
    tables: dict[str, SavedTable] = {}
    for root in _parts(archive, links, "table"):
        tables |= read_excel_table(root)
    comments: dict[Place, Comment] = {}
    for root in _parts(archive, links, "comments"):
        comments |= read_notes(root)
    for root in _parts(archive, links, "threadedComment"):  # each replaces the note that stands in for it
        comments |= read_threads(root)

    return SavedSheet(
        title=unescaped(entry.attrib["name"]),
        cells=grid.cells,
        hidden_rows=frozenset(grid.hidden_rows),
        hidden_columns=frozenset(grid.hidden_columns),
        is_hidden=entry.get("state", "visible") != "visible",
        names=names,
        tables=tables,
        merged=tuple(grid.merged),
        comments=comments,
        drawings=tuple(each for root in _parts(archive, links, "drawing") for each in read_drawings(root)),
        conditional_formats=tuple(grid.conditional_formats),
    )
